"""Tabulates the slopes that texture filtering removes, which shading puts back as roughness."""

import math
from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats
from ocean.waves.cascades import Cascade

_FINEST_OCTAVE, _COARSEST_OCTAVE = -12, 12  # Spacings from a quarter of a millimetre to 4 km.
LOST_SLOPE_COLUMNS = 97
_OCTAVES = np.linspace(_FINEST_OCTAVE, _COARSEST_OCTAVE, LOST_SLOPE_COLUMNS)
_OCTAVE_STEP = (_COARSEST_OCTAVE - _FINEST_OCTAVE) / (LOST_SLOPE_COLUMNS - 1)
# A box mip level that is read linearly blurs like a Gaussian with this deviation, in texels.
_BLUR_TEXELS = 0.5
# By log2 of the longest wave of a cascade in metres. Chop is what is from 0.5 to 10 m long.
_CHOP_OCTAVES, _CHOP_WEIGHTS = (-1.5, 1.5, 3.5, 5.5), (0.1, 1, 1, 0)
_CHOP_SHARE, _MOST_CHOP_BOOST = 0.55, 1.6

TABLE_MAPPING = np.array([1, _OCTAVE_STEP / 2 - _FINEST_OCTAVE]) / _OCTAVE_STEP / LOST_SLOPE_COLUMNS
"""The scale and offset from log2 of a spacing in metres to the table's texture coordinate."""


def packed(covariance: Floats) -> tuple[float, float, float]:
    """A symmetric 2 × 2 matrix as the shaders store it."""
    (xx, xz), (_, zz) = covariance.tolist()
    return xx, zz, xz


def shortness(cascade: Cascade) -> float:
    """From 0 to 1: how far its waves count as chop."""
    return float(np.interp(math.log2(cascade.tile.longest_wave), _CHOP_OCTAVES, _CHOP_WEIGHTS))


def lost_slope_table(cascades: Sequence[Cascade]) -> Floats:
    """By the samples' spacing: the lost covariance as (xx, zz, xz), and the chop's kept part."""
    blur = math.tau * _BLUR_TEXELS * 2.0 ** (_OCTAVES[:, None] - _OCTAVES)
    kept, table = np.exp(-(blur**2)), np.zeros((LOST_SLOPE_COLUMNS, 4), np.float32)
    for cascade in cascades:
        by_wavelength = _covariance_by_wavelength(cascade)
        table[:, :3] += (1 - kept) @ by_wavelength
        table[:, 3] += shortness(cascade) * kept @ by_wavelength[:, :2].sum(axis=1)
    return table


def chop_boost(table: Floats, fine_variance: float) -> float:
    """The share by which light raises the chop's variance, at the cost of the finest ripples'."""
    return min(_CHOP_SHARE * fine_variance / (float(table[0, 3]) + 1e-12), _MOST_CHOP_BOOST)


def kept_share_line(table: Floats) -> tuple[float, float]:
    """The scale and offset from log2 of a spacing to the share of the slopes that it keeps.

    Each octave of waves holds about as much slope, so a line through the first ones is enough.
    """
    lost = table[:, 0] + table[:, 1]
    shares = np.array([0.35, 0.05])
    finer, coarser = np.interp((1 - shares) * lost[-1], lost, _OCTAVES)
    scale = (shares[1] - shares[0]) / max(coarser - finer, _OCTAVE_STEP)
    return scale, shares[0] - scale * finer


def _covariance_by_wavelength(cascade: Cascade) -> Floats:
    """(columns, 3): the slope covariance of the waves whose length is nearest each column's."""
    present = cascade.variances > 0
    along_x, along_z = cascade.tile.wavevectors[present].T
    octaves = np.log2(math.tau / cascade.tile.wavenumbers[present])
    columns = np.clip(
        np.round((octaves - _FINEST_OCTAVE) / _OCTAVE_STEP), 0, LOST_SLOPE_COLUMNS - 1
    )
    sums = [
        np.bincount(columns.astype(int), cascade.variances[present] * product, LOST_SLOPE_COLUMNS)
        for product in (along_x**2, along_z**2, along_x * along_z)
    ]
    return np.stack(sums, axis=-1)
