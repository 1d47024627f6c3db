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
from ocean.geometry.view import View, pinhole_places
from ocean.render.outputs.instances import Instances
from ocean.scene import Camera, Scene
from ocean.scene.objects import label_of
from ocean.scene.opencv import angles_of
from ocean.scene.schema import body_names
from ocean.world.state import WorldState

if TYPE_CHECKING:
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
    """Of what is seen."""
    full_box: tuple[float, ...]
    """Of all that is above its still waterline, were nothing in the way."""
    visible_share: float
    """Of all that, how much is in the picture and not hidden."""
    transmittance: float
    """The share of its contrast that the haze lets through."""
    _body: "BodyState" = field(repr=False, compare=False)

    @cached_property
    def pose(self) -> Pose:
        """The one that it is drawn in. Its rates are worked out only if it is asked for."""
        assert self._body.motion
        return self._body.motion.pose()

    def __getstate__(self) -> dict[str, Any]:
        return _public_values(self) | {"pose": self.pose, "_body": None}


def labels_of(
    state: WorldState, view: View, drawn: Instances
) -> tuple[NDArray[np.uint16], list[Annotation]]:
    """Return the `instance` pass through the view's lens, and its annotations in order."""
    instance, close_up = drawn
    if view.is_distorted:
        columns, rows = np.moveaxis(pinhole_places(view.lens_alone).astype(int), -1, 0)
        instance = instance[rows, columns]
    if not close_up:
        return instance, []
    from ocean.render.outputs.boxes import Boxes

    bodies = list(state.bodies)
    boxes = Boxes(bodies, view, instance, close_up)
    return instance, _annotations(state.moment.scene, view.camera, bodies, boxes)


def _annotations(
    scene: Scene, camera: Camera, bodies: "Sequence[BodyState]", boxes: "Boxes"
) -> list[Annotation]:
    names, annotations = body_names(scene), []
    labels = [*map(label_of, scene.objects), *["buoy"] * len(scene.buoys)]
    for instance in boxes.shown:
        body = bodies[instance - 1]
        distance = math.dist(body.position, camera.position)
        annotation = Annotation(
            names[instance - 1],
            labels[instance - 1],
            instance,
            distance,
            box=tuple(boxes.seen[instance].ravel().tolist()),
            full_box=tuple(boxes.full[instance].ravel().tolist()),
            visible_share=float(boxes.shares[instance]),
            transmittance=transmittance(scene, camera.position[1], distance),
            _body=body,
        )
        annotations.append(annotation)
    return annotations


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
