"""Fills the cells that a survey lacks."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ocean.arrays import Bools, Floats
from ocean.formats.terrain.elevation_grid import ElevationGrid


def heights_with_no_gaps(survey: ElevationGrid, sea_level: float) -> tuple[Floats, Bools]:
    """Return the heights over the sea, and which cells lie within the survey, missing or not."""
    heights = survey.heights - np.float32(sea_level)
    is_known = ~np.isnan(heights)
    if survey.rim_is_missing:
        is_known = _with_its_holes(is_known)
    else:
        is_known[:] = True
    if survey.span[0] >= sea_level:
        heights[~is_known] = survey.made_up_bed(~is_known)
        is_known[:] = True
    return filled(heights), is_known


def _with_its_holes(is_known: Bools) -> Bools:
    """Missing cells count as outside the survey only where they make a wide way to its edge."""
    is_wide = ndimage.maximum_filter(ndimage.minimum_filter(~is_known, 3), 3)
    regions, _ = ndimage.label(is_wide)
    at_edge = np.concatenate([regions[[0, -1]].ravel(), regions[:, [0, -1]].ravel()])
    within: Bools = ~(is_wide & np.isin(regions, np.unique(at_edge)))
    return within


def filled(heights: Floats) -> Floats:
    """Each NaN comes from a grid half as fine, itself filled likewise (Gortler et al. 1996)."""
    is_missing = np.isnan(heights)
    if not is_missing.any():
        return heights
    if heights.size == 1:
        return np.zeros_like(heights)
    rows, columns = heights.shape
    result = np.where(is_missing, np.float32(0), heights)
    sums = np.asarray(Image.fromarray(result).reduce(2))
    counts = np.asarray(Image.fromarray((~is_missing).astype(np.float32)).reduce(2))
    coarse = filled(np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0))
    box = (0, 0, columns / 2, rows / 2)
    finer = Image.fromarray(coarse).resize((columns, rows), Image.Resampling.BILINEAR, box)
    np.copyto(result, np.asarray(finer), where=is_missing)
    return result
