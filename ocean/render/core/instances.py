"""Pictures of which object each sample sees. They cover only the part of a view that has any."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocean.render.core.bindings.screen import Projection
from ocean.render.core.gbuffer import decode_instances
from ocean.render.core.shapes import Shapes
from ocean.render.core.view import Box, View

_MOST_ZOOM = 4
_CLOSE_UP_PICTURES = 0.4  # A close-up has at most this share of its picture's samples.


@dataclass(frozen=True)
class InstancePicture:
    """The depths are 0 for sky."""

    view: View
    instances: NDArray[np.uint16]
    depths: NDArray[np.float32]


def draw_instances(shapes: Shapes, box: Box) -> tuple[NDArray[np.uint16], InstancePicture]:
    """The whole picture's, at its pixel centres; and those in the box, as finely as is cheap."""
    view, (left, top, width, height) = shapes.ctx.view, box
    at_centres = InstancePicture(view.cropped(box), *_draw(shapes, view, box))
    whole = np.zeros(view.size[::-1], np.uint16)
    whole[top : top + height, left : left + width] = at_centres.instances

    # Rows come first, since it is along them that waves hide a hull.
    spare = int(_CLOSE_UP_PICTURES * whole.size / (width * height))
    down = max(min(spare, view.size[1] // height, _MOST_ZOOM), 1)
    across = max(min(spare // down, view.size[0] // width, _MOST_ZOOM), 1)
    if across == down == 1:
        return whole, at_centres
    close = view.window(at_centres.view.edges, (across * width, down * height))
    return whole, InstancePicture(close, *_draw(shapes, close, (0, 0, *close.size)))


def _draw(shapes: Shapes, view: View, box: Box) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    target, texels = shapes.targets.gbuffer, np.empty((box[3], box[2], 4), np.float32)
    target.viewport, target.scissor = (0, 0, *view.size), box
    try:
        shapes.draw(Projection.of(view, shapes.screen.projection.near_plane))
    finally:
        target.viewport = target.scissor = (0, 0, *target.size)
    target.read_into(texels, box, components=4, dtype="f4")
    return decode_instances(texels), texels[..., 2]
