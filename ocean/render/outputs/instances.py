"""Pictures of which object each sample sees. They cover only the part of a view that has any."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Box, Integers
from ocean.geometry.view import View, Window
from ocean.gpu.download import Downloads
from ocean.gpu.state import scissored
from ocean.render.core.bindings.screen import Projection
from ocean.render.core.contract import PreparedView
from ocean.render.core.gbuffer import decode_instances
from ocean.world.state import WorldState

_MOST_ZOOM = 4
_CLOSE_UP_PICTURES = 0.4  # A close-up has at most this share of its picture's samples.


@dataclass(frozen=True)
class InstancePicture:
    """The depths are 0 for sky, and may be wherever no object is near."""

    view: View
    instances: NDArray[np.uint16]
    depths: NDArray[np.float32]


Instances = tuple[NDArray[np.uint16], InstancePicture | None]
"""The whole picture's, at pixel centres; and a close-up of any objects."""
_Samples = tuple[NDArray[np.uint16], NDArray[np.float32]]


def windows_in(state: WorldState, view: View) -> tuple[Window, ...]:
    """Return the part of a view that each object and buoy can cover, and all before it."""
    windows, bodies = [], state.corners_in(view).reshape(-1, 8, 3)
    for corners, box in zip(bodies, view.boxes_around(bodies), strict=True):
        if 0 not in box[2:]:
            reach_m = np.linalg.norm(corners - view.camera.position, axis=1).max()
            windows.append(Window(box, view.cropped(box), float(reach_m)))
    return tuple(windows)


def draw_instances(
    downloads: Downloads, prepared: PreparedView, boxes: Sequence[Box]
) -> Callable[[], Instances]:
    """The close-up shows the boxes as finely as is cheap."""
    view, corners = prepared.ctx.view, np.reshape(boxes, (-1, 2, 2)).cumsum(axis=1)
    low, high = corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)
    (left, top), (width, height) = low.tolist(), (high - low).tolist()
    close = view.cropped((left, top, width, height))
    read_centres, read_close_up = _draw(downloads, prepared, view, corners), None

    # Rows come first, since it is along them that waves hide a hull.
    spare = int(_CLOSE_UP_PICTURES * math.prod(view.size) / (width * height))
    down = max(min(spare, view.size[1] // height, _MOST_ZOOM), 1)
    across = max(min(spare // down, view.size[0] // width, _MOST_ZOOM), 1)
    if across * down > 1:
        close = view.window(close.edges, (across * width, down * height))
        read_close_up = _draw(downloads, prepared, close, (corners - low) * (across, down))

    def collect() -> Instances:
        whole, at_centres = np.zeros(view.size[::-1], np.uint16), read_centres()
        whole[top : top + height, left : left + width] = at_centres[0]
        return whole, InstancePicture(close, *(read_close_up() if read_close_up else at_centres))

    return collect


def _draw(
    downloads: Downloads, prepared: PreparedView, view: View, corners: Integers
) -> Callable[[], _Samples]:
    """Over the smallest box that holds those, each of which is two corners."""
    union = np.array([corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)])
    target, size = prepared.targets.gbuffer, union[1] - union[0]
    target.viewport = (0, 0, *view.size)
    try:
        with scissored(target, _box_between(union)):
            prepared.draw(Projection.of(view, prepared.screen.projection.near_plane))
    finally:
        target.viewport = (0, 0, *target.size)
    are_apart = np.diff(corners, axis=1).prod(axis=-1).sum() < size.prod()
    parts = corners if are_apart else union[None]
    reads = [downloads.pixels(target, 4, np.float32, _box_between(each)) for each in parts]

    def collect() -> _Samples:
        instances, depths = np.zeros(size[::-1], np.uint16), np.zeros(size[::-1], np.float32)
        for ((left, top), (right, bottom)), read in zip(parts - union[0], reads, strict=True):
            texels = read()
            instances[top:bottom, left:right] = decode_instances(texels)
            depths[top:bottom, left:right] = texels[..., 2]
        return instances, depths

    return collect


def _box_between(corners: Integers) -> Box:
    (left, top), (right, bottom) = corners.tolist()
    return left, top, right - left, bottom - top
