"""Which squares of land lie hidden behind nearer ones, by an occlusion horizon."""

import math

import numpy as np

from ocean.arrays import Bools, Floats, Integers

_SECTORS = 512  # Around the camera.
_RINGS_AN_OCTAVE = 3
_NEAREST_M = 8.0


def are_hidden(centres: Floats, halves: Floats, floors: Floats, tops: Floats) -> Bools:
    """Places and heights are from the camera. Each square's ground is solid up to its floor.

    A square whose floor is −∞ hides nothing. The earth's curve only hides more.
    """
    if not np.isfinite(floors).any():
        return np.zeros(len(centres), bool)
    ranges = np.hypot(*centres.T).clip(1e-6)
    middles = _sectors(np.arctan2(*centres.T) + math.pi)
    horizons = _horizons(middles, ranges, halves, floors)
    radii = math.sqrt(2) * halves
    nearest = np.maximum(ranges - radii, 1e-6)
    rises = np.maximum(tops / nearest, tops / (ranges + radii))
    spreads = _sectors(np.arcsin(np.minimum(radii / ranges, 1)))
    owners, sectors = _spans(np.floor(middles - spreads), np.ceil(middles + spreads))
    rings = np.minimum(np.floor(_rings(nearest)), len(horizons) - 1).astype(int)
    shows = rises[owners] >= horizons[rings[owners], sectors]
    hidden: Bools = np.bincount(owners, shows, len(centres)) == 0
    return hidden


def _horizons(middles: Floats, ranges: Floats, halves: Floats, floors: Floats) -> Floats:
    """(rings, sectors): the tangent below which a ray has met the ground before that ring."""
    sines = np.minimum(halves / ranges, 0.9)
    rises = np.minimum(floors / ranges, floors / (ranges * np.sqrt(1 - sines**2)))
    spreads = _sectors(np.arcsin(sines))
    owners, sectors = _spans(np.ceil(middles - spreads), np.floor(middles + spreads))
    rings = np.floor(_rings(ranges)).astype(int) + 1
    horizons = np.full((rings.max() + 1, _SECTORS), -np.inf)
    np.maximum.at(horizons, (rings[owners], sectors), rises[owners])
    return np.maximum.accumulate(horizons)


def _sectors(angles: Floats) -> Floats:
    return angles * (_SECTORS / math.tau)


def _rings(ranges: Floats) -> Floats:
    rings: Floats = _RINGS_AN_OCTAVE * np.log2(np.maximum(ranges / _NEAREST_M, 1))
    return rings


def _spans(firsts: Floats, ends: Floats) -> tuple[Integers, Integers]:
    """Every sector of every span, and which span that is."""
    counts = np.maximum(ends - firsts, 0).astype(int)
    owners = np.arange(len(counts)).repeat(counts)
    starts = firsts.astype(int) - (np.cumsum(counts) - counts)
    return owners, (np.arange(len(owners)) + starts[owners]) % _SECTORS
