"""`References`: reads the files that a model names, from the disk alone."""

import base64
import hashlib
import io
import itertools
import re
import urllib.parse
from pathlib import Path

from ocean.errors import SceneError
from ocean.scene.files import find_file

_LARGEST_FILE_MB = 1000
_MOST_PIXELS = 8192**2
# On Windows, two slashes of either kind name another machine.
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://|[/\\]{2}", re.IGNORECASE)


class References:
    """It remembers what it read, so that the model can be compared and watched."""

    def __init__(self, model: Path) -> None:
        self.model = model
        self.files: list[Path] = []
        self.digest = hashlib.sha256()

    def read(self, path: Path) -> bytes:
        """One file's bytes."""
        try:
            if not path.is_file():
                raise SceneError(f"{path}: no such file")
            if path.stat().st_size > _LARGEST_FILE_MB * 10**6:
                raise SceneError(f"{path}: is over the limit of {_LARGEST_FILE_MB} MB")
            data = path.read_bytes()
        except OSError as error:
            raise SceneError(f"{path}: cannot be read: {error.strerror}") from None
        self.files.append(path)
        self.digest.update(data)
        return data

    def find(self, name: str, folder: Path | None = None) -> Path | None:
        """From `folder`, and then from the model's own.

        Exporters often leave another machine's folder in a name, so it is tried without too.
        """
        spellings = [name, urllib.parse.unquote(name)]
        spellings += [re.split(r"[/\\]", each)[-1] for each in spellings]
        local = [each for each in spellings if each and not _ADDRESS.match(each)]
        places = itertools.product(filter(None, (folder, self.model.parent)), local)
        found = next(filter(None, (find_file(each, place) for place, each in places)), None)
        if not found and _ADDRESS.match(name):
            raise self.refusal(f"names the address {name}; put that file beside it instead")
        if not found:  # So that its arrival counts as a change.
            self.files.append(self.model.parent / spellings[2])
        return found

    def fetch(self, name: str, kind: str, folder: Path | None = None) -> bytes:
        """What a name or a data URI stands for."""
        if name.startswith("data:"):
            return base64.b64decode(name.partition(",")[2])
        if not (path := self.find(name, folder)):
            raise self.refusal(f"its {kind} {name} is missing; put it in {self.model.parent}")
        return self.read(path)

    def checked_picture(self, data: bytes, name: str) -> bytes:
        """The same bytes, once they are known to decode."""
        from PIL import Image

        try:
            with Image.open(io.BytesIO(data)) as image:
                if image.width * image.height > _MOST_PIXELS:
                    raise Image.DecompressionBombError
                image.load()
        except Image.DecompressionBombError:
            raise self.refusal(f"its texture {name} is over the limit of 8192 × 8192") from None
        except (OSError, SyntaxError, ValueError):
            raise self.refusal(f"its texture {name} cannot be read as a picture") from None
        return data

    def refusal(self, complaint: str) -> SceneError:
        """An error that names the model."""
        return SceneError(f"{self.model}: {complaint}")
