"""Finds scene files by name or path, and reads them however an editor saved them."""

import os
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from ocean.assets import CONFIGS
from ocean.errors import TAKES_A_POINT, SceneError, suggest
from ocean.formats.files import find_file, read_text

DEFAULT_SCENE = "open_sea"
_DECIMAL_COMMA = re.compile(r"=\s*([-+]?\d[\d.]*(?:,\d+)+)(?![\w.]*\s*=)")
# What a word processor or a web page puts for a space, a quote or a minus.
_LOOK_ALIKE = re.compile("[\u00a0\u202f\u2018\u2019\u201c\u201d\u2013\u2212]")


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


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables, or an error that names the file and the line."""
    if path.suffix.lower() in (".csv", ".zip", ".gz", ".zst"):
        raise SceneError(
            f"{path}: is no scene; for the vessels of an AIS file, give a scene a [[traffic]] with "
            f"that `file`, or use --set traffic.0.file={path.name}"
        )
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason = _toml_mistake(str(error), text.split("\n"))
    except (RecursionError, ValueError):
        reason = "a value is too long or too deeply nested"
    raise SceneError(f"{path}: not valid TOML: {reason}")


def _toml_mistake(message: str, lines: list[str]) -> str:
    last = len(lines) - (not lines[-1])
    message = message.replace("(at end of document)", f"(at the end of line {last})")
    place = re.search(r"line (\d+)[^(]*\)$", message)
    line = lines[int(place[1]) - 1].partition("#")[0] if place else ""
    if place and (number := _DECIMAL_COMMA.search(line)):
        return f"line {place[1]}: {number[1]}: {TAKES_A_POINT}, and a list takes square brackets"
    if pasted := _LOOK_ALIKE.search(line):
        return f"{message}; that line has a {unicodedata.name(pasted[0]).lower()}, so type it again"
    return message
