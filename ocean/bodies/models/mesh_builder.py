"""`MeshBuilder`: builds a model from smooth sheets, tubes and blocks."""

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.bodies.models.variety import Variety
from ocean.bodies.shape import Design
from ocean.formats.meshes.model import Material, Model, Primitive, merged, transformed

PAINT = Material(roughness=0.22, takes_paint=True)
GLOSS = Material(roughness=0.25)
MATT = Material(roughness=0.7)
GLASS = Material(roughness=0.06)
METAL = Material(roughness=0.3, metallic=1.0)
CLOTH = Material(roughness=0.9, is_cloth=True)
WORN = Material(roughness=0.45, weathering=0.7)
WORN_PAINT = Material(roughness=0.4, weathering=1.0, takes_paint=True)

WHITE, BLACK, STEEL = (0.8, 0.8, 0.77), (0.015, 0.015, 0.017), (0.7, 0.71, 0.72)
TINTED, PLAIN = (0.008, 0.014, 0.02), (1.0, 1.0, 1.0)
_RAIL_M, _STANCHION_SPACING_M, _UP = 1.1, 2.4, np.array([0, 1, 0])
_PROPORTIONS = 0.06  # A variant is up to this much wider or taller.
_WEAR = 0.6  # The same for its weathering.
_CUBE = np.array(list(itertools.product((False, True), repeat=3))).reshape(2, 2, 2, 3)
_BLOCK_FACES = np.reshape([*_CUBE, _CUBE[:, 1], _CUBE[:, :, 0], _CUBE[:, :, 1]], (-1, 4, 3))

Coat = tuple[Material, ArrayLike]
"""A material, and the colour under it. A sheet may have one for each of its points."""


@dataclass(frozen=True)
class Vessel:
    """A built-in model with its usual keys."""

    design: Design
    paint: tuple[float, ...]
    paints: Sequence[tuple[float, ...]]
    """All that it comes in."""
    has_sails: bool = False

    def scaled_to(self, length: float | None) -> Design:
        """With its draft and its centre of gravity in proportion."""
        design = self.design
        scale = length / design.model.extents[2] if length else 1.0
        draft, gravity = design.draft or 0, design.center_of_gravity or 0
        return replace(
            design, length=length, draft=scale * draft, center_of_gravity=scale * gravity
        )

    def mirrored(self) -> "Vessel":
        """With port and starboard changed over."""
        model, mirror = self.design.model, np.diag([-1.0, 1, 1, 1])
        parts = tuple(transformed(part, mirror) for part in model.parts)
        return replace(
            self, design=replace(self.design, model=Model(f"{model.digest}, mirrored", parts))
        )


class MeshBuilder:
    """Faces are two-sided, so nothing here minds which way round a sheet runs."""

    def __init__(self, variety: Variety | None = None) -> None:
        self.variety = variety or Variety()
        self._parts: list[Primitive] = []

    def build(
        self,
        name: str,
        paints: tuple[tuple[float, ...], ...],
        gravity: float,
        has_sails: bool = False,
    ) -> Vessel:
        """Return the model. The waterline is y = 0, and the centre of gravity is at `gravity`."""
        variety, parts = self.variety, merged(self._parts)
        if variety.variant:
            wider, taller, wear = (variety.about(1, x) for x in (_PROPORTIONS, _PROPORTIONS, _WEAR))
            stretch = np.diag([wider, taller, 1, 1])
            parts = [_worn(transformed(part, stretch), wear) for part in parts]
        model = Model(f"{name} {variety.variant, variety.length, has_sails}", tuple(parts))
        draft = -float(model.triangles()[..., 1].min())
        design = Design(model, draft=draft, center_of_gravity=gravity)
        return Vessel(design, variety.pick(paints), paints, has_sails)

    @contextlib.contextmanager
    def at(
        self,
        place: ArrayLike,
        scale: ArrayLike = 1.0,
        both_sides: bool = False,
        turn: float = 0.0,
    ) -> Iterator[None]:
        """Scale what is added within, turn it by degrees to starboard, and move it to a place."""
        first = len(self._parts)
        yield
        cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        matrix = np.eye(4)
        matrix[:3, :3] = np.multiply([(cosine, 0, -sine), (0, 1, 0), (sine, 0, cosine)], scale)
        matrix[:3, 3] = place
        copies = np.array([matrix, np.diag([-1, 1, 1, 1]) @ matrix][: 1 + both_sides])
        self._parts[first:] = [transformed(part, copies) for part in merged(self._parts[first:])]

    def sheet(self, points: ArrayLike, coat: Coat, both_sides: bool = False) -> None:
        """A smooth surface through (rows, columns, 3), and with `both_sides` its mirror image."""
        grid = np.asarray(points, float)
        normals = np.cross(_slopes(grid), _slopes(grid.swapaxes(0, 1)).swapaxes(0, 1))
        normals /= np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-12)
        rows, columns, _ = grid.shape
        corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        faces = (corners + np.array([0, columns, columns + 1, 0, columns + 1, 1])).reshape(-1, 3)
        colours = np.ones((rows, columns, 4))
        colours[..., :3] = coat[1]
        flat = (grid.reshape(-1, 3), normals.reshape(-1, 3), np.zeros((rows * columns, 2)))
        self._parts.append(Primitive(*flat, colours.reshape(-1, 4), faces, coat[0]))
        if both_sides:
            self.sheet(grid * (-1, 1, 1), coat)

    def tube(
        self,
        path: Any,
        radius: ArrayLike,
        coat: Coat,
        sides: int = 8,
        both_sides: bool = False,
    ) -> None:
        """Along a line of points, with one radius or one for each."""
        line = np.asarray(path, float)
        along = _slopes(line)
        along /= np.linalg.norm(along, axis=1, keepdims=True)
        aside = np.eye(3)[np.abs(along).max(axis=0).argmin()]  # It never runs along this.
        first = np.cross(along, aside)
        first /= np.linalg.norm(first, axis=1, keepdims=True)
        turns = np.linspace(0, math.tau, sides + 1)[:, None, None]
        rings = np.cos(turns) * first + np.sin(turns) * np.cross(along, first)
        self.sheet(line + rings * np.reshape(radius, (-1, 1)), coat, both_sides)

    def lathe(
        self, outline: ArrayLike, coat: Coat, centre: ArrayLike = (0, 0, 0), sides: int = 20
    ) -> None:
        """An outline of (radius, height), turned about the upright through a centre."""
        (radii, heights), turns = (
            np.transpose(outline),
            np.linspace(0, math.tau, sides + 1)[:, None],
        )
        points = np.stack([radii * np.cos(turns), heights + 0 * turns, radii * np.sin(turns)], -1)
        self.sheet(points + np.asarray(centre), coat)

    def blob(
        self, centre: ArrayLike, halves: ArrayLike, coat: Coat, roundness: float = 1.0
    ) -> None:
        """An ellipsoid, or with less `roundness` a box with soft edges."""
        up, around = np.meshgrid(np.linspace(-1, 1, 13) * math.pi / 2, np.linspace(0, math.tau, 21))
        unit = np.stack([np.cos(up) * np.cos(around), np.sin(up), np.cos(up) * np.sin(around)], -1)
        unit /= np.linalg.norm(unit, 2 / roundness, axis=-1, keepdims=True)
        self.sheet(np.asarray(centre) + unit * np.asarray(halves), coat)

    def block(self, low: ArrayLike, high: ArrayLike, coat: Coat) -> None:
        """A box between two corners, with no bottom."""
        self.quads(np.where(_BLOCK_FACES, high, low), coat)

    def quads(self, corners: Floats, coat: Coat) -> None:
        """Flat faces, of shape (N, 4, 3). Each one's corners are in two rows of two."""
        count, colours = len(corners), np.ones((4 * len(corners), 4))
        colours[:, :3] = coat[1]
        faces = (4 * np.arange(count)[:, None] + (0, 2, 3, 0, 3, 1)).reshape(-1, 3)
        flat = np.zeros((4 * count, 3)), np.zeros((4 * count, 2))
        self._parts.append(Primitive(corners.reshape(-1, 3), *flat, colours, faces, coat[0]))

    def railing(
        self, corners: Any, coat: Coat, both_sides: bool = False, height: float = _RAIL_M
    ) -> None:
        """Two rails on stanchions, along a line on the deck."""
        for start, end in itertools.pairwise(np.asarray(corners, float)):
            for level in (height / 2, height):
                self.tube(np.array([start, end]) + level * _UP, 0.03, coat, 4, both_sides)
            count = math.ceil(np.linalg.norm(end - start) / _STANCHION_SPACING_M)
            for foot in np.linspace(start, end, count, endpoint=False):
                self.tube([foot, foot + height * _UP], 0.035, coat, 4, both_sides)


def _worn(part: Primitive, times: float) -> Primitive:
    weathering = min(part.material.weathering * times, 1)
    return replace(part, material=replace(part.material, weathering=weathering))


def curve(along: Floats, *values: float) -> Floats:
    """A Bézier curve with those control values, for `along` from 0 to 1."""
    last = len(values) - 1
    weights = [math.comb(last, i) * along**i * (1 - along) ** (last - i) for i in range(last + 1)]
    blended: Floats = np.array(values) @ np.array(weights)
    return blended


def between(first: Floats, second: Floats, *shares: float) -> Floats:
    """Lines of points that lie those shares of the way from one line to another."""
    return np.array([first + share * (second - first) for share in shares])


def _slopes(points: Floats) -> Floats:
    """Along the first axis, and smooth across the seam of a loop."""
    slopes: Floats = np.gradient(points, axis=0)
    if len(points) > 3 and np.allclose(points[0], points[-1]):
        slopes[0] = slopes[-1] = (points[1] - points[-2]) / 2
    return slopes
