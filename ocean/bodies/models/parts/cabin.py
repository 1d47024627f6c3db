"""`Cabin`: one storey of a deckhouse, with its windows, doors and roof."""

import math
from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder

HOUSE_COAT, WINDOW = (y.WORN, (0.66, 0.65, 0.6)), (y.GLASS, y.TINTED)

_FRAME, _DOOR = (y.MATT, (0.05, 0.05, 0.055)), (y.WORN, (0.4, 0.41, 0.4))
_PROUD_M, _FRAME_M = 0.02, 0.04
_UP = np.array([0.0, 1, 0])

Plan = Sequence[tuple[float, float]]
"""The x and z of the starboard corners, from the front to the back."""


def rounded_plan(half: float, front: float, back: float, nose: float, facets: int = 3) -> Plan:
    """Return a plan with a square back, whose front is rounded over `nose` metres."""
    turns = np.linspace(math.pi / 2 / (2 * facets - 1), math.pi / 2, facets)
    corners = zip(half * np.sin(turns) ** 0.75, front + nose * (1 - np.cos(turns)), strict=True)
    return [*corners, (half, back)]


class Cabin:
    """Making one adds its walls. Its top is drawn in by the `leans`: front, sides and back."""

    def __init__(
        self,
        builder: MeshBuilder,
        plan: Plan,
        levels: tuple[float, float],
        coat: Coat = HOUSE_COAT,
        leans: tuple[float, float, float] = (0.0, 0.0, 0.0),
    ) -> None:
        self._builder, self._coat, self._levels = builder, coat, levels
        starboard = np.array([(x, levels[0], z) for x, z in plan])
        self._foot = np.vstack([starboard, starboard[::-1] * (-1, 1, 1), starboard[:1]])
        self.top = self._drawn_in(self._foot, *leans) + (levels[1] - levels[0]) * _UP
        """The corners of its roof, all the way round."""
        pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in (self._foot, self.top)]
        builder.quads(np.concatenate(pairs, axis=1), coat)

    def roof(self, eaves: float, thickness: float = 0.1, coat: Coat | None = None) -> Floats:
        """Cover it with a slab, and return the starboard edge of that."""
        edge = self._drawn_in(self.top, -eaves, -eaves, -eaves)[: len(self.top) // 2]
        return slab(self._builder, edge, thickness, coat or self._coat, self._coat)

    def windows(self, sill: float, head: float, spacing: float, share: float = 0.8) -> None:
        """Glaze each wall between two heights over the floor. Panes take a `share` of it."""
        frames, panes = [], []
        for wall, length in enumerate(np.linalg.norm(np.diff(self._foot, axis=0), axis=1)):
            count = round(length / spacing) or int(length > spacing / 3)
            for middle in (np.arange(count) + 0.5) / max(count, 1):
                half, rim = share / count / 2, _FRAME_M / length
                outer = (middle - half - rim, middle + half + rim)
                frames.append(self._panel(wall, outer, (sill - _FRAME_M, head + _FRAME_M), 1))
                panes.append(self._panel(wall, (middle - half, middle + half), (sill, head), 2))
        self._builder.quads(np.array(frames), _FRAME)
        self._builder.quads(np.array(panes), WINDOW)

    def doors(self, along: float) -> None:
        """Put one in each side wall, that share of the way aft."""
        side = len(self._foot) // 2 - 2
        half = 0.35 / math.dist(*self._foot[side : side + 2])
        for spread, rise, proud, coat in ((1.15, 0.05, 3, _FRAME), (1, 0, 4, _DOOR)):
            ends = (along - spread * half, along + spread * half)
            door = self._panel(side, ends, (0.25 - rise, 1.95 + rise), proud)
            self._builder.quads(np.array([door, door * (-1, 1, 1)]), coat)

    def stripe(self, low: float, high: float, coat: Coat) -> None:
        """Paint it all the way round, between two heights over the floor."""
        walls = range(len(self._foot) - 1)
        panels = [self._panel(wall, (0, 1), (low, high), 0.6) for wall in walls]
        self._builder.quads(np.array(panels), coat)

    def _panel(
        self, wall: int, ends: tuple[float, float], heights: tuple[float, float], proud: float
    ) -> Floats:
        foot, top = (line[wall : wall + 2] for line in (self._foot, self.top))
        outward = np.cross(top[0] - foot[0], foot[1] - foot[0])
        outward *= proud * _PROUD_M / np.linalg.norm(outward)
        shares = np.divide(heights, self._levels[1] - self._levels[0])
        rows = foot + shares[:, None, None] * (top - foot)
        corners: Floats = rows[:, :1] + np.array(ends)[:, None] * (rows[:, 1:] - rows[:, :1])
        return corners.reshape(4, 3) + outward

    def _drawn_in(self, corners: Floats, front: float, sides: float, back: float) -> Floats:
        x, heights, z = corners.T
        ends = (z.min(), z.max())
        z = np.interp(z, ends, (ends[0] + front, ends[1] - back))
        return np.column_stack([x * (1 - sides / x.max()), heights, z])


def slab(builder: MeshBuilder, edge: Floats, thickness: float, top: Coat, rim: Coat) -> Floats:
    """Add a deck that stands on a starboard edge and its mirror image. Return its upper edge."""
    upper: Floats = edge + thickness * _UP
    for line, coat in ((edge, rim), (upper, top)):
        sides = np.stack([line, line * (-1, 1, 1)], axis=1)
        builder.quads(np.concatenate([sides[:-1], sides[1:]], axis=1), coat)
    rounds = [np.vstack([line, line[::-1] * (-1, 1, 1), line[:1]]) for line in (edge, upper)]
    pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in rounds]
    builder.quads(np.concatenate(pairs, axis=1), rim)
    return upper
