"""Random patterns that repeat at their edges, for textures. They are the same in every scene."""

import functools
import itertools
import zlib
from collections.abc import Iterator, Sequence
from statistics import NormalDist

import numpy as np

from ocean.arrays import Floats

_QUANTILES = np.linspace(0.0005, 0.9995, 129)


def as_texels(channels: Sequence[Floats] | Floats) -> Floats:
    """Four square patterns, as a texture holds them."""
    return np.stack(list(channels), axis=-1, dtype=np.float16)


@functools.lru_cache(maxsize=4)
def seeded_place(seed: int) -> Floats:
    """Which part of a pattern lies at the world's origin in a scene with that seed, in tiles."""
    across, down = divmod(zlib.crc32(seed.to_bytes(4, "little"), 1), 2**16)
    return np.array([across / 2**10, down / 2**10])


def cycles_per_side(side: int) -> list[Floats]:
    """The frequencies of a real pattern's modes, along its rows and across them."""
    return list(np.meshgrid(np.fft.rfftfreq(side) * side, np.fft.fftfreq(side) * side))


def power_law(cycles: Floats, band: tuple[float, float], fall_off: float) -> Floats:
    """Amplitudes that go as the frequency to the power `-fall_off`, within a band of cycles."""
    amplitudes: Floats = np.maximum(cycles, 1) ** -fall_off * np.exp(-((cycles / band[1]) ** 2))
    amplitudes[cycles < band[0]] = 0
    return amplitudes


def fractal(
    side: int, band: tuple[float, float], fall_off: float, seed: int, stretch: float = 1.0
) -> Floats:
    """Standard normal noise with a `power_law` spectrum. `stretch` draws it out along the rows."""
    along, across = cycles_per_side(side)
    cycles = np.hypot(stretch * along, across).astype(np.float32)
    amplitudes = power_law(cycles, band, fall_off)
    parts = np.random.Generator(np.random.PCG64(seed)).random((2, *cycles.shape), np.float32)
    modes = amplitudes * (parts[0] - 0.5) + 1j * amplitudes * (parts[1] - 0.5)
    return standardised(np.fft.irfft2(modes))


def worley(side: int, count: int, seed: int) -> tuple[Floats, Floats]:
    """The distances to the nearest two of `count` × `count` scattered points (Worley 1996).

    They are in cells, and equal on the lines between cells.
    """
    first, second = np.full((2, 1), np.inf, np.float32)
    for _, squared in _nearby_points(side, count, seed):
        second = np.minimum(second, np.maximum(first, squared))
        first = np.minimum(first, squared)
    return _by_rows(np.sqrt(first)), _by_rows(np.sqrt(second))


def mosaic(side: int, values: Floats, seed: int) -> Floats:
    """Fills each cell of the `worley` pattern with that seed with one of a square of values."""
    least, filled = np.full((2, 1), np.inf, np.float32)
    for shift, squared in _nearby_points(side, len(values), seed):
        filled = np.where(squared < least, np.roll(values, shift, (0, 1)), filled)
        least = np.minimum(least, squared)
    return _by_rows(filled)


def _nearby_points(side: int, count: int, seed: int) -> Iterator[tuple[tuple[int, int], Floats]]:
    """For each of the nine nearest squares, the roll that fetches it and its point's distance².

    Those are indexed by the place within a square first, which gives NumPy long rows to work on.
    """
    points = np.random.Generator(np.random.PCG64(seed)).random((2, count, count), np.float32)
    width = side // count
    within = (np.arange(width, dtype=np.float32) + 0.5) / width
    for down, right in itertools.product((-1, 0, 1), repeat=2):
        x, y = np.roll(points, (-down, -right), (1, 2))
        across, along = (y + down - within[:, None, None]), (x + right - within[:, None, None])
        yield (-down, -right), (across**2)[:, None] + along**2


def _by_rows(by_place_within: Floats) -> Floats:
    width, _, count, _ = by_place_within.shape
    return by_place_within.transpose(2, 0, 3, 1).reshape(count * width, -1)


def domain_warp(pattern: Floats, along: Floats, across: Floats) -> Floats:
    """The pattern, read that many texels away from each texel."""
    side = len(pattern)
    rows = (np.arange(side)[:, None] + np.rint(across).astype(int)) % side
    columns = (np.arange(side) + np.rint(along).astype(int)) % side
    taken: Floats = pattern.take(rows * side + columns)
    return taken


def standardised(pattern: Floats) -> Floats:
    """With a mean of 0 and a deviation of 1."""
    scaled: Floats = (pattern - pattern.mean()) / pattern.std()
    return scaled


def to_normal_distribution(pattern: Floats) -> Floats:
    """Return a pattern with its values spread as a standard normal distribution."""
    normal = [NormalDist().inv_cdf(share) for share in _QUANTILES]
    return np.interp(pattern, np.quantile(pattern[::3, ::3], _QUANTILES), normal)
