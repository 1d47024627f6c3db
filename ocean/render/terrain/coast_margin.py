"""What lies around a coast's survey on its tile: mainland that goes on, or else the seabed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ocean.arrays import Bools, Floats, smoothstep
from ocean.render.terrain.sources import LandTile

MARGIN_TEXELS = 512
FILE_SHARE = 8 / 9  # Of the tile's width.

_MARGIN = (1 - FILE_SHARE) / 2 * MARGIN_TEXELS
# These are in widths of the tile.
_NARROWEST_MAINLAND = 0.15  # A spit or an islet that the edge cuts would go on as a causeway.
_SHELF = (0.1, 0.22)  # Between these distances from the mainland, its shelf sinks to the seabed.
_GIVING_WAY = 0.06
_INLAND_BLUR = 0.025
_INLAND_M = (3.0, 12.0)  # Between these heights the edge's own ups and downs are smoothed away.


class Margin(NamedTuple):
    """Each is a square of `MARGIN_TEXELS`."""

    sinking: Floats
    """From 0 within the survey and on the mainland, to 1 on the seabed."""
    heights: Floats
    """Those of the survey's nearest edge."""
    remoteness: Floats
    """From 0 within the survey, to 1 where those heights take over."""

    @property
    def is_mainland(self) -> bool:
        """Whether land reaches the tile's rim."""
        return bool(((_rim(self.heights) > 0) & (_rim(self.sinking) < 0.5)).any())


def margin_of(
    heights: Floats, is_inside: Bools, own: LandTile, others: Sequence[LandTile]
) -> Margin:
    """`heights` need only be known where it `is_inside` the survey."""
    is_outside = ~is_inside
    if is_outside.all():  # It is narrower than a texel.
        is_outside[MARGIN_TEXELS // 2, MARGIN_TEXELS // 2] = False
    beyond, nearest = ndimage.distance_transform_edt(is_outside, return_indices=True)
    carried = np.nan_to_num(heights[tuple(nearest)])
    sinking = smoothstep(0, 0.85 * _MARGIN, beyond - 1) ** 2
    if (is_mainland := _mainland(is_outside & (carried > 0))).any():
        away = ndimage.distance_transform_edt(~is_mainland) / MARGIN_TEXELS
        sinking *= np.maximum(smoothstep(*_SHELF, away), _claimed(own, others))
        blurred = ndimage.gaussian_filter(carried, _INLAND_BLUR * MARGIN_TEXELS)
        inland = smoothstep(0, _MARGIN, beyond) * smoothstep(
            *_INLAND_M, np.minimum(carried, blurred)
        )
        carried += inland * (blurred - carried)
    return Margin(sinking, carried, smoothstep(0, 4, beyond - 1))


def _mainland(is_land: Bools) -> Bools:
    """Return the parts of that land which lie along a long stretch of the rim."""
    width = round(_NARROWEST_MAINLAND * MARGIN_TEXELS)
    is_wide = ndimage.minimum_filter1d(_rim(is_land), width, mode="wrap")
    regions, _ = ndimage.label(is_land)
    kept: Bools = np.isin(regions, _rim(regions)[is_wide])
    return kept


def _claimed(own: LandTile, others: Sequence[LandTile]) -> Floats:
    """From 1 on another map's tile to 0 clear of it."""
    line = ((np.arange(MARGIN_TEXELS) + 0.5) / MARGIN_TEXELS - 0.5) * own.span
    claimed = np.zeros((MARGIN_TEXELS, MARGIN_TEXELS))
    for other in others:
        across, down = (
            np.abs(line + np.subtract(own.centre, other.centre)[:, None]) - other.span / 2
        )
        clear = np.maximum.outer(down, across) / (_GIVING_WAY * own.span)
        claimed = np.maximum(claimed, smoothstep(1, 0, clear))
    return claimed


def _rim(square: np.ndarray) -> np.ndarray:
    """Return its outermost texels, once round."""
    return np.concatenate([np.rot90(square, turn)[0, :-1] for turn in range(4)])
