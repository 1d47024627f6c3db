"""One frame's arrays as the bytes of a file, with a record of what made them."""

import io
import json
import tempfile
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocean.errors import SceneError, import_extra
from ocean.export.images import IMAGE_SUFFIXES, encode_image

STILL_SUFFIXES = (*IMAGE_SUFFIXES, ".exr", ".npz")

_REC_709 = (0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)  # Red, green, blue and white, as x, y.

Arrays = Mapping[str, NDArray[Any]]


def check_still(path: Path, passes: Collection[str]) -> None:
    """Refuse a name that `encode_still` cannot serve for these passes."""
    suffix = path.suffix.lower()
    if suffix not in STILL_SUFFIXES:
        raise SceneError(f"{path}: the name must end in one of {', '.join(STILL_SUFFIXES)}")
    if suffix in IMAGE_SUFFIXES and "color" not in passes:
        raise SceneError(f"{path}: a picture needs the color pass; .exr and .npz hold any pass")
    if suffix == ".exr":
        import_extra("OpenEXR", "exr", "an .exr file")


def encode_still(arrays: Arrays, suffix: str, provenance: Mapping[str, Any]) -> bytes:
    """Return a file's bytes, which depend on nothing else. For an EXR, each array is a channel."""
    if suffix.lower() in IMAGE_SUFFIXES:
        return encode_image(arrays["color"], suffix, provenance)
    return (_exr if suffix.lower() == ".exr" else _npz)(arrays, provenance)


def is_our_npz(path: Path) -> bool:
    """Whether it holds the record that Ocean writes. Raises `OSError`."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "ocean.npy" in archive.namelist()


def _npz(arrays: Arrays, provenance: Mapping[str, Any]) -> bytes:
    named: dict[str, Any] = {
        key: provenance[key] for key in ("time", "intrinsics", "world_to_camera", "distortion")
    }
    named |= arrays
    encoded = io.BytesIO()
    np.savez_compressed(encoded, **named, ocean=json.dumps(provenance))
    return encoded.getvalue()


def _exr(arrays: Arrays, provenance: Mapping[str, Any]) -> bytes:
    exr = import_extra("OpenEXR", "exr", "an .exr file")
    # OpenEXR silently writes wrong pixels for an array that is not contiguous.
    channels = {name: np.ascontiguousarray(plane, np.float32) for name, plane in arrays.items()}
    header = {"compression": exr.ZIP_COMPRESSION, "ocean": json.dumps(provenance)}
    header["chromaticities"] = _REC_709
    try:
        with tempfile.TemporaryDirectory() as folder, exr.File(header, channels) as file:
            file.write(str(draft := Path(folder, "frame.exr")))
            return draft.read_bytes()
    except (OSError, RuntimeError) as error:
        raise SceneError(f"an .exr file could not be made: {error}") from None
