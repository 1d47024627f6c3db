"""Reads a model's file, and again only once it or anything that it names has changed."""

import logging
import warnings
from pathlib import Path

import numpy as np

from ocean.errors import SceneError
from ocean.scene.files import FileStamp, file_stamp
from ocean.scene.meshes.gltf import read_gltf
from ocean.scene.meshes.model import Model, Part
from ocean.scene.meshes.plain import read_plain
from ocean.scene.meshes.references import References

_READERS = dict.fromkeys((".glb", ".gltf"), read_gltf)
_READERS |= dict.fromkeys((".obj", ".stl", ".ply"), read_plain)
MODEL_SUFFIXES = tuple(_READERS)
_MOST_REMEMBERED = 16

_remembered: dict[Path, tuple[Model, list[FileStamp]]] = {}
_log = logging.getLogger("ocean")


def read_model(path: Path) -> Model:
    """Raises `SceneError`."""
    model, stamps = _remembered.pop(path, (None, []))
    if model is None or stamps != list(map(file_stamp, model.files)):
        model = _read(path)
    _remembered[path] = model, list(map(file_stamp, model.files))
    if len(_remembered) > _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    return model


def _read(path: Path) -> Model:
    references = References(path)
    if path.suffix.lower() not in _READERS:
        raise references.refusal(f"is no kind of model that is read; use {', '.join(_READERS)}")
    data = references.read(path)
    try:
        with warnings.catch_warnings(action="ignore"):
            parts = _READERS[path.suffix.lower()](data, references)
    except SceneError as error:
        raise error if str(path.parent) in str(error) else references.refusal(str(error)) from None
    except Exception:  # A reader fails on a bad file in any way at all.
        _log.debug("%s could not be read", path, exc_info=True)
        raise references.refusal("cannot be read as a model; it is damaged or cut short") from None
    _check(parts, references)
    return Model(references.digest.hexdigest(), tuple(parts), tuple(references.files))


def _check(parts: list[Part], references: References) -> None:
    if not parts:
        raise references.refusal("has no triangles; it may be cut short, or only points and lines")
    for part in parts:
        if part.faces.min() < 0 or part.faces.max() >= len(part.positions):
            raise references.refusal("is broken: a face names a vertex that it does not have")
        if not np.isfinite(part.positions).all():
            raise references.refusal("is broken: a vertex is not at a finite place")
    if not any(map(_has_area, parts)):
        raise references.refusal("has no area: each of its triangles is a line or a point")


def _has_area(part: Part) -> bool:
    first, second, third = part.positions.astype(float)[part.faces.T]
    return bool(np.cross(second - first, third - first).any())
