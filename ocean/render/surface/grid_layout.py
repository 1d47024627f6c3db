"""Lays out the bones: rings and spokes under the camera, in patches that the view can see.

Ring radii follow `core * sinh(n * step)`, where `step` is the angle between spokes. That is
even near the centre, which leaves no hole, and exponential beyond, which keeps cells square.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.geometry.globe import horizon_distance, onto_globe
from ocean.geometry.patch_mesh import PATCH_CELLS
from ocean.geometry.view import NEAREST_PLANE_M, View, Window
from ocean.render.core.bindings.sea import DisplacementBounds

CELLS_PER_BONE = 4
BONE_CELLS = PATCH_CELLS // CELLS_PER_BONE  # Along a patch's side.
PATCH_BONES = BONE_CELLS + 1

_FEWEST_SECTORS = 8
_MOST_SECTORS = 256
# A long lens just above the waves would want many millions of triangles, so it gets wider cells.
_PATCH_BUDGETS = (2500, 20_000)
_SCREEN_CELLS_A_PATCH = 20  # Between those, it has a patch for every so many cells of the screen.
# With spokes closer than this, the grid's even core grows instead of its cells shrinking.
_ZOOMED_STEP = 0.05  # rad
_SMALLEST_CORE_M = 0.05
# Past the distance where the waves stand this tall on screen, rings spread out quickly.
FLAT_PIXELS = 4.0
_SPREAD_PER_BONE = 1.5
_WIDEST_BONE_RATIO = 6.0
_WIDEST_CURVED_RATIO = 1.12  # A wider ring would cut a chord through the earth that shows.
# The rim is this close to the horizon, so no pixel centre falls between them.
_RIM_PIXELS = 0.01


@dataclass(frozen=True)
class GridLayout:
    """The visible patches, nearest first, so that hidden water is rejected before it is drawn."""

    bones: Floats
    """(patches, rings, spokes, 4): x and z from the camera, the local cell size, and 0."""
    nearest_m: float
    """No visible water is nearer to the camera than this."""
    centre_cell: float
    """The size in metres of the cells under the camera, in view or not."""
    is_among_waves: bool
    """Whether a crest could reach the camera, so that it may be under water."""

    @cached_property
    def finest_cell(self) -> float:
        """In metres."""
        return float(self.bones[..., 2].min(initial=np.inf))

    @property
    def triangles(self) -> int:
        """How many are drawn."""
        return len(self.bones) * 2 * PATCH_CELLS**2

    def within(self, windows: Iterable[Window], bounds: DisplacementBounds) -> "GridLayout":
        """Only the patches that can show in any of them."""
        places = self.bones[..., :2].reshape(len(self.bones), PATCH_BONES**2, 2)
        nearest = np.linalg.norm(places, axis=-1).min(axis=1) - bounds.horizontal
        is_kept = np.zeros(len(places), bool)
        for _, view, reach_m in windows:
            (sideways, slack), unsure = _edge_slack(view, bounds), ~is_kept & (nearest < reach_m)
            inside = (places[unsure] @ sideways.T).max(axis=1) + slack
            is_kept[unsure] = (inside + view.curvature / 2 * reach_m**2 >= 0).all(axis=1)
        return replace(self, bones=self.bones[is_kept])


class _Outlook(NamedTuple):
    """All that the rings depend on in a `View`. It holds while the camera turns or flies level."""

    height: float
    focal_length: float
    corner_stretch: float
    curvature: float


class _Rings(NamedTuple):
    radii: Floats
    cell_sizes: Floats
    band_edges: Floats
    """(2, bands + 1, 1): how far out and up the rings between patches are, on the globe."""


def lay_out_grid(view: View, bounds: DisplacementBounds, cell_pixels: float) -> GridLayout:
    """Bones for cells of about that width on screen. Turning the camera does not move them."""
    wanted_sectors = math.tau * view.focal_length / (cell_pixels * PATCH_CELLS)
    sectors = min(max(round(wanted_sectors), _FEWEST_SECTORS), _MOST_SECTORS)
    least, most = _PATCH_BUDGETS
    budget = min(max(least, math.prod(view.size) / cell_pixels**2 / _SCREEN_CELLS_A_PATCH), most)
    outlook = _Outlook(view.height, view.focal_length, view.corner_stretch, view.curvature)
    while True:
        band_edges = _rings(outlook, bounds, math.tau / (sectors * BONE_CELLS)).band_edges
        directions = _spoke_directions(sectors * BONE_CELLS)
        visible = _visible_patches(view, bounds, band_edges, directions[::BONE_CELLS])
        if np.count_nonzero(visible) <= budget or sectors == _FEWEST_SECTORS:
            break
        sectors = max(sectors * 3 // 4, _FEWEST_SECTORS)
    return _layout(outlook, bounds, sectors, visible.tobytes())


@lru_cache(maxsize=4)
def _layout(view: _Outlook, bounds: DisplacementBounds, sectors: int, marks: bytes) -> GridLayout:
    """It stays the very same until another patch comes into view, and so is not uploaded again."""
    radii, cell_sizes, _ = _rings(view, bounds, math.tau / (sectors * BONE_CELLS))
    directions = _spoke_directions(sectors * BONE_CELLS)
    visible = np.frombuffer(marks, bool).reshape(-1, sectors)
    rings, spokes = (
        first[:, None] * BONE_CELLS + np.arange(PATCH_BONES) for first in np.nonzero(visible)
    )
    bones = np.zeros((len(rings), PATCH_BONES, PATCH_BONES, 4), np.float32)
    for axis in range(2):  # NumPy would be slow to loop over a last axis of two.
        bones[..., axis] = radii[rings][:, :, None] * directions[:, axis][spokes][:, None]
    bones[..., 2] = cell_sizes[rings][:, :, None]

    nearest_ring = radii[rings[0, 0]] if len(rings) else 0.0
    across = max(nearest_ring - bounds.horizontal, 0.0)
    above = max(abs(view.height) - bounds.vertical, 0.0)
    return GridLayout(
        bones,
        nearest_m=math.hypot(across, above),
        centre_cell=float(cell_sizes[0]),
        is_among_waves=view.height < bounds.vertical + NEAREST_PLANE_M,
    )


@lru_cache(maxsize=4)
def _spoke_directions(count: int) -> Floats:
    """Unit (x, z) vectors. One more repeats the first to the bit, or their seam could crack."""
    bearings = np.arange(count + 1) % count * (math.tau / count)
    return np.stack([np.sin(bearings), -np.cos(bearings)], axis=-1)


@lru_cache(maxsize=8)
def _rings(view: _Outlook, bounds: DisplacementBounds, step: float) -> _Rings:
    radii = _ring_radii(view, bounds, step)
    cell_sizes = np.maximum(np.gradient(radii), radii * step) / CELLS_PER_BONE
    on_globe = onto_globe(np.outer(radii[::BONE_CELLS], (1, 0, 0)), view.curvature)
    return _Rings(radii, cell_sizes, on_globe.T[:2, :, None])


def _ring_radii(view: _Outlook, bounds: DisplacementBounds, step: float) -> Floats:
    """From 0 to the rim, in whole patches."""
    # Waves carry the centre about, so cells much finer than that sway would be wasted.
    zoom = max(1.0, _ZOOMED_STEP / step)
    core = max(abs(view.height), bounds.typical_height / 3 * zoom, _SMALLEST_CORE_M)
    rim = (core + bounds.vertical) * view.focal_length / _RIM_PIXELS
    rim *= view.corner_stretch**2  # The picture's corners are stretched.
    if view.curvature:
        heights = (abs(view.height) + bounds.vertical + _SMALLEST_CORE_M, bounds.vertical)
        rim = _WIDEST_CURVED_RATIO * sum(horizon_distance(each, view.curvature) for each in heights)
    flat_from = max(bounds.typical_height * view.focal_length / FLAT_PIXELS, 4 * core)

    even_rings = math.asinh(flat_from / core) / step
    widest = max(math.log(_WIDEST_CURVED_RATIO if view.curvature else _WIDEST_BONE_RATIO), step)
    spreading_rings = math.log(widest / step, _SPREAD_PER_BONE)
    rim_exponent = math.asinh(rim / core)
    enough = math.ceil(even_rings + spreading_rings + rim_exponent / widest) + PATCH_BONES
    beyond = np.clip(np.arange(enough) - even_rings, 0, spreading_rings)
    exponents = np.concatenate([[0], np.cumsum(step * _SPREAD_PER_BONE**beyond)])
    bands = math.ceil(np.searchsorted(exponents, rim_exponent) / BONE_CELLS)
    radii: Floats = core * np.sinh(exponents[: bands * BONE_CELLS + 1])
    return radii


def _visible_patches(
    view: View, bounds: DisplacementBounds, band_edges: Floats, directions: Floats
) -> Bools:
    """(bands, sectors): whether any of a patch, however displaced, is inside all four edges."""
    sideways, slack = _edge_slack(view, bounds)
    lengths = np.hypot(*sideways.T)

    # How far inside each plane a sector gets, per metre of radius. Its arc bulges past its corners.
    facing = sideways @ directions.T
    bulge = 1 - math.cos(math.pi / (len(directions) - 1))
    facing = np.maximum(facing[:, :-1], facing[:, 1:])[:, None] + bulge * lengths[:, None, None]
    outward, fall = band_edges
    lift = view.edge_normals[:, 1, None, None] * fall
    inside = np.maximum(facing * outward[:-1] + lift[:, :-1], facing * outward[1:] + lift[:, 1:])
    visible: Bools = (inside + slack[:, None, None] >= 0).all(axis=0)
    return visible


def _edge_slack(view: View, bounds: DisplacementBounds) -> tuple[Floats, Floats]:
    """For each edge: its normal's x and z, and how far inside it the water at (0, 0) can get."""
    normals = view.edge_normals
    sideways, upward = normals[:, ::2], normals[:, 1]
    slack = np.hypot(*sideways.T) * bounds.horizontal + np.abs(upward) * bounds.vertical
    return sideways, slack - upward * view.height
