"""Files that a scene names. Their paths are made absolute as each document is read."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from ocean.arrays import Pixels
from ocean.errors import SceneError
from ocean.scene.files import FileStamp, file_stamp, find_file
from ocean.scene.keys import Node, child, schema_of

ATTACHMENT = Field(min_length=1, json_schema_extra={"format": "path"})
"""Marks a key whose text names a file."""

_LARGEST_PICTURE_SIDE = 4096  # pixels. A larger one is scaled down.


def anchored(value: Any, node: Node | None, folder: Path) -> Any:
    """A copy of a value with that schema, in which every file is found from `folder`."""
    if node is None:
        return value
    if node.get("format") == "path" and isinstance(value, str | os.PathLike) and value != "":
        return str((find_file(os.fspath(value), folder) or folder / value).absolute())
    if isinstance(value, list):
        return [anchored(item, child(node, 0), folder) for item in value]
    if isinstance(value, dict):
        table = child(node, str(value.get("model")).lower()) or node
        return {key: anchored(item, child(table, key), folder) for key, item in value.items()}
    return value


def attached_files(table: BaseModel) -> dict[str, Path]:
    """Every file that a scene names, by its dotted key."""
    return dict(_attached(table.model_dump(exclude_none=True), schema_of(type(table)), ()))


def _attached(value: Any, node: Node | None, path: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    if node and node.get("format") == "path":
        yield ".".join(path), Path(value)
    elif node and isinstance(value, dict | tuple):
        table = child(node, str(value.get("model"))) or node if isinstance(value, dict) else node
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _attached(item, child(table, key), (*path, str(key)))


def read_picture(path: Path) -> Pixels:
    """(H, W, 4) sRGB pixels, upright, with premultiplied alpha."""
    return _read_picture(path, file_stamp(path))


@functools.lru_cache(maxsize=1)
def _read_picture(path: Path, stamp: FileStamp) -> Pixels:
    from PIL import Image, ImageOps

    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it never raises)
        raise SceneError(f"{path}: no such file")
    try:
        with Image.open(path) as stored:
            image = ImageOps.exif_transpose(stored)
        if image.mode.startswith("I"):  # 16 bits, which `convert` would clip.
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        image = image.convert("RGBA")
        image.thumbnail((_LARGEST_PICTURE_SIDE, _LARGEST_PICTURE_SIDE))
        return np.asarray(image.convert("RGBa"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise SceneError(f"{path}: cannot be read as a picture") from None
