"""The ship's deckhouse, with its bridge and its funnel."""

import itertools

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder
from ocean.bodies.models.parts.cabin import HOUSE_COAT, WINDOW
from ocean.bodies.models.parts.fittings import ORANGE


def build_house(builder: MeshBuilder) -> None:
    """Add six decks, and all that stands on them."""
    builder.block((-11, 6, 57.5), (11, 25.5, 67), HOUSE_COAT)
    for level in 9.2 + 2.8 * np.arange(6):
        _deck(builder, level)
    _bridge(builder)
    builder.block((-3.2, 6, 67.5), (3.2, 27, 72.5), (y.WORN_PAINT, y.PLAIN))
    builder.block((-3.25, 23, 67.45), (3.25, 25, 72.55), HOUSE_COAT)
    for x in (-1.3, 0.4, 1.7):
        builder.tube([(x, 27, 70), (x, 29.4, 70.6)], 0.55, (y.MATT, y.BLACK))
    for side in (-1, 1):
        builder.blob((side * 12.6, 13, 63), (1.3, 1.4, 3.6), ORANGE, 0.7)
    for z in (60.4, 65.6):
        davit = [(11.2, 11.4, z), (11.4, 15, z), (12.8, 15.4, z)]
        builder.tube(davit, 0.18, HOUSE_COAT, 5, both_sides=True)


def _deck(builder: MeshBuilder, level: float) -> None:
    builder.block((-12.6, level - 0.7, 59), (12.6, level - 0.5, 68.4), HOUSE_COAT)
    builder.block((-11.1, level - 0.7, 57.35), (11.1, level - 0.55, 57.5), HOUSE_COAT)
    corners = [(11, 59), (12.5, 59), (12.5, 68.3), (3.3, 68.3)]
    builder.railing([(x, level - 0.5, z) for x, z in corners], HOUSE_COAT, both_sides=True)
    stair = [(11.8, level - 0.5, 64.5), (11.8, level + 2.1, 67.5)]
    builder.tube(stair, 0.25, (y.MATT, (0.1, 0.1, 0.1)), 4, both_sides=True)
    for x, z in itertools.zip_longest(np.linspace(-9, 9, 8), (59.5, 62, 64.5)):
        builder.block((x - 0.3, level + 0.6, 57.45), (x + 0.3, level + 1.4, 67.05), WINDOW)
        if z:
            builder.block((-11.05, level + 0.6, z), (11.05, level + 1.4, z + 0.6), WINDOW)


def _bridge(builder: MeshBuilder) -> None:
    builder.block((-14.5, 25.5, 57), (14.5, 26.7, 62), HOUSE_COAT)
    builder.block((-9, 26.7, 56.9), (9, 28.1, 63), WINDOW)
    builder.block((-9.4, 28.1, 56.4), (9.4, 28.8, 63.5), HOUSE_COAT)
    for x in np.linspace(-9, 9, 13):
        builder.block((x - 0.1, 26.7, 56.85), (x + 0.1, 28.1, 63.05), HOUSE_COAT)
    builder.tube([(11, 22, 59), (14, 25.5, 59)], 0.25, HOUSE_COAT, 4, both_sides=True)
    roof = [(0, 28.8, 56.6), (9.2, 28.8, 56.6), (9.2, 28.8, 63.3), (0, 28.8, 63.3)]
    builder.railing(roof, HOUSE_COAT, both_sides=True)
    builder.tube([(0, 28.8, 60), (0, 37, 60)], (0.4, 0.15), HOUSE_COAT)
    builder.tube([(1.6, 28.8, 62), (0, 33.5, 60)], 0.12, HOUSE_COAT, 5, both_sides=True)
    builder.tube([(-2.8, 34.6, 59.8), (2.8, 34.6, 59.8)], 0.1, HOUSE_COAT)
    for height, half in ((31, 1.9), (33, 1.2)):  # The radars.
        builder.block((-0.9, height - 0.15, 58), (0.9, height, 60), HOUSE_COAT)
        builder.tube([(-half, height + 0.6, 58.1), (half, height + 0.6, 59)], 0.14, HOUSE_COAT, 5)
    for x, radius in ((-5.5, 0.8), (6.2, 0.55)):  # The satellite domes.
        builder.tube([(x, 28.8, 61.5), (x, 30.6, 61.5)], 0.14, HOUSE_COAT, 5)
        builder.blob((x, 30.6 + radius, 61.5), 3 * [radius], (y.GLOSS, y.WHITE))
    for x in (-8.5, -3, 3.6, 8.5):
        builder.tube([(x, 28.8, 63), (x, 33.5, 63)], 0.03, HOUSE_COAT, 4)
