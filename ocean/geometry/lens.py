"""OpenCV's lens (Brown and Conrady), between tangents: right and down at a depth of 1."""

import functools

import numpy as np

from ocean.arrays import Floats

Coefficients = tuple[float, ...]
"""k1, k2, p1, p2 and k3, and perhaps the divisor's k4, k5 and k6."""

_RADII = np.tan(np.radians(np.linspace(0, 85, 4096)))
_MOST_STEPS = 12
_SETTLED = 1e-7


def distorted(lens: Coefficients, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Where rays land. Beyond the radius at which the model folds, they keep on outward."""
    beyond = np.maximum(np.hypot(x, y) / _unfolded(lens)[0][-1], 1)
    (bent_x, bent_y), _ = _model(lens, x / beyond, y / beyond)
    return bent_x * beyond, bent_y * beyond


def undistorted(lens: Coefficients, bent_x: Floats, bent_y: Floats) -> tuple[Floats, Floats] | None:
    """The rays that land there, by Newton's method. None where the lens folds over."""
    (radii, bent_radii), landing = _unfolded(lens), np.hypot(bent_x, bent_y) + 1e-12
    scale = np.interp(landing, bent_radii, radii) / landing
    x, y = bent_x * scale, bent_y * scale
    for _ in range(_MOST_STEPS):
        (found_x, found_y), (xx, xy, yy) = _model(lens, x, y)
        miss_x, miss_y, area = found_x - bent_x, found_y - bent_y, xx * yy - xy**2
        if area.min() <= 0 or np.hypot(x, y).max() > radii[-1] * (1 + _SETTLED):
            break
        if max(np.abs(miss_x).max(), np.abs(miss_y).max()) < _SETTLED:
            return x, y
        x, y = x - (yy * miss_x - xy * miss_y) / area, y - (xx * miss_y - xy * miss_x) / area
    return None


@functools.lru_cache(maxsize=8)
def _unfolded(lens: Coefficients) -> tuple[Floats, Floats]:
    """Radii before and after the lens, as far out as both rise."""
    with np.errstate(divide="ignore", invalid="ignore"):
        bent = _RADII * _radial(lens, _RADII**2)[0]
    count = max(int(np.argmax(~(np.diff(bent, append=-np.inf) > 0))) + 1, 2)
    return _RADII[:count], bent[:count]


def _radial(lens: Coefficients, square: Floats) -> tuple[Floats, Floats]:
    """The factor on a radius, and twice its derivative by the radius's square."""

    def cubic(first: float, second: float, third: float) -> tuple[Floats, Floats]:
        value = 1 + square * (first + square * (second + square * third))
        return value, 2 * first + square * (4 * second + 6 * third * square)

    scale, growth = cubic(lens[0], lens[1], lens[4])
    if not any(lens[5:]):
        return scale, growth
    divisor, its_growth = cubic(*lens[5:])
    return scale / divisor, (growth - scale / divisor * its_growth) / divisor


def _model(lens: Coefficients, x: Floats, y: Floats) -> tuple[tuple[Floats, ...], ...]:
    """Where they land, and the symmetric Jacobian of that as xx, xy and yy."""
    (p1, p2), square = lens[2:4], x * x + y * y
    scale, growth = _radial(lens, square)
    scale = scale + 2 * (p2 * x + p1 * y)
    xx, yy = scale + x * (growth * x + 4 * p2), scale + y * (growth * y + 4 * p1)
    xy = growth * x * y + 2 * (p1 * x + p2 * y)
    return (x * scale + p2 * square, y * scale + p1 * square), (xx, xy, yy)
