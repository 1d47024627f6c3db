"""How high each part of an island stands at most, so that parts out of sight need no triangles."""

import numpy as np

from ocean.arrays import Floats, Integers

FINEST_LEVEL = 6  # At which a tile is 64 squares wide.


class MaxHeightPyramid:
    """A pyramid of maxima for each island. Level n splits a tile into 2ⁿ squares a side."""

    def __init__(self, heights: Floats) -> None:
        """`heights` has the shape (islands, texels, texels)."""
        finest = _block_maxima(heights, heights.shape[1] >> FINEST_LEVEL)
        # A coarse mesh reads a blurred height, which takes in a little of the squares beside it.
        padded = np.pad(finest, ((0, 0), (1, 1), (1, 1)), mode="edge")
        finest = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (1, 2)).max(axis=(3, 4))
        self._levels = [
            _block_maxima(finest, 2 ** (FINEST_LEVEL - level)) for level in range(FINEST_LEVEL + 1)
        ]

    def over(self, level: int, islands: Integers, squares: Integers) -> Floats:
        """In metres, for squares of shape (N, 2), by their column and row."""
        highest: Floats = self._levels[level][islands, squares[:, 1], squares[:, 0]]
        return highest


def _block_maxima(heights: Floats, width: int) -> Floats:
    blocks = heights.shape[1] // width
    maxima: Floats = heights.reshape(-1, blocks, width, blocks, width).max(axis=(2, 4))
    return maxima
