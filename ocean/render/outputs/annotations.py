"""`Annotation`: one object, as a frame shows it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ocean.bodies.pose import Pose
from ocean.environment.haze import transmittance
from ocean.geometry.faces import faces_of, nearest_samples
from ocean.geometry.view import View
from ocean.render.outputs.instances import Instances
from ocean.scene import Scene
from ocean.scene.opencv import angles_of
from ocean.world.state import WorldState

if TYPE_CHECKING:
    from ocean.bodies.looks import Looks
    from ocean.bodies.state import BodyState
    from ocean.render.outputs.boxes import Boxes


@dataclass(frozen=True)
class Annotation:
    """A box is (left, top, right, bottom), where the picture spans −0.5 to its width − 0.5."""

    name: str
    label: str
    instance: int
    """The object's value in the `instance` pass."""
    distance: float
    """From the camera to its origin, in metres."""
    box: tuple[float, ...]
    """Of what is seen. Where a sphere's edge cuts that in two, it is of the wider part."""
    wrapped_box: tuple[float, ...] | None
    """Of the other part, which is at the picture's other side."""
    full_box: tuple[float, ...]
    """Of all that is above its still waterline, were nothing in the way."""
    visible_share: float
    """Of all that, how much is in the picture and not hidden."""
    transmittance: float
    """The share of its contrast that the haze lets through."""
    vessel_name: str | None
    """What a vessel of the traffic calls itself. Its `name` is its MMSI."""
    _body: "BodyState" = field(repr=False, compare=False)

    @cached_property
    def pose(self) -> Pose:
        """The one that it is drawn in. Its rates are worked out only if it is asked for."""
        assert self._body.motion
        return self._body.motion.pose()

    def __getstate__(self) -> dict[str, Any]:
        return _public_values(self) | {"pose": self.pose, "_body": None}


def labels_of(
    state: WorldState, view: View, drawn: Sequence[Instances]
) -> tuple[NDArray[np.uint16], list[Annotation]]:
    """From each face's instances, return the lens's `instance` pass and its annotations."""
    instance = nearest_samples(faces_of(view), [picture for picture, _ in drawn], view.size)
    if not (close_ups := [close_up for _, close_up in drawn if close_up]):
        return instance, []
    from ocean.render.outputs.boxes import Boxes

    assert state.bodies
    rows = {each.instance: row for row, each in enumerate(state.bodies.table.looks)}
    bodies = {number: state.bodies[row] for number, row in rows.items() if number}
    boxes, scene = Boxes(bodies, view, instance, close_ups), state.moment.conditions.scene
    looks = [state.bodies.table.looks[rows[number]] for number in boxes.shown]
    return instance, [
        _annotation(each, bodies[each.instance], boxes, scene, view) for each in looks
    ]


def _annotation(
    looks: "Looks", body: "BodyState", boxes: "Boxes", scene: Scene, view: View
) -> Annotation:
    instance, distance = looks.instance, math.dist(body.position, view.camera.position)
    parts = boxes.parts(instance)
    return Annotation(
        looks.name,
        looks.label,
        instance,
        distance,
        box=parts[0],
        wrapped_box=parts[1] if len(parts) > 1 else None,
        full_box=tuple(boxes.full[instance].ravel().tolist()),
        visible_share=float(boxes.shares[instance]),
        transmittance=transmittance(scene, view.height, distance),
        vessel_name=looks.vessel_name,
        _body=body,
    )


def record_of(annotation: Annotation) -> dict[str, Any]:
    """For JSON."""
    if body := annotation._body:
        position, angles = body.position, angles_of(body.axes[0], -body.axes[2])
    else:
        pose = annotation.pose
        position, angles = pose.position, (pose.heading, pose.pitch, pose.roll)
    turned = dict(zip(("heading", "pitch", "roll"), angles, strict=True))
    return {**_public_values(annotation), "position": position.tolist(), **turned}


def _public_values(annotation: Annotation) -> dict[str, Any]:
    return {each.name: getattr(annotation, each.name) for each in fields(annotation) if each.repr}
