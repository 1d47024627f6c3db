"""The ground under the sea, answered in NumPy. It mirrors `shaders/terrain/ground.glsl`."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Integers, smoothstep

# Beyond its tile a mainland's shore swings about. Rows: the lengths of three bends, and their
# widths, in tiles.
MEANDERS = np.array([[0.37, 1.13, 4.3], [0.022, -0.085, 0.33]])
GIVING_WAY = 0.08  # Of remoteness. Within this of another tile's ground, a hinterland sinks.

_AROUND = np.stack(np.meshgrid(*2 * [np.linspace(-1, 1, 9)]), axis=-1).reshape(-1, 2)


class GroundPlaces(NamedTuple):
    """Where to read the tiles' maps for some positions."""

    tiles: Integers
    places: Floats
    """(N, 2), from −0.5 to 0.5 across the tile. Beyond that, its rim is read."""
    shares: Floats
    """How far what is read there holds. The rest is open sea."""
    beyond: Floats
    """How far from the tile, in metres."""


@dataclass(frozen=True, eq=False)
class Bathymetry:
    """One square map of heights for each tile of land. A place belongs to the nearest tile."""

    centres: Floats
    spans: Floats
    heights: Floats
    open_depth: float
    mainland_count: int = 0
    """The first so many tiles go on from their rims to the horizon."""

    def depths(self, rest: Floats) -> Floats:
        """Of the still sea, at positions of shape (N, 2). They are negative on land."""
        found = self.locate(rest)
        depths: Floats = found.shares * (-self.read(self.heights, found) - self.open_depth)
        return depths + self.open_depth

    def least_depth(self, place: Floats, reach: float) -> float:
        """No water that is within `reach` metres of a place, along x and z, is shallower."""
        least, side = self.open_depth, self.heights.shape[1]
        for centre, span, heights in zip(self.centres, self.spans, self.heights, strict=True):
            middle, half = ((place - centre) / span + 0.5) * side, reach / span * side + 1
            (left, top), (right, bottom) = np.clip([middle - half, middle + half + 1], 0, side)
            near = heights[int(top) : int(bottom), int(left) : int(right)]
            least = min(least, -float(near.max(initial=-np.inf)))
        if self.mainland_count and least > 0:
            least = min(least, float(self.depths(place + reach * _AROUND).min()))
        return least

    def locate(self, rest: Floats) -> GroundPlaces:
        """For positions of shape (N, 2)."""
        places = (rest[:, None] - self.centres) / self.spans[:, None]
        beyond = np.maximum(np.abs(places) - 0.5, 0)
        gaps = np.linalg.norm(beyond, axis=-1)
        remoteness = np.minimum(np.abs(places).max(axis=-1), 0.5) + gaps
        own = np.arange(len(rest)), (tiles := remoteness.argmin(axis=1))
        least, remoteness[own] = remoteness[own], np.inf
        yielding = smoothstep(0, GIVING_WAY, np.minimum(remoteness.min(axis=1) - least, 1))
        shares = np.where(gaps[own] > 0, yielding * (tiles < self.mainland_count), 1)
        bends = smoothstep(1, 0, np.abs(2 * (beyond[own][..., None] / MEANDERS[0] % 1) - 1))
        swung = places[own] + (bends @ MEANDERS[1])[:, ::-1]
        return GroundPlaces(tiles, swung, shares, gaps[own] * self.spans[tiles])

    def read(self, maps: Floats, found: GroundPlaces) -> Floats:
        """(N, ...) from maps of shape (tiles, rows, columns, ...), filtered linearly."""
        last = maps.shape[1] - 1
        places = np.clip(found.places * (last + 1) + last / 2, 0, last - 1e-6)
        (columns, rows), (right, down) = places.astype(int).T, (places % 1).T
        corners = [
            maps[found.tiles, rows + row, columns + column].T * (row_share * column_share)
            for row, row_share in enumerate((1 - down, down))
            for column, column_share in enumerate((1 - right, right))
        ]
        values: Floats = np.sum(corners, axis=0).T
        return values
