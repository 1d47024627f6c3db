"""`Hull`: the hydrostatics of a model, as the columns of water that it displaces."""

import functools
import math

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.height_maps import PlanGrid, lowest

_CELLS = (96, 48)
_ENTRANCE_BEAMS = 0.7  # The length of bow over which its angle is measured.
_LEAST_DRAFT_LENGTHS = 0.002  # A hull that only touches the water floats as a thin raft.


class Hull:
    """From triangles in the object's own frame, where the still water is y = 0."""

    def __init__(self, triangles: Floats) -> None:
        least = _LEAST_DRAFT_LENGTHS * np.ptp(triangles[..., ::2], axis=(0, 1)).max()
        level = max(triangles[..., 1].min() + least, 0.0)
        wetted = triangles[triangles[..., 1].min(axis=1) < level]
        grid = PlanGrid.around(wetted, _CELLS)
        drafts = np.maximum(level - lowest(wetted, grid), 0)
        if not drafts.any():  # It has only upright faces.
            drafts = np.full(_CELLS, level - triangles[..., 1].min())
        self._measure(drafts, grid)

    def stretched(self, across: float, otherwise: float) -> "Hull":
        """Return it with its breadths multiplied by one factor, and all else by another."""
        hull, grid, factors = object.__new__(Hull), self._grid, (across, otherwise)
        stretched = PlanGrid(grid.low * factors, grid.cell * factors, grid.shape)
        hull._measure(otherwise * self.drafts, stretched)
        return hull

    def _measure(self, drafts: Floats, grid: PlanGrid) -> None:
        self._grid, self.drafts = grid, drafts
        """Of each column, by its row along the hull and its place across."""
        self.starboard, z = grid.centres()
        self.ahead = -z
        self.cell_width, self.cell_length = grid.cell.tolist()
        is_wet, cell_area = self.drafts > 0, self.cell_width * self.cell_length

        self.breadths: Floats = is_wet.sum(axis=1) * self.cell_width
        self.sections: Floats = self.drafts.sum(axis=1) * self.cell_width
        """The breadth and the submerged area of each row."""
        self.area = float(is_wet.sum() * cell_area)
        self.volume = float(self.drafts.sum() * cell_area)
        self.length = float(np.ptp(self.ahead[is_wet.any(axis=1)]) + self.cell_length)
        self.beam = float(np.ptp(self.starboard[is_wet.any(axis=0)]) + self.cell_width)
        self.bow = float(self.ahead[is_wet.any(axis=1)].max() + self.cell_length / 2)
        """How far ahead of the origin the waterline begins."""
        self.buoyancy_height = -float(np.sum(self.drafts**2) * cell_area / 2 / self.volume)
        self.flotation = np.array([self.breadths @ self.ahead, is_wet.sum(axis=0) @ self.starboard])
        self.flotation /= (self.breadths.sum(), is_wet.sum())
        """The waterplane's centre, ahead and to starboard."""
        across = is_wet.sum(axis=0) @ (self.starboard - self.flotation[1]) ** 2 * cell_area
        self.metacentre = self.buoyancy_height + float(across) / self.volume
        """The metacentre's height above the waterline, for roll."""
        along = self.breadths @ (self.ahead - self.flotation[0]) ** 2 * self.cell_length
        self.pitch_metacentre = self.buoyancy_height + float(along) / self.volume

    @functools.cached_property
    def outline(self) -> Floats:
        """Eight half-breadths from the stern to the bow."""
        return self._half_breadths(self.bow - (7.5 - np.arange(8)) / 8 * self.length)

    @functools.cached_property
    def bow_form(self) -> tuple[float, ...]:
        """`bow`, the tangent of half the angle of entrance, its draft, `beam` and `length`."""
        reach = min(_ENTRANCE_BEAMS * self.beam, self.length / 2)
        abaft = reach * np.linspace(0.2, 1, 9)
        entrance = float(self._half_breadths(self.bow - abaft) @ abaft / (abaft @ abaft))
        draft = float(self.drafts[self.ahead > self.bow - reach - self.cell_length].max())
        return self.bow, entrance, draft, self.beam, self.length

    def _half_breadths(self, stations: Floats) -> Floats:
        return np.interp(stations, self.ahead[::-1], self.breadths[::-1] / 2)

    @property
    def mean_draft(self) -> float:
        """The displaced volume over the waterplane's area."""
        return self.volume / self.area

    def added_masses(self) -> Floats:
        """The volume of water that heaves with each row.

        It is a half circle on the breadth, times a factor that grows with the section's fullness as
        Lewis's (1929) does near resonance, and less where the hull is short.
        """
        boxes = self.breadths * self.drafts.max(axis=1)
        fullness = np.divide(self.sections, boxes, out=0 * boxes, where=boxes > 0)
        end_loss = 1 / math.hypot(1, self.breadths.max() / self.length)
        half_circles = math.pi / 8 * self.breadths**2 * self.cell_length
        masses: Floats = 0.85 * fullness * end_loss * half_circles
        return masses
