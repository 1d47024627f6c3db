"""The instants that are drawn while a shutter is open."""

import itertools
import math
from dataclasses import replace

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.geometry.faces import Face
from ocean.geometry.view import View
from ocean.render.core.context import Shot
from ocean.world.rig import Rig
from ocean.world.state import WorldState

_STEP_PIXELS = 1.25  # Anything that moves farther between two instants shows as separate copies.
_FEWEST_INSTANTS = 5
_SLOWEST_PATTERN = 1.0  # m/s. Even on a calm sea, ripples run at about this.
_FAR_M = 1e5


def other_instants(state: WorldState, lens: View, face: Face, middle: Shot, rig: Rig) -> list[Shot]:
    """Return a face's extra time samples for motion blur. They share out a pixel's samples."""
    scene, view, quality = state.moment.scene, middle.view, middle.quality
    seconds = scene.sensor.shutter

    def view_at(offset: float) -> View:
        then = replace(lens, camera=rig.at(state, offset))
        return face.of(then, zoom=lens.focal_length / then.focal_length if not lens.is_wide else 1)

    ends = (-seconds / 2, seconds / 2)
    water = _water_and_sky(view, state.moment.field.significant_height, seconds)
    points = np.hstack([water, [state.corners_in(view, end) for end in ends]])
    moved = _pixels_moved([view_at(end) for end in ends], points)
    offsets = _offsets(seconds, moved, quality.shutter_instants)
    return [
        replace(middle, view=view_at(offset), offset=offset, sample=sample)
        for offset, sample in zip(offsets, itertools.cycle(quality.samples))
    ]


def _offsets(seconds: float, pixels_moved: float, most: int) -> list[float]:
    """In seconds from the middle, which is itself left out."""
    each_side = min(max(math.ceil(pixels_moved / _STEP_PIXELS), _FEWEST_INSTANTS), most) // 2
    steps = [step for step in range(-each_side, each_side + 1) if step]
    return [seconds * step / (2 * each_side + 1) for step in steps]


def _water_and_sky(view: View, wave_height: float, seconds: float) -> Floats:
    """(2, N, 3): some points across a view, and where the waves have taken them after that long."""
    tangents = itertools.product(*np.linspace(view.edges[0], view.edges[1], 3).T)
    rays = np.array([(across, down, 1) for across, down in tangents]) @ view.axes
    descents = np.maximum(-rays[:, 1:2] * math.copysign(1, view.height), 1e-9)
    before = view.camera.position + rays * np.minimum(max(abs(view.height), 1) / descents, _FAR_M)
    speed = max(math.sqrt(GRAVITY * wave_height) / 2, _SLOWEST_PATTERN)
    return np.array([before, before + speed * seconds * view.axes[0]])


def _pixels_moved(views: list[View], points: Floats) -> float:
    """The most, between two views of points of shape (2, N, 3)."""
    before, after = (
        view.pixels_of(view.in_camera_axes(each)) for view, each in zip(views, points, strict=True)
    )
    return float(np.linalg.norm(after - before, axis=-1).max())
