"""The projections that can see behind the camera: OpenCV's fisheye, and the whole sphere.

Each goes between directions, as right, down and forward, and places in the picture, which are
measured from the principal point in focal lengths.
"""

import math

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.errors import SceneError
from ocean.scene import Camera

_LEAST_IMAGE_CIRCLE = 180.0  # degrees. OpenCV's own functions reach this far.
_TABLE_ANGLES = 16_384  # Linear between so many, the inverse is good to 1e-7 rad.


def wide_places(camera: Camera, points: Floats) -> Floats:
    """(..., 2): where points land. Beyond a fisheye's image circle, they keep on outward."""
    right, down, forward = np.moveaxis(points, -1, 0)
    if camera.projection == "equirectangular":
        angles = np.arctan2(right, forward), np.arctan2(down, np.hypot(right, forward))
        return np.stack(angles, axis=-1)
    aside = np.hypot(right, down)
    angles, (known, _) = np.arctan2(aside, forward), _unfolded(camera)
    radii = _bent(camera, np.minimum(angles, known[-1])) + np.maximum(angles - known[-1], 0)
    places: Floats = points[..., :2] * (radii / np.maximum(aside, 1e-300))[..., None]
    return places


def wide_directions(camera: Camera, across: Floats, down: Floats) -> Floats:
    """(..., 3): the unit rays that land at those places, and NaN outside the lens."""
    if camera.projection == "equirectangular":
        rays = np.sin(across) * np.cos(down), np.sin(down), np.cos(across) * np.cos(down)
        return np.stack(np.broadcast_arrays(*rays), axis=-1)
    (known, bent), radii = _unfolded(camera), np.maximum(np.hypot(across, down), 1e-12)
    if known[-1] < _reach(camera) and radii.max() > bent[-1]:
        widest = math.floor(math.degrees(2 * known[-1]))
        raise SceneError(
            f"camera.distortion: the lens folds over inside the picture, {widest}° across; "
            f"set camera.image_circle to at most {widest}, or use weaker coefficients"
        )
    angles = np.interp(radii, bent, known, right=np.nan)
    aside = np.sin(angles) / radii
    return np.stack([across * aside, down * aside, np.cos(angles)], axis=-1)


def is_within_lens(camera: Camera, points: Floats) -> Bools:
    """Return whether the lens takes in each point, wherever in the picture that would land."""
    least = math.cos(_reach(camera)) if camera.projection == "fisheye" else -1
    is_within: Bools = points[..., 2] >= least * np.linalg.norm(points, axis=-1)
    return is_within


def _reach(camera: Camera) -> float:
    """The widest angle from a fisheye's axis, in radians."""
    return math.radians(camera.image_circle or max(camera.fov, _LEAST_IMAGE_CIRCLE)) / 2


def _bent(camera: Camera, angles: Floats) -> Floats:
    return angles * np.polyval([*camera.distortion[3::-1], 1], angles**2)


def _unfolded(camera: Camera) -> tuple[Floats, Floats]:
    """Angles before and after the lens, as far out as both rise."""
    angles = np.linspace(0, _reach(camera), _TABLE_ANGLES)
    bent = _bent(camera, angles)
    count = max(int(np.argmax(np.diff(bent, append=-np.inf) <= 0)) + 1, 2)
    return angles[:count], bent[:count]
