"""The boulders that lie at the foot of steep shores."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Integers, smoothstep
from ocean.geometry.view import View
from ocean.gpu import Device, Mesh, ResourceOwner
from ocean.memo import weakly
from ocean.render.core.contract import GeometryPass
from ocean.render.terrain.cdlod import (
    LAND_MATERIAL,
    VIEWS_REMEMBERED,
    columns_in_view,
    distances_to,
)
from ocean.render.terrain.heightmaps import Heightmaps
from ocean.render.terrain.sources import LandTile

_FOOT_M = (-2.5, 3.5)  # They lie between these heights,
_FALL_M, _SHEDDING_SLOPES = 12.0, (0.27, 0.55)  # under ground that rises so within that distance.
_STEEPEST_REST = 1.3  # On a steeper face they would roll on.
_MOST_A_SQUARE_METRE, _MOST_A_TILE = 0.25, 120_000
_RADII_M, _SIZE_POWER = (0.35, 2.4), 0.5  # Broken rock has sizes that follow a power law.
_FINEST_SURVEY_M = 1.5  # A finer one shows its own boulders.
_BLOCK_M = 48.0
# Cells along an edge of the cube that one is made from, and the radii on screen between those.
_DETAILS, _DETAILED_PIXELS = (1, 2, 6), (4.0, 12.0)
_FRACTURES = 22


class _Field(NamedTuple):
    """One tile's boulders, and the blocks that they are culled by."""

    rows: Floats
    """From the tile's middle: x and z, and then a radius and a seed."""
    blocks: Integers
    block_middles: Floats


class Boulders(ResourceOwner):
    """A `Drawable`. All are one broken shape, each turned and squashed in its own way."""

    shading_model = LAND_MATERIAL

    def __init__(self, device: Device, terrain: Heightmaps) -> None:
        super().__init__(device)
        self._terrain = terrain
        self._fields = [
            _field(*each) for each in zip(terrain.unmoved_heights, terrain.tiles, strict=True)
        ]
        layout = {"boulder": 4, "boulder_tile": 1}
        self._meshes = []
        for points, faces in map(_broken_rock, _DETAILS):
            vertices = points, {"vertex_position": 3}
            mesh = Mesh(
                device,
                "terrain/boulder.vert",
                vertices=vertices,
                indices=faces,
                instance_layout=layout,
            )
            self._meshes.append((self._resources.own(mesh), range(faces.size)))
        self._rows_for = functools.lru_cache(maxsize=VIEWS_REMEMBERED)(weakly(self._choose))

    def distance(self, view: View) -> float:
        return self._terrain.distance(view, _RADII_M[1])

    def draw(self, geometry: GeometryPass) -> None:
        view, least = geometry.ctx.view, geometry.ctx.quality.boulder_pixels
        bindings = geometry.projection, geometry.noise, self._terrain.ground(view.origin_xz)
        for (mesh, indices), rows in zip(self._meshes, self._rows_for(view, least), strict=True):
            mesh.set_instances(rows)
            values = {"IS_REFLECTION": geometry.is_reflection, "least_pixels": least}
            mesh.draw(
                geometry.target,
                "terrain/boulder.frag",
                geometry.closed_solid,
                indices,
                bindings,
                **values,
            )

    def _choose(self, view: View, least_pixels: float) -> list[Floats]:
        """Return rows for each of `_DETAILS`."""
        found = [np.zeros((0, 6))]
        for tile, field in enumerate(self._fields):
            offset = self._terrain.centres[tile] - view.origin_xz
            middles = field.block_middles + offset
            halves = np.full(len(middles), _BLOCK_M / 2 + _RADII_M[1])
            top = _FOOT_M[1] + _RADII_M[1] + self._terrain.uplift
            pixel_m = (
                distances_to(middles, halves, view.height - top).clip(1e-3) / view.focal_length
            )
            pixel_m[~columns_in_view(view, middles, halves, (_FOOT_M[0], 0 * halves + top))] = (
                np.inf
            )
            if (pixel_m * least_pixels < _RADII_M[1]).any():
                pixels = field.rows[:, 2] / pixel_m[field.blocks]
                rows = field.rows[are_shown := pixels > least_pixels] + (*offset, 0, 0)
                found.append(np.column_stack([rows, np.full(len(rows), tile), pixels[are_shown]]))
        rows = np.concatenate(found)
        details = np.digitize(rows[:, 5], _DETAILED_PIXELS)
        return [rows[details == each, :5] for each in range(len(_DETAILS))]


def _field(heights: Floats, tile: LandTile) -> _Field:
    span = tile.span
    side = len(heights)
    cell, texels = span / side, np.argwhere((heights > _FOOT_M[0]) & (heights < _FOOT_M[1]))
    shedding, own = (
        _rise_around(heights, texels, reach) / (reach * cell)
        for reach in (max(round(_FALL_M / cell), 1), 1)
    )
    expected = _MOST_A_SQUARE_METRE * cell**2 * smoothstep(*_SHEDDING_SLOPES, shedding)
    expected *= (own < _STEEPEST_REST) & (tile.cell > _FINEST_SURVEY_M)
    expected *= min(_MOST_A_TILE / (expected.sum() + 1), 1)
    # Each texel has its own chances. From one stream, a driver's rounding would move them all.
    keys = (texels @ (side, 1)) << 32
    counts = (expected + _chances(keys)).astype(int)
    turns = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    homes = texels.repeat(counts, axis=0)[:, ::-1]
    chances = _chances(np.add.outer(keys.repeat(counts) + 4 * turns, (1, 2, 3, 4)))
    places = (homes + chances[:, :2]) * cell - span / 2
    radii = np.minimum(_RADII_M[0] / (1 - chances[:, 2]) ** _SIZE_POWER, _RADII_M[1])
    corners, blocks = np.unique(np.floor(places / _BLOCK_M) @ (1, 1j), return_inverse=True)
    middles = (np.column_stack([corners.real, corners.imag]) + 0.5) * _BLOCK_M
    return _Field(
        np.column_stack([places, radii, np.floor(2**20 * chances[:, 3])]), blocks, middles
    )


def _chances(keys: Integers) -> Floats:
    """Return a number from 0 to 1 for each key, by SplitMix64's mixing."""
    bits = keys.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    chances: Floats = (bits >> np.uint64(11)) / 2.0**53
    return chances


def _rise_around(heights: Floats, texels: Integers, reach: int) -> Floats:
    """How much higher than each texel the ground is at that reach, at the most."""
    around = (texels + reach * np.array(each) for each in itertools.product((-1, 0, 1), repeat=2))
    highest = np.max([heights[tuple(each.clip(0, len(heights) - 1).T)] for each in around], axis=0)
    rises: Floats = highest - heights[tuple(texels.T)]
    return rises


def _broken_rock(cells: int) -> tuple[Floats, Integers]:
    """A ball with flat faces split off it, and its edges worn round."""
    line = np.tan(np.linspace(-1, 1, cells + 1) * np.pi / 4)
    face = np.stack([*np.meshgrid(line, line), np.ones((cells + 1, cells + 1))], -1).reshape(-1, 3)
    rays = np.vstack([sign * np.roll(face, turn, 1) for sign in (1, -1) for turn in range(3)])
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    random = np.random.Generator(np.random.PCG64(6))
    planes = random.normal(size=(3, _FRACTURES))
    planes /= np.linalg.norm(planes, axis=0) * random.uniform(0.62, 0.95, _FRACTURES)
    radii = (0.3 + np.sum((rays @ planes).clip(0) ** 24, axis=1)) ** (-1 / 24)
    corners = np.arange(len(rays)).reshape(6, cells + 1, cells + 1)[:, :-1, :-1].reshape(-1, 1)
    faces = corners + np.array([0, cells + 1, cells + 2, 0, cells + 2, 1])
    faces = faces.reshape(-1, 3)
    face_inward = np.linalg.det(rays[faces]) < 0
    return rays * radii[:, None], np.where(face_inward[:, None], faces, faces[:, ::-1]).ravel()
