"""A 60 m timber pier on piles, with a shelter at its head."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.cabin import HOUSE_COAT, Cabin
from ocean.bodies.models.parts.fittings import IRON
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety
from ocean.formats.meshes.model import Material

_PAINTS = ((0.62, 0.61, 0.56), (0.04, 0.12, 0.22), (0.25, 0.04, 0.03), (0.04, 0.13, 0.08))
_WOODS = ((0.2, 0.16, 0.12), (0.27, 0.25, 0.22), (0.12, 0.08, 0.05))
_PLANK, _PILE = Material(roughness=0.85, weathering=0.25), Material(roughness=0.8, weathering=1.0)
_END_M, _HALF_M, _DECK_M, _FOOT_M = 30.0, 2.6, 2.6, -8.0
_PLANK_M, _BENT_SPACING_M = 0.3, 4.0


def build(variety: Variety) -> Vessel:
    """Build a pier, whose head is toward the bow."""
    builder, wood = MeshBuilder(variety), np.array(variety.pick(_WOODS))
    random, timber = np.random.Generator(np.random.PCG64(variety.variant)), (_PILE, wood / 2)
    for z in np.arange(-_END_M, _END_M, _PLANK_M):
        half, shade = _HALF_M + random.uniform(0, 0.06), wood * random.uniform(0.7, 1.25)
        builder.block((-half, _DECK_M - 0.08, z), (half, _DECK_M, z + 0.28), (_PLANK, shade))
    for x in (-2.3, -0.8, 0.8, 2.3):
        builder.block((x - 0.1, _DECK_M - 0.4, -_END_M), (x + 0.1, _DECK_M - 0.08, _END_M), timber)
    for z in np.arange(0.5 - _END_M, _END_M, _BENT_SPACING_M - 0.07):
        with builder.at((0, 0, z)):
            _bent(builder, timber)
    rail = [(_HALF_M - 0.1, _DECK_M, z) for z in (-16, _END_M)]
    builder.railing(rail, (y.WORN_PAINT, y.PLAIN), both_sides=True)
    _furniture(builder, timber)
    return builder.build("pier", _PAINTS, gravity=0.0)


def _bent(builder: MeshBuilder, timber: y.Coat) -> None:
    """Add a row of piles across the pier, with its cap and its braces."""
    builder.block((-_HALF_M, _DECK_M - 0.7, -0.17), (_HALF_M, _DECK_M - 0.4, 0.17), timber)
    builder.tube([(2.45, _FOOT_M, 0), (2.2, _DECK_M - 0.6, 0)], 0.19, timber, both_sides=True)
    builder.tube([(0, _FOOT_M, 0), (0, _DECK_M - 0.6, 0)], 0.19, timber)
    for side in (-1, 1):
        brace = [(side * 2.3, 0.2, side * 0.24), (-side * 2.2, _DECK_M - 0.8, side * 0.24)]
        builder.tube(brace, 0.09, timber, 4)


def _furniture(builder: MeshBuilder, timber: y.Coat) -> None:
    for z in (-29.3, -25.5, -21.5, -17.5):
        with builder.at((_HALF_M + 0.22, _DECK_M, z), both_sides=True):
            builder.lathe([(0.2, _FOOT_M - _DECK_M), (0.19, 0.9), (0, 0.98)], timber, sides=10)
            with builder.at((0.3, -0.7, 0)):
                fittings.tyre(builder)
    with builder.at((_HALF_M + 0.12, -1, -23.5)):
        fittings.ladder(builder, _DECK_M + 1.9, fittings.WARNING)
    for z in np.arange(-14, _END_M, 14.0):
        post = np.add([(0, 0, 0), (0, 4, 0), (0.2, 4.4, 0), (0.8, 4.45, 0)], (-2.4, _DECK_M, z))
        builder.tube(post, 0.05, IRON, 6)
        builder.blob(post[-1] - (0, 0.1, 0), (0.25, 0.09, 0.14), fittings.WHITE)
        with builder.at((2.42, _DECK_M, z - 1)):
            fittings.lifebuoy(builder)
    with builder.at((-0.6, _DECK_M, 0)):
        hut = Cabin(builder, [(1.3, -27.5), (1.3, -23.5)], (0, 2.4), (y.WORN_PAINT, y.PLAIN))
        hut.windows(1.1, 1.9, 1.3, share=0.55)
        hut.doors(0.8)
        eaves = np.array([(1.6, 2.3, z) for z in (-27.8, -23.2)])
        builder.sheet([eaves, eaves * (0, 1.4, 1)], fittings.MACHINE, both_sides=True)
        for z in (-27.5, -23.5):
            gable = [[(1.3, 2.4, z), (0, 3.15, z)], [(1.3, 2.4, z), (0, 2.4, z)]]
            builder.sheet(gable, HOUSE_COAT, both_sides=True)
    for index, (x, z) in enumerate(((1.8, -19), (-1.7, -4), (-1.6, -3.2))):
        with builder.at((x, _DECK_M, z), turn=np.sign(x) * 90):
            person(builder, jacket=index + 1, stands=True)
