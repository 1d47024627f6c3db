"""`Shape`: a model in an object's own frame, with its hull and its mass."""

import functools
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.height_maps import PlanGrid, highest, lowest, pool_levels
from ocean.bodies.hull import Hull
from ocean.bodies.response import Response
from ocean.formats.meshes.model import Model
from ocean.progress import slow

_CELLS = (128, 64)
_RAY_COUNT = 16
_MOST_ESCAPING_RAYS = 1  # Real meshes have gaps. Between a catamaran's hulls, two escape.
_BEARINGS = 2 * np.pi * (np.arange(_RAY_COUNT) + 1e-3) / _RAY_COUNT
_RAYS = np.exp(1j * _BEARINGS)[:, None]

_PITCH_GYRADIUS_LENGTHS, _ROLL_GYRADIUS_BEAMS = 0.25, 0.35
_USUAL_GM_BEAMS = 0.1  # The least metacentric height that is chosen, or that an unstable hull gets.
_DRAFT_BEAMS, _DRAFT_LENGTHS = 0.3, 0.085  # A guess is no deeper than either.
_WATERPLANE_SHARE = 0.55  # A guess wets this much of the model's outline from below.
_APPENDAGE_SHARE = 0.1  # Of that outline: the most that a keel, its bulb and a rudder cover.
_LEAST_KEEL_DRAFTS = 0.3
_ROUNDING_SHARE = 1e-3  # Of its height. A model that stands on y = 0 may dip this far under it.
_WIDENINGS = (0.7, 1.4)  # Any more, and round things would show as oval.
_WATER_MASK_CELLS = (128, 64)
_HIGHEST_GUNWALE_BEAMS, _DRY_DECK_BEAMS = 0.6, 0.2

_log = logging.getLogger("ocean")


class Interior:
    """A mesh need not be closed, so inside means over the wetted bottom and walled all round."""

    def __init__(self, triangles: Floats) -> None:
        """`triangles` are in the object's own frame, where the still water is y = 0."""
        self._triangles = triangles.astype(np.float32)
        self._lows, self._highs = triangles[..., 1].min(axis=1), triangles[..., 1].max(axis=1)
        self._grid = PlanGrid.around(triangles, _CELLS)
        self._bottoms = lowest(triangles, self._grid)

    def holds(self, point: Floats) -> bool:
        """Whether a point in the object's own frame is inside."""
        cell = ((point[::2] - self._grid.low) / self._grid.cell).astype(int)
        column, row = np.clip(cell, 0, np.array(_CELLS[::-1]) - 1)
        if self._bottoms[row, column] >= min(point[1], 0):
            return False
        starts, ends = (each / _RAYS for each in self._section_around(point))
        straddles = (starts.imag > 0) != (ends.imag > 0)
        is_ahead = (starts.conj() * ends).imag * (ends.imag - starts.imag) > 0
        return bool((~(straddles & is_ahead).any(axis=1)).sum() <= _MOST_ESCAPING_RAYS)

    def _section_around(self, point: Floats) -> Floats:
        """(2, N): the ends of the lines where a level plane through the point cuts the mesh.

        Each is x + iz, measured from the point.
        """
        corners = self._triangles[(self._lows <= point[1]) & (self._highs > point[1])] - point
        following = np.roll(corners, -1, axis=1)
        is_cut = (corners[..., 1] > 0) != (following[..., 1] > 0)
        first, second = corners[is_cut], following[is_cut]
        cuts = first + (second - first) * (first[:, 1] / (first[:, 1] - second[:, 1]))[:, None]
        ends: Floats = (cuts[:, 0] + 1j * cuts[:, 2]).reshape(-1, 2).T
        return ends


@dataclass(frozen=True)
class Design:
    """The keys that decide a shape. None stands for one that was left out."""

    model: Model
    forward: str = "-z"
    up: str = "+y"
    length: float | None = None
    draft: float | None = None
    center_of_gravity: float | None = None
    pitch_gyradius: float | None = None
    roll_gyradius: float | None = None
    floats: bool = True
    keeps_origin: bool = False
    """Whether the model's own x = z = 0 is its origin, and not the middle of its box."""


class Windage(NamedTuple):
    """The areas over the water in m², and the height of the middle of the side view."""

    side: float
    front: float
    height: float


class Shape:
    """Objects of one design share one."""

    widening = 1.0
    """How much more than `scale` the model is stretched across."""

    def __init__(self, design: Design) -> None:
        self.design, self.model = design, design.model
        up, back = _axis(design.up), -_axis(design.forward)
        axes = np.array([np.cross(up, back), up, back])
        triangles = self.model.triangles() @ axes.T
        low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
        self.scale = float(design.length / (high - low)[2]) if design.length else 1.0
        self.extents: Floats = self.scale * (high - low)
        offset = -self.scale * np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
        middle = -offset * (1, 0, 1) * design.keeps_origin
        offset += middle
        triangles = triangles * self.scale + offset
        straddles_zero = min(-low[1], high[1]) > _ROUNDING_SHARE * (high - low)[1]
        self._is_draft_guessed = design.draft is None and (design.floats or not straddles_zero)
        self.draft = float(offset[1]) if design.draft is None else design.draft
        if self._is_draft_guessed:
            self.draft = _guess_draft(triangles)
        self.matrix = np.eye(4)
        """From the model's file to the object's frame, for column vectors."""
        self.matrix[:3] = np.column_stack([self.scale * axes, offset - (0, self.draft, 0)])
        self.hull = Hull(triangles - (0, self.draft, 0))
        self.centre = middle + np.array([0, self.extents[1] / 2 - self.draft, 0])
        self.radius = float(np.linalg.norm(self.extents)) / 2
        """Of a sphere about its `centre` that holds all of it."""
        wanted, steady = (
            design.center_of_gravity,
            self.hull.metacentre - _USUAL_GM_BEAMS * self.hull.beam,
        )
        self.is_unstable = self.hull.metacentre <= (wanted or 0.0)
        self.gravity_height = min(0.0, steady) if wanted is None or self.is_unstable else wanted

    @functools.cached_property
    @slow("Floating the hulls")
    def response(self) -> Response:
        """How it moves in waves."""
        return Response(self.hull, self.gravity_height, *self.gyradii)

    @property
    def gyradii(self) -> tuple[float, float]:
        """In pitch and in roll, in metres."""
        pitch = self.design.pitch_gyradius or _PITCH_GYRADIUS_LENGTHS * self.hull.length
        return pitch, self.design.roll_gyradius or _ROLL_GYRADIUS_BEAMS * self.hull.beam

    @functools.cached_property
    @slow("Floating the hulls")
    def water_mask(self) -> Floats:
        """(N, 3, 3): level triangles over whatever would hold rain, where it would spill."""
        triangles, ceiling = self.triangles(), _HIGHEST_GUNWALE_BEAMS * self.hull.beam
        triangles = triangles[triangles[..., 1].min(axis=1) < ceiling]
        if not len(triangles):
            return np.empty((0, 3, 3))
        grid = PlanGrid.around(triangles, _WATER_MASK_CELLS)
        tops = np.minimum(highest(triangles, grid), ceiling)
        levels = pool_levels(tops)
        # A high deck stays dry by itself, and a mask on its railings would hide the sea behind.
        is_well = (levels > tops + grid.cell.min()) & (tops < _DRY_DECK_BEAMS * self.hull.beam)
        return _over_cells(grid, np.where(is_well & (levels > 0), levels, np.nan))

    @functools.cached_property
    def windage(self) -> Windage:
        """What the wind meets."""
        triangles = self.triangles()
        (side, height), (front, _) = (
            _silhouette(triangles[..., axes]) for axes in ([2, 0, 1], [0, 2, 1])
        )
        return Windage(side, front, height)

    def keeps_dry(self, point: Floats) -> bool:
        """Whether a point in the object's frame is within the hull. A sunken one is flooded."""
        is_within = (np.abs(point - self.centre) < self.extents / 2).all()
        is_low = point[1] < _HIGHEST_GUNWALE_BEAMS * self.hull.beam
        is_afloat = self.draft < self.extents[1]
        return bool(is_within and is_low and is_afloat and self._interior.holds(point))

    @functools.cached_property
    def _interior(self) -> Interior:
        return Interior(self.triangles())

    def triangles(self) -> Floats:
        """(N, 3, 3), in the object's frame."""
        placed: Floats = self.model.triangles() @ self.matrix[:3, :3].T + self.matrix[:3, 3]
        return placed

    def advise(self) -> None:
        """Say what was guessed, and warn of a model that seems to lie the wrong way."""
        name = Path(self.model.files[0]).name if self.model.files else self.model.digest
        floats = self.design.floats
        if self._is_draft_guessed:
            _log.warning(f"{name}: no `draft` is given, so {self.draft:g} m is guessed")
        width, _, length = self.extents
        doubts = [f"it is {width:.3g} m wide and only {length:.3g} m long"] * bool(
            floats and width > 1.3 * length
        )
        doubts += ["its hull would capsize, so it is given ballast"] * (self.is_unstable and floats)
        doubts += ["its draft leaves all of it under water"] * bool(self.draft >= self.extents[1])
        if doubts:
            _log.warning(f"{name}: {', and '.join(doubts)}; check its `forward` and `up`")


class ResizedShape(Shape):
    """Another shape at a new length and beam. It takes next to no work to make."""

    def __init__(self, usual: Shape, length: float, beam: float | None) -> None:
        ratio = length / float(usual.extents[2])
        wanted = beam / (ratio * usual.hull.beam) if beam else 1.0
        self.widening = min(max(wanted, _WIDENINGS[0]), _WIDENINGS[1])
        self._usual, self._ratio = usual, ratio
        self._factors = factors = ratio * np.array([self.widening, 1, 1])
        self.design, self.model, self.is_unstable = usual.design, usual.model, usual.is_unstable
        self.scale, self.draft = ratio * usual.scale, ratio * usual.draft
        self.extents, self.centre = factors * usual.extents, factors * usual.centre
        self.matrix = np.diag([*factors, 1]) @ usual.matrix
        self.hull = usual.hull.stretched(ratio * self.widening, ratio)
        self.radius = float(np.linalg.norm(self.extents)) / 2
        stability = ratio * (usual.hull.metacentre - usual.gravity_height)
        self.gravity_height = self.hull.metacentre - stability

    @functools.cached_property
    def response(self) -> Response:
        return self._usual.response.scaled(self._ratio, self.hull)

    @functools.cached_property
    def water_mask(self) -> Floats:
        mask: Floats = self._usual.water_mask * self._factors
        return mask


@functools.lru_cache(maxsize=64)
@slow("Floating the hulls")
def shape_of(design: Design) -> Shape:
    """The one that objects of that design share."""
    return Shape(design)


def _silhouette(triangles: Floats) -> tuple[float, float]:
    """Return the area of the plan of some triangles where z is positive, and its mean z."""
    grid = PlanGrid.around(triangles, _WATER_MASK_CELLS)
    heights = grid.centres()[1]
    widths = np.isfinite(lowest(triangles, grid)).sum(axis=1) * (heights > 0)
    return float(widths.sum() * grid.cell.prod()), float(widths @ heights / max(widths.sum(), 1))


def _axis(name: str) -> Floats:
    unit: Floats = np.eye(3)["xyz".index(name[1])] * (1 if name[0] == "+" else -1)
    return unit


def _guess_draft(triangles: Floats) -> float:
    """Deep enough to wet most of the bottom, and no deeper than boats go, but for a fin keel."""
    bottoms = lowest(triangles, PlanGrid.around(triangles, _WATER_MASK_CELLS))
    width, height, length = np.ptp(triangles, axis=(0, 1))
    covered = bottoms[np.isfinite(bottoms)]
    shares = (_APPENDAGE_SHARE, 2 * _APPENDAGE_SHARE, _WATERPLANE_SHARE)
    bilge, higher, wetting = np.quantile(covered, shares) if len(covered) else np.zeros(3)
    deepest = min(
        _DRAFT_BEAMS * min(width, length), _DRAFT_LENGTHS * max(width, length), height / 2
    )
    keel = 2 * bilge - higher  # Where the hull's own bottom would be, without what hangs from it.
    keel = keel if keel > _LEAST_KEEL_DRAFTS * deepest else 0.0
    return float(f"{keel + min(max(wetting - keel, deepest / 2), deepest):.3g}")


def _over_cells(grid: PlanGrid, levels: Floats) -> Floats:
    """Two triangles for each run of cells along a row that have one level."""
    padded = np.pad(levels, ((0, 0), (1, 1)), constant_values=np.nan)
    rows, firsts = np.nonzero(np.isfinite(levels) & (levels != padded[:, :-2]))
    _, lasts = np.nonzero(np.isfinite(levels) & (levels != padded[:, 2:]))
    across, along = np.array([[0, 1, 1, 0, 1, 0], [0, 0, 1, 0, 1, 1]])
    x = grid.low[0] + grid.cell[0] * np.where(across, lasts[:, None] + 1, firsts[:, None])
    z = grid.low[1] + grid.cell[1] * (rows[:, None] + along)
    return np.stack([x, 0 * x + levels[rows, firsts][:, None], z], axis=-1).reshape(-1, 3, 3)
