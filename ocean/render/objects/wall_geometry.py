"""Walls and paddles as boxes."""

import math
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats
from ocean.scene.ripples import Paddle, Wall
from ocean.sim.obstacles import Slab, paddle_angle, paddle_slab, wall_slabs

_UP = np.array([0.0, 1.0, 0.0])
# An albedo, and how weathered it is.
_CONCRETE = (0.5, 0.48, 0.44, 1.0)
_PAINT = (0.75, 0.22, 0.02, 0.15)
_STEEL = (0.05, 0.055, 0.06, 0.15)

# A paddle is a flap hinged under water, so its top swings further than the water that it moves.
_FREEBOARD_AMPLITUDES = 5.0
_FREEBOARD_PER_LENGTH = 0.025
_TOP_SWING = 4.0
_RIB_SPACING_FREEBOARDS = 2.0
_MOST_RIBS = 33


@dataclass(frozen=True)
class Box:
    """Its three half-axes are the rows of `halves`."""

    centre: Floats
    halves: Floats
    material: tuple[float, float, float, float]

    def row(self) -> Floats:
        """The attributes of objects/box.vert, before the camera's place is taken off."""
        return np.concatenate([self.centre, self.halves.ravel(), self.material])


def wall_boxes(walls: tuple[Wall, ...], foot_depth: float) -> list[Box]:
    """One for each, standing that far below the still sea."""
    boxes = []
    for wall, slab in zip(walls, wall_slabs(walls), strict=True):
        along, across = _level(slab.along), _level(slab.across)
        upward = _UP * (wall.height + foot_depth) / 2
        halves = np.array([along * slab.half_length, upward, across * slab.half_thickness])
        boxes.append(Box(_level(slab.centre) + upward - _UP * foot_depth, halves, _CONCRETE))
    return boxes


def paddle_boxes(paddle: Paddle, time: float) -> list[Box]:
    """A board, with a rail along its top and ribs down its faces."""
    slab = paddle_slab(paddle)
    size = _freeboard(paddle, slab)
    angle = paddle_angle(paddle, time)
    along, across = _level(slab.along), _level(slab.across)
    sideways = across * paddle.amplitude * math.cos(angle)
    centre = _level(slab.centre) + sideways + _UP * paddle.amplitude * math.sin(angle)
    upward = _UP * size + sideways * (_TOP_SWING - 1)
    outward = np.cross(along, upward / np.linalg.norm(upward)) * size

    board = np.array([along * slab.half_length, upward, 0.05 * outward])
    rail = np.array([along * slab.half_length, 0.05 * upward, 0.13 * outward])
    rib = np.array([0.05 * size * along, upward, 0.11 * outward])
    ribs = min(round(2 * slab.half_length / (_RIB_SPACING_FREEBOARDS * size)) + 2, _MOST_RIBS)
    return [
        Box(centre, board, _PAINT),
        Box(centre + upward, rail, _STEEL),
        *(Box(centre + share * board[0], rib, _STEEL) for share in np.linspace(-1, 1, ribs)),
    ]


def _freeboard(paddle: Paddle, slab: Slab) -> float:
    by_length = _FREEBOARD_PER_LENGTH * 2 * slab.half_length
    return max(_FREEBOARD_AMPLITUDES * paddle.amplitude, by_length)


def _level(vector: Floats) -> Floats:
    return np.array([vector[0], 0.0, vector[1]])
