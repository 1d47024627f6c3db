"""Makes the `Body` of each of a scene's objects and buoys."""

import functools
import math
import operator
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ocean.bodies.attitudes import Attitudes
from ocean.bodies.body import Body, check_places
from ocean.bodies.looks import Lights, Looks
from ocean.bodies.models import built_in
from ocean.bodies.shape import Design, Shape, shape_of
from ocean.bodies.trajectory import Adrift, Curve, Straight, Trajectory
from ocean.environment.wind import wind_history
from ocean.errors import SceneError, suggest
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.objects import SeaObject, label_of, names_of
from ocean.scene.places import track_of
from ocean.scene.schema import body_names, own_count
from ocean.waves.field import Basin
from ocean.waves.sea_states import sea_states

_MASS_KEYS = ("length", "draft", "center_of_gravity", "pitch_gyradius", "roll_gyradius")
_UNPAINTED = (0.6, 0.6, 0.6)
# A body drifts at the wind's speed times this, times the root of its area over the water against
# that under it. It is the root of the densities' ratio, less for the water's greater drag.
_LEEWAY_PER_ROOT, _LEEWAYS = 0.024, (0.01, 0.05)
_MEASURED_LEEWAYS = {"liferaft": 0.03, "swimmer": 0.011}  # Allen and Plourde 1999.
_TOP_SPEEDS = {"motorboat": 15.0, "rib": 17.0, "yacht": 4.0, "liferaft": 1.0, "swimmer": 1.0}
_TOP_SPEEDS |= {"ship": 10.5, "tanker": 7.7, "tug": 6.5, "fishing_boat": 5.0, "ferry": 9.0}


def body_of(scene: Scene, index: int, known: Iterable[Body] = ()) -> Body:
    """Make any of a scene's names. Advice on its shape is given unless a `known` body has that."""
    if index >= (own := own_count(scene)):
        from ocean.bodies.traffic import traffic_of

        return traffic_of(scene).body(index - own)
    if index >= len(scene.objects):
        return _buoy(scene, index)
    item, wind = scene.objects[index], wind_history(scene)
    trajectory, model = _course(scene, item), content_of(item).model
    heading = float(trajectory.at(np.array([scene.time])).headings[0])
    is_to_port = math.sin(math.radians(wind.at(scene.time).direction) - heading) < 0
    shape, paint, has_sails = _build(item, is_to_port)
    is_first = all(other.shape is not shape for other in known)
    if is_first and (not isinstance(model, str) or item.center_of_gravity is not None):
        shape.advise()
    if item.drifts:
        current = np.array(Basin.of(scene).current)
        trajectory = Adrift(trajectory, item.start, current, wind, drive_of(item, shape)[1])
    naming = index + 1, names_of(scene.objects)[index], label_of(item)
    looks = Looks(shape, item.colour or paint, *naming, _lights(item, has_sails))
    track = track_of(scene, item)
    attitudes = Attitudes(track) if any(point.attitude for point in track) else None
    sea = sea_states(scene)
    other_tack = functools.cache(lambda: _build(item, not is_to_port)[0]) if has_sails else None
    rig = has_sails, attitudes, other_tack, is_to_port
    return Body(looks, trajectory, sea, wind, item.is_afloat, item.wake, *rig)


def _build(item: SeaObject, is_wind_to_port: bool) -> tuple[Shape, Any, bool]:
    """Return an object's shape, its own paint, and whether it has sails set."""
    model, paint, has_sails = content_of(item).model, _UNPAINTED, False
    given = {key: getattr(item, key) for key in _MASS_KEYS if getattr(item, key) is not None}
    design = Design(model, item.forward, item.up)
    if isinstance(model, str):
        vessel = built_in(model, item.variant, item.length, item.sails, is_wind_to_port)
        design, paint = vessel.scaled_to(item.length), vessel.paint  # type: ignore[assignment]
        has_sails = vessel.has_sails
    return shape_of(replace(design, floats=item.is_afloat, **given)), paint, has_sails


def _buoy(scene: Scene, index: int) -> Body:
    """In a current it faces upstream, so that its wake starts at its front."""
    buoy, shape = scene.buoys[index - len(scene.objects)], shape_of(built_in("buoy").design)
    heading = (scene.current.toward + 180) % 360 if scene.current.speed else 0
    naming = index + 1, body_names(scene)[index], "buoy"
    looks = Looks(shape, buoy.colour, *naming, Lights.BUOY, buoy.flag)
    mooring = Straight(buoy.position, 0, heading, 0)
    return Body(looks, mooring, sea_states(scene), wind_history(scene))


def drive_of(item: SeaObject, shape: Shape) -> tuple[float | None, float]:
    """Return its top speed in m/s if that is known, and the share of the wind that it drifts at."""
    model = item.model.strip().lower()
    return _TOP_SPEEDS.get(model), _MEASURED_LEEWAYS.get(model) or _leeway_of(shape)


def _leeway_of(shape: Shape) -> float:
    hull = shape.hull
    wetted = hull.drafts.max(axis=1).sum() * hull.cell_length
    return float(np.clip(_LEEWAY_PER_ROOT * math.sqrt(shape.windage.side / wetted), *_LEEWAYS))


def _lights(item: SeaObject, has_sails: bool) -> Lights:
    model = item.model.strip().lower()
    if model == "swimmer":
        return Lights.NONE
    if not (item.speed or item.track) or model == "liferaft":
        return Lights.AT_ANCHOR
    return Lights.UNDER_SAIL if has_sails else Lights.UNDER_POWER


def _course(scene: Scene, item: SeaObject) -> Trajectory:
    track = track_of(scene, item)
    if len(track) > 1:
        return Curve.through(track)
    if track:
        return Straight(track[0].position, 0, track[0].heading or 0, 0)
    return Straight(item.position, item.start, item.heading, item.speed)


def index_of(scene: Scene, name: Any) -> int:
    """Return an object's index, from its name or index. Buoys and traffic go by name."""
    names, count = body_names(scene), len(scene.objects)
    if isinstance(name, str) and name in names:
        return names.index(name)
    is_index = hasattr(name, "__index__") and not isinstance(name, bool)
    if is_index and -count <= operator.index(name) < count:
        return operator.index(name) % count
    hint = suggest(str(name), names[:20]) if names else "the scene has no [[objects]]"
    raise SceneError(f"there is no object {name!r}; {hint}")


def check_within_world(scene: Scene) -> None:
    """Refuse a scene in which an object has sailed too far by the scene's time."""
    times = np.array([scene.time])
    for name, item in zip(names_of(scene.objects), scene.objects, strict=True):
        if not item.track:  # A track's points are each within the limit.
            check_places([name], _course(scene, item).at(times).places, times)
