"""`ElevationGrid`: a coast's heights on a grid, in metres."""

import functools
import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Bools, Floats, Pixels
from ocean.formats.chart import Chart

MOST_CELLS = 4096  # Along a side. A larger grid is reduced.

MOST_TEXT_MB = 1000

_DEAN_SCALE = 0.14  # m^(1/3), for fine sand.

Notify = Callable[[str], None]


@dataclass(frozen=True, eq=False)
class ElevationGrid:
    """A coast's heights and aerial picture. Grids are compared by their content."""

    heights: Floats
    """NaN where a cell is missing."""
    steps: Floats
    """2 × 2: its columns are the (x, z) from one column to the next, and from row to row."""
    picture: Pixels | None = None
    """Over the same cells, with premultiplied alpha."""
    landmarks: Floats | None = None
    """(5, 2): the latitudes and longitudes of its middle, and of the middles of its left, right,
    top and bottom edges. None for a file that does not say where it is."""

    @property
    def middle(self) -> Chart | None:
        """Where on the earth it is."""
        return None if self.landmarks is None else Chart(*self.landmarks[0].tolist())

    @functools.cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and the highest of its heights. Both are NaN if it has none."""
        return float(np.fmin.reduce(self.heights, None)), float(np.fmax.reduce(self.heights, None))

    @functools.cached_property
    def rim_is_missing(self) -> bool:
        """Whether any cell on its edge is."""
        return any(np.isnan(each[[0, -1]]).any() for each in (self.heights, self.heights.T))

    @functools.cached_property
    def digest(self) -> bytes:
        """Differs whenever the content does."""
        digest = hashlib.sha256(repr(self.heights.shape).encode())
        for part in (self.heights, self.steps, self.picture, self.landmarks):
            digest.update(b"" if part is None else np.ascontiguousarray(part).data)
        return digest.digest()

    def made_up_bed(self, is_sea: Bools) -> Floats:
        """The heights of those cells on Dean's beach profile, for land that was surveyed alone."""
        from scipy import ndimage

        offshore = ndimage.distance_transform_edt(is_sea, np.linalg.norm(self.steps, axis=0)[::-1])
        bed: Floats = -_DEAN_SCALE * offshore[is_sea] ** (2 / 3)
        return bed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ElevationGrid) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


def reduced_shape(shape: tuple[int, ...]) -> tuple[int, int]:
    """The rows and columns that a grid is held at."""
    scale = min(MOST_CELLS / max(shape), 1)
    return max(round(shape[0] * scale), 1), max(round(shape[1] * scale), 1)
