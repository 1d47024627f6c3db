"""`Lines`: the form of a displacement hull, with its plating, its deck and the marks on it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder
from ocean.bodies.models.parts.lettering import lettering
from ocean.formats.meshes.model import Material

STATIONS = (1 - np.cos(np.linspace(0, np.pi, 65))) / 2
"""Shares of the length, from the transom to the stem."""
ANTIFOULING, MARKS = (y.WORN, (0.2, 0.035, 0.025)), (y.WORN, (0.62, 0.62, 0.58))

_BOTTOM_DRAFTS = np.array([9, 8.6, 7.8, 6.4, 4.5, 2.5, 1, 0]) / -9
_PROUD_LENGTHS = 0.08 / 180  # Paint stands this far off the plating, so that it is not lost in it.
_RAKE_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class Lines:
    """The hull is finer below at both ends, and flares at the bow. Lengths are in metres."""

    length: float
    beam: float
    draft: float
    sheer: Floats
    """The height of the bulwark's top at each of the `STATIONS`."""
    bulwark: float
    rake: float
    """How far the stem's head overhangs its foot."""
    entrance: tuple[float, float] = (0.34, 0.15)
    """The share of the length that the bow takes at the keel, and how much less at the sheer."""
    run: tuple[float, float] = (0.22, 0.42)
    """The share that the stern takes, and the share of the depth at which the transom begins."""
    bilge: tuple[float, float] = (6.0, 0.2)
    """The depth over the bilge's height, and the share of the beam that it rounds off."""

    def plate(
        self, builder: MeshBuilder, boot_top: float, deck: Coat, paint: Material = y.WORN_PAINT
    ) -> None:
        """Add the plating and the deck. Antifouling reaches up to `boot_top`."""
        wetted = [self.line(height) for height in (*self.draft * _BOTTOM_DRAFTS, boot_top)]
        rises = np.outer(np.linspace(0, 1, 6), self.sheer - boot_top)
        sides = [self.line(boot_top + rise) for rise in rises]
        builder.sheet([wetted[0] * (0, 1, 1), wetted[0]], ANTIFOULING, both_sides=True)
        for lines, coat in ((wetted, ANTIFOULING), (sides, (paint, y.PLAIN))):
            builder.sheet(lines, coat, both_sides=True)
            stern = np.array(lines)[:, 0]
            builder.sheet([stern, stern * (0, 1, 1)], coat, both_sides=True)
        builder.sheet([self.deck_edge, self.deck_edge * (0, 1, 1)], deck, both_sides=True)

    def band(self, builder: MeshBuilder, low: ArrayLike, high: ArrayLike, coat: Coat) -> None:
        """Paint a stripe between two heights."""
        proud = np.array([_PROUD_LENGTHS * self.length / 2, 0, 0])
        lines = [self.line(np.asarray(height)) + proud for height in (low, high)]
        builder.sheet(lines, coat, both_sides=True)

    def line_bulwark(self, builder: MeshBuilder, coat: Coat, stay_spacing: int = 3) -> None:
        """Give the bulwark an inner face, a cap and stays."""
        inboard = np.array([1 - 0.3 / self.beam, 1, 1 - 0.3 / self.length])
        top, foot = self.line(self.sheer), self.deck_edge
        builder.sheet([top * inboard, foot * inboard], coat, both_sides=True)
        builder.tube(top * (1 + inboard) / 2, 0.1, coat, 6, both_sides=True)
        for head, heel in zip(top[8:-8:stay_spacing], foot[8:-8:stay_spacing], strict=True):
            builder.tube([head * inboard, heel - (0.45, 0, 0)], 0.04, coat, 4, both_sides=True)

    def mark(
        self,
        builder: MeshBuilder,
        text: str,
        foot: float,
        middle: float,
        size: float,
        coat: Coat = MARKS,
    ) -> None:
        """Paint letters of that height on both sides."""
        right, up = np.moveaxis(size * lettering(text), -1, 0)
        for side in (-1, 1):
            corners = self.on_the_side(foot + up, middle - side * right)
            corners[..., 0] += _PROUD_LENGTHS * max(self.length, 50)
            builder.quads(corners * (side, 1, 1), coat)

    def mark_drafts(self, builder: MeshBuilder, stations: tuple[float, ...]) -> None:
        """Paint draft marks over the waterline, in metres and decimetres."""
        for decimetres in 10 * round(self.draft) + np.arange(2, 32, 2):
            text = str(decimetres % 10) if decimetres % 10 else f"{decimetres // 10}M"
            for z in stations:
                self.mark(builder, text, decimetres / 10 - self.draft, z, 0.13)

    @property
    def deck_edge(self) -> Floats:
        """On the starboard side, from the stern to the bow."""
        return self.line(self.sheer - self.bulwark)

    def deck_at(self, z: float) -> float:
        """Return the deck's height."""
        edge = self.deck_edge[::-1]
        return float(np.interp(z, edge[:, 2], edge[:, 1]))

    def on_the_side(self, heights: ArrayLike, z: ArrayLike) -> Floats:
        """Return the points of the starboard plating at those heights and stations."""
        heights, z = np.broadcast_arrays(heights, z)
        stations = 0.5 - z / self.length
        for _ in range(_RAKE_ROUNDS):
            stations = stations + (self._plating(stations, heights)[..., 2] - z) / self.length
        return self._plating(stations, heights)

    def line(self, height: Floats | float) -> Floats:
        """Return the starboard plating at each of the `STATIONS`."""
        return self._plating(STATIONS, height)

    def _plating(self, s: Floats, height: Floats | float) -> Floats:
        depth = self.sheer[len(self.sheer) // 2] + self.draft
        up = (height + self.draft + 0 * s) / depth
        flare = self.entrance[1] * np.minimum(up, 1.25) ** 2
        entrance = np.clip((1 - s) / (self.entrance[0] - flare), 0, 1)
        run = np.clip((s + 0.3 * (up - self.run[1])) / self.run[0], 0, 1)
        turn = np.sqrt(1 - np.clip(1 - self.bilge[0] * up, 0, 1) ** 2)
        half = self.beam / 2 * (1 - (1 - entrance) ** 2) ** 0.8 * (1 - (1 - run) ** 2.5)
        half *= 1 - self.bilge[1] * (1 - turn)
        raked = self.rake * s**8 * (1 - np.clip((up - 0.55) / 0.7, 0, 1) ** 1.3)
        return np.stack([half, height + 0 * s, self.length * (0.5 - s) + raked], axis=-1)
