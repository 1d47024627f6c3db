"""What a user's model, panorama, height map or track does to a scene, when dropped or named."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ocean.bodies.models import built_in
from ocean.bodies.scene_bodies import body_of
from ocean.bodies.traffic import traffic_of
from ocean.errors import SceneError
from ocean.scene import Camera, Scene, load_scene
from ocean.scene.attachments import content_of
from ocean.scene.keyframes import camera_keyframes
from ocean.scene.objects import BUILT_IN_LABELS, LONGEST_SHIP_M, names_of
from ocean.scene.places import epoch_of, has_placed_files, track_of
from ocean.viewer.flight import Obstruction
from ocean.viewer.placing import place_ahead, seaward, view_of_coast
from ocean.waves.physics import towards
from ocean.world.sea import Sea

Overrides = dict[str, Any]

_LEAST_SIZE_M = 3.0
_SMALLEST_MODEL_M, _GUESSED_LENGTH_M = 0.5, 10.0
_GUESSED_CELL_M = 5.0
_THREE_QUARTERS_DEGREES = 120.0  # From the camera's heading to a new object's.
_SIGHT_RADII, _SIGHT_RISE_RADII, _OFF_THE_BOW_DEGREES = 9.0, 1.0, 35.0
_GATHERING_S = 360.0  # A vessel at anchor reports every three minutes.
_COMPANY_M = 1500.0

_log = logging.getLogger("ocean")


def is_addition(path: Path) -> bool:
    """Whether it goes into a scene, and is not one."""
    return path.suffix.lower() in _ADDERS


def addition(path: Path, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    """The overrides that put it before a camera, which is in the world's terms."""
    if not is_addition(path):
        raise SceneError(
            f"{path.name}: cannot be used; drop a scene (.toml), a model (.glb, .gltf, .obj, .stl, "
            ".ply), a panorama (.exr, .hdr), a height map (.tif, .nc, .asc, .hgt, .xyz, .npy), "
            "AIS reports (.csv, .zip, .gz, .zst) or a track (.csv, .gpx)"
        )
    return _ADDERS[path.suffix.lower()](path.expanduser().absolute(), scene, camera, ground)


def built_in_object(model: str, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    """Return the overrides that put a built-in model before the camera."""
    assert model in BUILT_IN_LABELS
    size = max(*built_in(model).design.model.extents[1:], _LEAST_SIZE_M)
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
    grid = read_elevation_grid(path, cell_size, None)
    if grid.middle and has_placed_files(scene):
        return {"coasts": [{"file": str(path), "position": "earth"}]}
    offshore, bearing = view_of_coast(grid)
    if cell_size:
        _log.warning(f"{path.name}: has no scale, so its `cell_size` is set to {cell_size:g} m")
    position = np.subtract(camera.position[::2], offshore).round(1).tolist()
    coasts = {"coasts": [{"file": str(path), "position": position, "cell_size": cell_size}]}
    turn = {"camera": camera, "camera.heading": round(bearing)}
    return coasts if camera_keyframes(scene.keyframes) else coasts | turn


def _fixes(path: Path, scene: Scene, camera: Camera, ground: Obstruction) -> Overrides:
    """The camera and the clock go to where and when there is most to see."""
    from ocean.formats.ais.table import is_ais

    if path.suffix.lower() != ".gpx" and is_ais(path):
        added: Overrides = {f"traffic.{len(scene.traffic)}": {"file": str(path)}}
    else:
        added = {f"objects.{len(scene.objects)}": {"model": "motorboat", "track": str(path)}}
    if not has_placed_files(scene):  # Its own place and day would hardly be the file's.
        added |= dict.fromkeys(("earth.latitude", "earth.longitude", "sky.utc"))
    changed = load_scene(scene, added)
    name, time = _best_sight(changed) if changed.traffic != scene.traffic else _start_of(changed)
    sea = Sea(changed)
    pose, size = sea.pose(name, time), body_of(changed, sea.names.index(name)).shape.radius
    away = _SIGHT_RADII * size * towards(pose.heading + _OFF_THE_BOW_DEGREES)
    eye = pose.position + np.array([away[0], _SIGHT_RISE_RADII * size + _LEAST_SIZE_M, away[1]])
    heading = round(pose.heading + _OFF_THE_BOW_DEGREES + 180) % 360
    seen = Camera(position=tuple(eye.round(1).tolist()), heading=heading, pitch=-5, fov=camera.fov)
    return added | {"time": time, "camera": seen}


def _best_sight(scene: Scene) -> tuple[str, float]:
    """Return the vessel under way that has most others around it, early in the last file."""
    first, last = np.subtract(content_of(scene.traffic[-1]).span, epoch_of(scene))
    fleet = traffic_of(scene).fleet
    for time in (round(first + min(_GATHERING_S, (last - first) / 2)), first):
        found = fleet.whereabouts(time)
        if len(there := np.flatnonzero(found.exist_at(time))):
            break
    places = found.places[there] @ (1, 1j)
    company = [np.count_nonzero(np.abs(places - each) < _COMPANY_M) for each in places]
    best = there[np.argmax(company + len(there) * (found.wakes > 4 * found.lengths)[there])]
    return fleet.vessels[found.indices[best]].mmsi, float(time)


def _start_of(scene: Scene) -> tuple[str, float]:
    return names_of(scene.objects)[-1], track_of(scene, scene.objects[-1])[0].time


_ADDERS: dict[str, Callable[[Path, Scene, Camera, Obstruction], Overrides]] = {
    **dict.fromkeys((".glb", ".gltf", ".obj", ".stl", ".ply"), _model),
    **dict.fromkeys((".exr", ".hdr"), _panorama),
    **dict.fromkeys((".tif", ".tiff", ".nc", ".asc", ".hgt", ".xyz", ".npy"), _coast),
    **dict.fromkeys((".csv", ".gpx", ".zip", ".gz", ".zst"), _fixes),
}
