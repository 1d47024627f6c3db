"""sRGB pictures as PNG and JPEG files."""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from ocean.arrays import Pixels
from ocean.errors import SceneError
from ocean.export.atomic import check_writable, write_whole
from ocean.export.photo_sphere import is_sphere, photo_sphere_xmp

# Full-resolution chroma, since subsampling smears the colour of glints.
_JPEG: dict[str, Any] = {"format": "JPEG", "quality": 95, "subsampling": 0}
_ENCODERS: dict[str, dict[str, Any]] = {
    ".png": {"format": "PNG", "compress_level": 4},
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
}
IMAGE_SUFFIXES = tuple(_ENCODERS)

_LONGEST_JPEG_COMMENT = 65_000


def check_image_path(path: Path) -> None:
    """Refuse a path that `save_image` would."""
    if path.suffix.lower() not in _ENCODERS:
        raise SceneError(f"{path}: the name must end in one of {', '.join(_ENCODERS)}")
    check_writable(path)


def encode_image(
    pixels: Pixels, suffix: str = ".png", provenance: Mapping[str, Any] | None = None
) -> bytes:
    """The bytes of a picture file of the kind that `suffix` names."""
    encoded = io.BytesIO()
    notes = _notes(provenance) if provenance else {}
    Image.fromarray(pixels).save(encoded, **_ENCODERS[suffix.lower()], **notes)
    return encoded.getvalue()


def _notes(provenance: Mapping[str, Any]) -> dict[str, Any]:
    """Each format takes the option that it knows."""
    text, chunks = json.dumps(provenance), PngImagePlugin.PngInfo()
    chunks.add_text("ocean", text)
    for key in ("scene", "objects", "object_bounds"):
        if len(text) > _LONGEST_JPEG_COMMENT:
            provenance = {**provenance, key: "too long for a JPEG's comment"}
            text = json.dumps(provenance)
    if not is_sphere(provenance):
        return {"pnginfo": chunks, "comment": text}
    chunks.add_itxt("XML:com.adobe.xmp", xmp := photo_sphere_xmp(provenance))
    return {"pnginfo": chunks, "comment": text, "xmp": xmp.encode()}


def save_image(pixels: Pixels, path: Path, provenance: Mapping[str, Any] | None = None) -> None:
    """Write (H, W, 3) pixels in the format that the path's suffix names."""
    check_image_path(path)
    write_whole(path, encode_image(pixels, path.suffix, provenance))


def load_image(path: Path) -> Pixels:
    """Read a picture as (H, W, 3) pixels."""
    try:
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise SceneError(f"{path}: cannot be read as a picture") from None


def read_record(path: Path) -> dict[str, Any]:
    """Return the record in a PNG that Ocean wrote, or an empty one. No pixel is decoded."""
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return dict(json.loads(image.info["ocean"]))
    except (OSError, SyntaxError, ValueError, KeyError, TypeError, Image.DecompressionBombError):
        return {}


def is_whole_png(data: bytes) -> bool:
    """Whether it is one that Ocean wrote, and its checksums hold."""
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            image.verify()
            return "ocean" in image.info
    except (OSError, SyntaxError, ValueError):
        return False
