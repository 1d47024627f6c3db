"""Pictures of which object each sample sees. They cover only the part of a view that has any."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Integers
from ocean.render.core.bindings.screen import Projection
from ocean.render.core.gbuffer import decode_instances
from ocean.render.core.shapes import Shapes
from ocean.render.core.view import Box, View

_MOST_ZOOM = 4
_CLOSE_UP_PICTURES = 0.4  # A close-up has at most this share of its picture's samples.


@dataclass(frozen=True)
class InstancePicture:
    """The depths are 0 for sky, and may be wherever no object is near."""

    view: View
    instances: NDArray[np.uint16]
    depths: NDArray[np.float32]


def draw_instances(
    shapes: Shapes, boxes: Sequence[Box]
) -> tuple[NDArray[np.uint16], InstancePicture]:
    """The whole picture's, at pixel centres; and those in the boxes, as finely as is cheap."""
    view, corners = shapes.ctx.view, np.reshape(boxes, (-1, 2, 2)).cumsum(axis=1)
    low, high = corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)
    (left, top), (width, height) = low.tolist(), (high - low).tolist()
    crop = view.cropped((left, top, width, height))
    at_centres = InstancePicture(crop, *_draw(shapes, view, corners))
    whole = np.zeros(view.size[::-1], np.uint16)
    whole[top : top + height, left : left + width] = at_centres.instances

    # Rows come first, since it is along them that waves hide a hull.
    spare = int(_CLOSE_UP_PICTURES * whole.size / (width * height))
    down = max(min(spare, view.size[1] // height, _MOST_ZOOM), 1)
    across = max(min(spare // down, view.size[0] // width, _MOST_ZOOM), 1)
    if across == down == 1:
        return whole, at_centres
    close = view.window(crop.edges, (across * width, down * height))
    return whole, InstancePicture(close, *_draw(shapes, close, (corners - low) * (across, down)))


def _draw(
    shapes: Shapes, view: View, corners: Integers
) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    """Over the smallest box that holds those, each of which is two corners."""
    union = np.array([corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)])
    target, size = shapes.targets.gbuffer, union[1] - union[0]
    target.viewport, target.scissor = (0, 0, *view.size), _box_between(union)
    try:
        shapes.draw(Projection.of(view, shapes.screen.projection.near_plane))
    finally:
        target.viewport = target.scissor = (0, 0, *target.size)

    instances, depths = np.zeros(size[::-1], np.uint16), np.zeros(size[::-1], np.float32)
    are_apart = np.diff(corners, axis=1).prod(axis=-1).sum() < size.prod()
    for each in corners if are_apart else [union]:
        box, ((left, top), (right, bottom)) = _box_between(each), each - union[0]
        texels = np.empty((box[3], box[2], 4), np.float32)
        target.read_into(texels, box, components=4, dtype="f4")
        instances[top:bottom, left:right] = decode_instances(texels)
        depths[top:bottom, left:right] = texels[..., 2]
    return instances, depths


def _box_between(corners: Integers) -> Box:
    (left, top), (right, bottom) = corners.tolist()
    return left, top, right - left, bottom - top
