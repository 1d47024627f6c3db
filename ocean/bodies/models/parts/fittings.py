"""What stands on many a deck. Each is built about its foot: place it with `MeshBuilder.at`."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder
from ocean.bodies.models.parts.cabin import HOUSE_COAT

MACHINE, IRON = (y.WORN, (0.09, 0.11, 0.1)), (y.WORN, (0.025, 0.022, 0.02))
ROPE, WARNING = (y.MATT, (0.36, 0.31, 0.2)), (y.MATT, (0.45, 0.33, 0.03))
RUBBER, ORANGE = (y.MATT, (0.02, 0.02, 0.021)), (y.GLOSS, (0.7, 0.13, 0.01))
WHITE, STAINLESS = (y.GLOSS, y.WHITE), (y.METAL, y.STEEL)


def ring(radius: float, points: int = 13) -> Floats:
    """Return a circle that stands along the ship."""
    turns = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([0 * turns, radius * np.cos(turns), radius * np.sin(turns)])


def winch(builder: MeshBuilder, wound: Coat = ROPE) -> None:
    """Add a drum between two flanges, and its motor. It is 3 m wide."""
    builder.block((-1.5, 0, -0.9), (1.5, 0.25, 0.9), MACHINE)
    builder.block((0.8, 0, -0.6), (1.5, 1.5, 0.6), MACHINE)
    builder.tube([(-1.1, 1.1, 0), (0.6, 1.1, 0)], 0.55, wound, 10)
    for along in (-1.2, 0.6):
        flange = [(along + step, 1.1, 0) for step in (0, 0.01, 0.14, 0.15)]
        builder.tube(flange, (0, 0.9, 0.9, 0), MACHINE, 12)


def bitts(builder: MeshBuilder) -> None:
    """Add two posts for a mooring line."""
    builder.block((-0.45, 0, -1), (0.45, 0.12, 1), WARNING)
    for along in (-0.55, 0.55):
        builder.lathe([(0.26, 0), (0.26, 0.8), (0.34, 0.82), (0, 0.9)], IRON, (0, 0, along), 8)


def tyre(builder: MeshBuilder) -> None:
    """Add a fender that hangs from its chains."""
    builder.tube(ring(0.38) - (0, 0.9, 0), 0.17, RUBBER, 7)
    for along in (-0.3, 0.3):
        builder.tube([(-0.1, 0, along), (0.05, -0.6, along * 0.6)], 0.018, IRON, 4)


def lifebuoy(builder: MeshBuilder) -> None:
    """Add one that hangs on a rail."""
    builder.tube(ring(0.3) + np.array([0, 0.7, 0]), 0.065, ORANGE, 6)


def raft_canister(builder: MeshBuilder) -> None:
    """Add a liferaft in its cradle."""
    barrel = [(0, 0.5, z) for z in (-0.62, -0.58, -0.45, 0.45, 0.58, 0.62)]
    builder.tube(barrel, (0, 0.24, 0.32, 0.32, 0.24, 0), WHITE, 10)
    for along in (-0.3, 0.3):
        builder.block((-0.3, 0, along - 0.03), (0.3, 0.3, along + 0.03), MACHINE)
        builder.tube([(0, 0.5, along - 0.03), (0, 0.5, along + 0.03)], 0.335, RUBBER, 10)


def radar_mast(builder: MeshBuilder, coat: Coat = HOUSE_COAT) -> None:
    """Add a mast of 6 m, with a radar, a yard, lamps and aerials."""
    builder.tube([(0, 0, 0), (0, 6, 0.5)], (0.17, 0.06), coat)
    builder.tube([(0.8, 0, 1), (0, 3.2, 0.3)], 0.06, coat, 5, both_sides=True)
    builder.tube([(-1.4, 4.2, 0.35), (1.4, 4.2, 0.35)], 0.04, coat, 5)
    builder.tube([(1.35, 4.2, 0.35), (1.7, 0, 0.9)], 0.008, IRON, 4, both_sides=True)
    builder.block((-0.35, 1.7, -0.9), (0.35, 1.76, 0.1), coat)
    builder.blob((0, 1.92, -0.55), (0.2, 0.17, 0.2), WHITE, 0.5)
    builder.tube([(-0.9, 2.16, -0.75), (0.9, 2.16, -0.35)], 0.065, WHITE, 6)
    for height in (3.0, 3.8, 4.7, 5.5):
        builder.block((-0.1, height, -0.3), (0.1, height + 0.04, 0.4), coat)
        builder.lathe([(0.08, 0), (0.08, 0.22), (0, 0.24)], RUBBER, (0, height + 0.04, -0.2), 6)
    for x, foot, head in ((-1.3, 4.2, 6.8), (1.0, 4.2, 5.9), (-1.5, 0, 4.5), (1.3, 0, 3.4)):
        builder.tube([(x, foot, 0.35), (x, head, 0.4)], 0.012, WHITE, 4)
    builder.blob((0.9, 0.5, -0.5), (0.25, 0.3, 0.25), WHITE)
    builder.tube([(0.9, 0, -0.5), (0.9, 0.3, -0.5)], 0.06, coat, 5)


def funnel(builder: MeshBuilder, coat: Coat, band: Coat = HOUSE_COAT) -> None:
    """Add a raked casing of 4 m, with its exhausts."""
    turns = np.linspace(0, 2 * np.pi, 17)
    plan = np.column_stack([np.cos(turns), 0 * turns, np.sin(turns)])
    plan *= (0.6, 0, 1.1) / np.linalg.norm(plan, 4, axis=1, keepdims=True)
    levels = [plan * (1 - 0.06 * up) + (0, up, 0.14 * up) for up in (0, 2.5, 3.3, 4)]
    for index, paint in enumerate((coat, band, IRON)):
        builder.sheet(levels[index : index + 2], paint)
    builder.sheet([levels[-1], 0 * plan + (0, 4, 0.56)], IRON)
    for z in (0.25, 0.85):
        builder.tube([(0, 4, z), (0, 4.5, z + 0.05), (0, 4.8, z + 0.4)], 0.17, IRON, 7)


def ladder(builder: MeshBuilder, height: float, coat: Coat) -> None:
    """Add one whose rungs lie along the ship."""
    for along in (-0.22, 0.22):
        builder.tube([(0, 0, along), (0, height, along)], 0.025, coat, 4)
    for rung in np.arange(0.3, height, 0.3):
        builder.tube([(0, rung, -0.22), (0, rung, 0.22)], 0.015, coat, 4)


def lifeboat(builder: MeshBuilder) -> None:
    """Add an enclosed one of 7 m, which hangs from davits on its port side."""
    builder.blob((0, 1.2, 0), (1.25, 1.0, 3.5), WHITE, 0.75)
    builder.blob((0, 1.75, 0), (1.2, 0.85, 3.2), ORANGE, 0.65)
    builder.blob((0, 2.6, 1.9), (0.5, 0.35, 0.5), ORANGE, 0.4)
    for z in (-2.5, 2.5):
        builder.tube([(-1.5, -0.3, z), (-1.4, 3.1, z), (0, 3.4, z)], 0.16, HOUSE_COAT, 5)
        builder.tube([(0, 3.4, z), (0, 2.2, z)], 0.03, IRON, 4)


def outboard(builder: MeshBuilder) -> None:
    """Add a motor, whose foot is the waterline at the transom."""
    cowl = (y.GLOSS, (0.02, 0.022, 0.026))
    builder.blob((0, 0.98, 0.28), (0.22, 0.27, 0.34), cowl, 0.55)
    builder.blob((0, 0.9, 0.28), (0.226, 0.025, 0.346), STAINLESS, 0.55)
    builder.blob((0, 0.2, 0.27), (0.07, 0.62, 0.16), cowl, 0.4)
    builder.blob((0, -0.36, 0.3), (0.06, 0.06, 0.28), cowl)


def console(builder: MeshBuilder, coat: Coat = WHITE) -> None:
    """Add an open boat's steering console, with its screen and its wheel."""
    builder.blob((0, 0.62, -0.15), (0.44, 0.56, 0.4), coat, 0.3)
    turns = np.linspace(-1.5, 1.5, 13)
    foot = np.column_stack(
        [0.43 * np.sin(turns), 1.12 + 0 * turns, -0.12 - 0.38 * np.cos(turns) ** 0.6]
    )
    top = foot * (0.9, 1, 0.8) + (0, 0.42, 0.14)
    builder.sheet([foot, top], (y.GLASS, y.TINTED))
    builder.tube(top, 0.012, STAINLESS, 6)
    around = np.linspace(0, 2 * np.pi, 17)
    wheel = np.column_stack([np.cos(around), 0.8 * np.sin(around), -0.6 * np.sin(around)])
    builder.tube(0.17 * wheel + np.array([0, 1.05, 0.4]), 0.013, STAINLESS, 6)
