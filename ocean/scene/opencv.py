"""A camera's keys, from the matrices and coefficients that OpenCV calibrates."""

import math
import reprlib
from typing import Any

import numpy as np

from ocean.arrays import Floats
from ocean.errors import SceneError

FOV_DEGREES, WIDE_FOV_DEGREES = (1, 170), (1, 360)
LARGEST_COEFFICIENT = 10_000

_ROUNDING = 2e-3  # A rotation that was printed with three decimals is still one.
_MOST_SKEW_PIXELS = 0.05
_COEFFICIENT_COUNTS = (4, 5, 8, 12, 14)


def coefficients(given: Any) -> tuple[float, ...]:
    """Return 5 or 8. OpenCV gives a row or a column, with k3 left out or more terms after k6."""
    values = _numbers(given).ravel().tolist()
    if len(values) not in _COEFFICIENT_COUNTS or max(map(abs, values)) > LARGEST_COEFFICIENT:
        raise ValueError(
            f"must be a list of 4, 5 or 8 numbers within {LARGEST_COEFFICIENT:,} of zero, "
            f"not {reprlib.repr(given)}"
        )
    if any(values[8:]):
        raise ValueError("has prism or tilt terms, which are not drawn; calibrate with only eight")
    is_rational = len(values) == 8 or any(values[5:])
    return tuple(values[:8] if is_rational else [*values, 0.0][:5])


def lens_keys(intrinsics: Any, size: Any, projection: str) -> dict[str, Any]:
    """`fov`, `pixel_aspect` and `principal_point`."""
    (fx, skew, cx), (below, fy, cy), last_row = _matrix("intrinsics", intrinsics, [(3, 3)]).tolist()
    sides = _numbers(size)
    if sides.shape != (2,) or sides.min() < 1:
        raise SceneError(f"size must be a width and a height in pixels, not {size!r}")
    if min(fx, fy) <= 0 or not np.allclose([below, *last_row], (0, 0, 0, 1)):
        raise SceneError(
            "intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with fx, fy > 0"
        )
    if abs(skew) * sides[1] / 2 / fy > _MOST_SKEW_PIXELS:
        raise SceneError(f"intrinsics has a skew of {skew:g}, which is not drawn; set it to 0")
    is_pinhole, height = projection == "pinhole", sides[1] / fy
    fov = round(math.degrees(2 * math.atan(height / 2) if is_pinhole else height), 12)
    least, most = FOV_DEGREES if is_pinhole else WIDE_FOV_DEGREES
    if not least <= fov <= most:
        limits = f"{least} to {most}"
        raise SceneError(f"intrinsics and size give a `fov` of {fov:.3g}°, and it must be {limits}")
    return {
        "fov": fov,
        "pixel_aspect": fx / fy,
        "principal_point": (np.array([cx, cy]) + 0.5) / sides,
    }


def pose_keys(world_to_camera: Any) -> dict[str, Any]:
    """`position`, `heading`, `pitch` and `roll`."""
    matrix = _matrix("world_to_camera", world_to_camera, [(4, 4), (3, 4)])
    axes, shift = matrix[:3, :3], matrix[:3, 3]
    if len(matrix) == 4 and not np.allclose(matrix[3], (0, 0, 0, 1)):
        raise SceneError("world_to_camera must end in the row [0, 0, 0, 1]; is it transposed?")
    if np.abs(axes @ axes.T - np.eye(3)).max() > _ROUNDING:
        raise SceneError("world_to_camera is no rotation: its first three columns scale or shear")
    if np.linalg.det(axes) < 0:
        raise SceneError(
            "world_to_camera is no rotation: it mirrors, so one axis has the wrong sign"
        )
    heading, pitch, roll = angles_of(right=axes[0], forward=axes[2])
    position = np.linalg.solve(axes, -shift)
    return {"position": position, "heading": heading, "pitch": pitch, "roll": roll}


def angles_of(right: Floats, forward: Floats) -> tuple[float, float, float]:
    """A heading, a pitch and a roll in degrees. Looking straight up or down, the roll is 0."""
    east, up, south = forward.tolist()
    level = math.hypot(east, south)
    heading = math.atan2(east, -south) if level > 1e-9 else math.atan2(right[2], right[0])
    level_right = np.array([math.cos(heading), 0, math.sin(heading)])
    roll = math.atan2(right @ np.cross(forward, level_right), right @ level_right)
    return math.degrees(heading) % 360, math.degrees(math.atan2(up, level)), math.degrees(roll)


def _matrix(name: str, given: Any, shapes: list[tuple[int, int]]) -> Floats:
    matrix = _numbers(given)
    if matrix.shape not in shapes:
        wanted = " or ".join(f"{rows}×{columns}" for rows, columns in shapes)
        found = f"one of the shape {matrix.shape}" if matrix.size else type(given).__name__
        raise SceneError(f"{name} must be a {wanted} matrix of numbers, not {found}")
    return matrix


def _numbers(given: Any) -> Floats:
    """Return an array of the numbers, or an empty one unless they are all finite."""
    try:
        values = np.array(given, float)
    except (TypeError, ValueError, OverflowError):
        return np.empty(0)
    return values if np.isfinite(values).all() else np.empty(0)
