"""Walls and paddles, as models that the waves do not move."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models.mesh_builder import PLAIN, WORN, MeshBuilder
from ocean.bodies.shape import Shape
from ocean.formats.meshes.model import Material
from ocean.scene import Scene
from ocean.scene.ripples import Paddle
from ocean.waves.sea_states import wave_field
from ocean.world.obstacles import Slab, paddle_angle, paddle_slab, wall_slabs

_CONCRETE = (Material(roughness=0.9, weathering=0.45), (0.5, 0.48, 0.44))
_PAINT = (replace(WORN, weathering=0.15), (0.75, 0.22, 0.02))
_STEEL = (_PAINT[0], (0.05, 0.055, 0.06))
_WALL_FOOT_M = 3.0  # Below the lowest trough, where the water is deep.

# A paddle is a flap hinged under water, so its top swings further than the water that it moves.
_FREEBOARD_AMPLITUDES = 5.0
_FREEBOARD_PER_LENGTH = 0.025
_TOP_SWING = 4.0
_RIB_SPACING_FREEBOARDS = 2.0
_MOST_RIBS = 33


@dataclass(frozen=True)
class Fixture:
    """A wall or a paddle, whose model's length lies along its slab."""

    shape: Shape
    slab: Slab
    paddle: Paddle | None = None

    def state_at(self, time: float) -> Floats:
        """As a `Body` has it. A paddle goes round its circle, and leans."""
        (x, z), (along_x, along_z) = self.slab.centre, self.slab.along
        position, angles = np.array([x, 0.0, z]), np.array([math.atan2(along_x, -along_z), 0, 0])
        if self.paddle:
            turned, amplitude = paddle_angle(self.paddle, time), self.paddle.amplitude
            east, south = self.slab.across * amplitude * math.cos(turned)
            position += (east, amplitude * math.sin(turned), south)
            to_starboard = south * along_x - east * along_z
            angles[2] = math.atan2((_TOP_SWING - 1) * to_starboard, self.shape.draft)
        return np.concatenate([position, angles])


def fixtures_of(scene: Scene) -> list[Fixture]:
    """Return a scene's walls, and then its paddles."""
    if not scene.ripples:
        return []
    walls, foot = scene.ripples.walls, scene.water.depth
    foot = foot or wave_field(scene).vertical_reach + _WALL_FOOT_M
    fixtures = [
        Fixture(_wall(slab.half_length, slab.half_thickness, wall.height, foot), slab)
        for wall, slab in zip(walls, wall_slabs(walls), strict=True)
    ]
    for paddle in scene.ripples.paddles:
        slab = paddle_slab(paddle)
        by_length = _FREEBOARD_PER_LENGTH * 2 * slab.half_length
        freeboard = max(_FREEBOARD_AMPLITUDES * paddle.amplitude, by_length)
        fixtures.append(Fixture(_paddle(slab.half_length, freeboard), slab, paddle))
    return fixtures


@functools.lru_cache(maxsize=64)
def _wall(half_length: float, half_thickness: float, height: float, foot: float) -> Shape:
    builder, low = MeshBuilder(), (-half_thickness, -foot, -half_length)
    builder.block(low, (half_thickness, height, half_length), _CONCRETE)
    return Shape(builder.build(f"wall {low} {height}", (PLAIN,), 0).design)


@functools.lru_cache(maxsize=16)
def _paddle(half_length: float, size: float) -> Shape:
    """A board, with a rail along its top and ribs down its faces."""
    builder = MeshBuilder()
    board: Floats = np.array([0.05 * size, size, half_length])
    rail, rib = np.array([0.13 * size, 0.05 * size, half_length]), size * np.array([0.11, 1, 0.05])
    builder.block(-board, board, _PAINT)
    top = np.array([0, size, 0])
    builder.block(top - rail, top + rail, _STEEL)
    ribs = min(round(2 * half_length / (_RIB_SPACING_FREEBOARDS * size)) + 2, _MOST_RIBS)
    for centre in np.outer(np.linspace(-1, 1, ribs), (0, 0, half_length)):
        builder.block(centre - rib, centre + rib, _STEEL)
    return Shape(builder.build(f"paddle {half_length} {size}", (PLAIN,), 0).design)
