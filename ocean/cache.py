"""Keeps arrays that are slow to make on the disk, for the next run. Losing them costs only time."""

import contextlib
import functools
import hashlib
import io
import os
import pickle
import secrets
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec

import numpy as np
import platformdirs
from numpy.typing import NDArray

from ocean.assets import SHADERS

MOST_BYTES = 400_000_000

_Arguments = ParamSpec("_Arguments")


def stored(function: Callable[_Arguments, NDArray[Any]]) -> Callable[_Arguments, NDArray[Any]]:
    """For a function whose array depends on nothing but its arguments and Ocean's source."""

    @functools.wraps(function)
    def recalling(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> NDArray[Any]:
        key = (function.__module__, function.__qualname__, arguments, keywords)
        return recall(key, functools.partial(function, *arguments, **keywords))

    return recalling


def recall(key: object, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """The array that was made for an equal key, or else a new one."""
    if not (path := _path_of(key)):
        return make()
    if (array := _read(path)) is not None:
        return array
    array = make()
    with contextlib.suppress(OSError):
        if _source_digest() == _LOADED_SOURCE:  # After an upgrade, either code may have made it.
            _write(path, array)
    return array


def is_first_time(key: object) -> bool:
    """Return True only once for each key. Where nothing can be kept, it is never known to be."""
    path = _path_of(repr(key))
    if not path or os.path.exists(path):  # noqa: PTH110 (a Path's raises for a forbidden folder)
        return False
    recall(repr(key), lambda: np.zeros(0))
    return os.path.exists(path)  # noqa: PTH110


def _path_of(key: object) -> Path | None:
    chosen = os.environ.get("OCEAN_CACHE", "").strip()
    if chosen.lower() == "off":
        return None
    # Unlike a Path's, this expanduser does not raise for an unknown user.
    folder = os.path.expanduser(chosen) or platformdirs.user_cache_dir("ocean-renderer")  # noqa: PTH111
    digest = hashlib.sha256(_LOADED_SOURCE + pickle.dumps(key)).hexdigest()
    return Path(folder, f"ocean-{digest[:40]}.npz")


def _read(path: Path) -> NDArray[Any] | None:
    try:
        with zipfile.ZipFile(path) as archive:
            checked = archive.read("array.npy")  # Only a whole read compares the checksum.
        array: NDArray[Any] = np.load(io.BytesIO(checked))
    except Exception:  # Damage raises errors of a dozen kinds.
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return array


def _write(path: Path, array: NDArray[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _trim(path.parent, MOST_BYTES - array.nbytes)
    draft = path.with_name(f"ocean-{secrets.token_hex(20)}.npz")
    try:
        np.savez(draft, array=array)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _trim(folder: Path, most_bytes: int) -> None:
    """Remove files down to a size, starting with those that were used longest ago."""
    files = {each: each.stat() for each in folder.glob(f"ocean-{'[0-9a-f]' * 40}.npz")}
    total = 0
    for each in sorted(files, key=lambda each: -files[each].st_mtime):
        total += files[each].st_size
        if total > most_bytes:
            each.unlink()


def _source_digest() -> bytes:
    """By content, so that a cache which CI restores still serves a fresh install."""
    sources = [*Path(__file__).parent.rglob("[!.]*.py"), *SHADERS.glob("*/**/[!.]*.*")]
    digest = hashlib.sha256(np.__version__.encode())
    for path in sorted(sources):
        digest.update(path.read_bytes())
    return digest.digest()


_LOADED_SOURCE = _source_digest()
