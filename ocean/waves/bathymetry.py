"""The seabed around the islands, answered in NumPy. It mirrors `shaders/terrain/ground.glsl`."""

from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats


@dataclass
class Bathymetry:
    """One square map of heights for each island."""

    centres: Floats
    spans: Floats
    heights: Floats
    open_depth: float

    def depths(self, rest: Floats) -> Floats:
        """Of the still sea, at positions of shape (N, 2). They are negative on land."""
        from_middles = (rest[:, None] - self.centres) / self.spans[:, None]
        away = np.abs(from_middles).max(axis=-1)
        islands = away.argmin(axis=1)
        last = self.heights.shape[1] - 1
        places = from_middles[np.arange(len(rest)), islands] * (last + 1) + last / 2
        places = np.clip(places, 0, last - 1e-6)
        (columns, rows), (right, down) = places.astype(int).T, (places % 1).T
        heights = sum(
            self.heights[islands, rows + row, columns + column] * row_share * column_share
            for row, row_share in enumerate((1 - down, down))
            for column, column_share in enumerate((1 - right, right))
        )
        return np.where(away.min(axis=1) < 0.5, -heights, self.open_depth)
