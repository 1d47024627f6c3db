"""Finds scene files by name or path, and reads them however an editor saved them."""

import codecs
import os
import tomllib
from pathlib import Path
from typing import Any

from ocean.assets import CONFIGS
from ocean.errors import SceneError, suggest

DEFAULT_SCENE = "open_sea"
MAX_SCENE_MB = 1

FileStamp = tuple[int, int, int] | None
"""Changes whenever a file does. None where there is no file."""

# UTF-32's little-endian mark begins with UTF-16's, so it has to be tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def built_in_scenes() -> dict[str, Path]:
    """The files of the built-in scenes, by name."""
    return {path.stem: path for path in sorted(CONFIGS.glob("*.toml"))}


def find_scene(name: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file of a built-in scene, or the one at a path relative to `folder`."""
    built_in = built_in_scenes()
    if isinstance(name, str):
        spelling = name.strip().lower().replace("-", "_").replace(" ", "_")
        if spelling in built_in:
            return built_in[spelling]
    text = os.fspath(name)
    if text and (found := find_file(text, folder) or find_file(f"{text}.toml", folder)):
        return found
    if Path(text).suffix or Path(text).name != text:
        raise SceneError(f"{folder / text}: no such scene file")
    raise SceneError(f"unknown scene '{text}'; {suggest(text, built_in)}")


def find_file(name: str, folder: Path) -> Path | None:
    """A path as a scene gives it. One that was written on Windows may have backslashes."""
    for spelling in (name, name.replace("\\", "/")):
        if found := find_in_any_case(folder / os.path.expanduser(spelling)):  # noqa: PTH111
            return found
    return None


def file_stamp(path: Path) -> FileStamp:
    """See `FileStamp`."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def find_in_any_case(path: Path) -> Path | None:
    """The path if it exists, else the only one that differs from it just in letter case."""
    try:
        if path.exists():
            return path
        folder = find_in_any_case(path.parent) if path.parent != path else None
        entries = folder.iterdir() if folder else ()
        matches = [entry for entry in entries if entry.name.lower() == path.name.lower()]
    except (OSError, ValueError):
        return None
    return matches[0] if len(matches) == 1 else None


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables, or an error that names the file and the line."""
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last_line = f"line {len(text.splitlines())}"
        reason = str(error).replace("end of document", f"the end of {last_line}")
    except (RecursionError, ValueError):
        reason = "a value is too long or too deeply nested"
    raise SceneError(f"{path}: not valid TOML: {reason}")


def read_text(path: Path, limit_mb: int = MAX_SCENE_MB) -> str:
    """The file's text with plain newlines, whatever its encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 10**6 + 1)
    except OSError as error:
        raise SceneError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit_mb * 10**6:
        raise SceneError(f"{path}: is larger than the limit of {limit_mb} MB")
    return decode_text(data, path)


def decode_text(data: bytes, path: Path) -> str:
    """The same for the bytes that were read from a file."""
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        raise SceneError(f"{path}: is not text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without a mark gives itself away by the zero half of its first character.
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")  # What older Windows editors call ANSI.
