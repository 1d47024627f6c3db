"""What a user's model, panorama or height map does to a scene, when dropped or named."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ocean.errors import SceneError
from ocean.scene import Camera, Scene
from ocean.scene.objects import BUILT_IN_LABELS, LONGEST_SHIP_M, names_of
from ocean.viewer.flight import Obstruction
from ocean.viewer.placing import place_ahead, seaward, view_of_coast

Overrides = dict[str, Any]

_BUILT_IN_SIZES_M = {"motorboat": 7.0, "yacht": 15.0, "ship": 120.0}
_SMALL_SIZE_M = 3.0
_SMALLEST_MODEL_M, _GUESSED_LENGTH_M = 0.5, 10.0
_GUESSED_CELL_M = 5.0
_THREE_QUARTERS_DEGREES = 120.0  # From the camera's heading to a new object's.

_log = logging.getLogger("ocean")


def is_addition(path: Path) -> bool:
    """Whether it goes into a scene, and is not one."""
    return path.suffix.lower() in _ADDERS


def addition(path: Path, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    """The overrides that put it before a camera, which is in the world's terms."""
    if not is_addition(path):
        raise SceneError(
            f"{path.name}: cannot be used; drop a scene (.toml), a model (.glb, .gltf, .obj, .stl, "
            ".ply), a panorama (.exr, .hdr) or a height map (.tif, .nc, .asc, .hgt, .xyz, .npy)"
        )
    return _ADDERS[path.suffix.lower()](path.expanduser().absolute(), scene, camera, ground)


def built_in_object(model: str, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    """Return the overrides that put a built-in model before the camera."""
    assert model in BUILT_IN_LABELS
    size = _BUILT_IN_SIZES_M.get(model, _SMALL_SIZE_M)
    return _put_to_sea({"model": model}, model, size, scene, camera, ground)


def _model(path: Path, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    from ocean.formats.meshes.reading import read_model

    across, _, along = extents = read_model(path).extents
    keys: Overrides = {"model": str(path), "forward": "+x" if across > along else "+z"}
    size = max(extents)
    if not _SMALLEST_MODEL_M <= size <= LONGEST_SHIP_M:
        _log.warning(
            f"{path.name}: would be {size:,.3g} m across, so its `length` is set to "
            f"{_GUESSED_LENGTH_M:g} m"
        )
        size = keys["length"] = _GUESSED_LENGTH_M
    return _put_to_sea(keys, path.stem, size, scene, camera, ground)


def _put_to_sea(
    keys: Overrides, name: str, size: float, scene: Scene, camera: Camera, ground: Obstruction
) -> Overrides:
    taken, index = {"camera", *names_of(scene.objects)}, len(scene.objects)
    place = place_ahead(camera, size, ground)
    placing = {
        "name": f"{name} {index}" if name in taken or name.isdecimal() else name,
        "position": place,
        "heading": round(seaward(place, camera.heading + _THREE_QUARTERS_DEGREES, ground)) % 360,
    }
    return {f"objects.{index}": keys | placing}


def _panorama(path: Path, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    return {"sky.image": str(path)}


def _coast(path: Path, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    """A coast cannot be turned, so the camera turns to it, unless it has a path of its own."""
    from ocean.formats.terrain.reading import read_elevation_grid

    cell_size = _GUESSED_CELL_M if path.suffix.lower() == ".npy" else None
    offshore, bearing = view_of_coast(read_elevation_grid(path, cell_size, None))
    if cell_size:
        _log.warning(f"{path.name}: has no scale, so its `cell_size` is set to {cell_size:g} m")
    position = np.subtract(camera.position[::2], offshore).round(1).tolist()
    coasts = {"coasts": [{"file": str(path), "position": position, "cell_size": cell_size}]}
    turn = {"camera": camera, "camera.heading": round(bearing)}
    return coasts if scene.keyframes else coasts | turn


_ADDERS: dict[str, Callable[[Path, Scene, Camera, Obstruction], Overrides]] = {
    **dict.fromkeys((".glb", ".gltf", ".obj", ".stl", ".ply"), _model),
    **dict.fromkeys((".exr", ".hdr"), _panorama),
    **dict.fromkeys((".tif", ".tiff", ".nc", ".asc", ".hgt", ".xyz", ".npy"), _coast),
}
