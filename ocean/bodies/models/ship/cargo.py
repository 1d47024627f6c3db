"""The ship's containers, and what holds them."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder
from ocean.bodies.models.parts.lettering import lettering
from ocean.bodies.models.ship.hull import DECK_M, LINES
from ocean.formats.meshes.model import Material

_BOX_M = np.array([2.44, 2.59, 12.19])
_HALF_BOX_M = np.array([2.44, 2.59, 6.0])
_ROW_M, _TIER_M, _HATCH_M = 2.5, 2.68, DECK_M + 2.5
_BAYS_Z = (-66.0, -52.4, -38.8, -25.2, -11.6, 2.0, 15.6, 29.2, 42.8, 73.5)  # Their fore ends.
_BAY_TIERS = (3, 4, 4, 5, 4, 5, 5, 3, 5, 4)
# Faded paints, each with its share of the boxes. Most real ones are oxide red, dark blue or grey.
_BOX_PAINTS = {
    (0.11, 0.03, 0.02): 0.3,
    (0.06, 0.024, 0.02): 0.14,
    (0.018, 0.038, 0.085): 0.16,
    (0.16, 0.165, 0.16): 0.15,
    (0.36, 0.35, 0.32): 0.07,
    (0.025, 0.055, 0.04): 0.06,
    (0.07, 0.125, 0.16): 0.04,
    (0.27, 0.075, 0.02): 0.06,
    (0.24, 0.16, 0.05): 0.02,
}
_SAME_OWNER_SHARE = 0.45  # Of the boxes, which are like the one stowed before.
_OWNERS = ("OCEAN", "SEALANE", "ALMA", "NCL", "MESA")
_RIBBED = Material(roughness=0.5, weathering=0.8, is_corrugated=True)
_STEELWORK, _LOGO = (y.WORN, (0.1, 0.1, 0.095)), (y.WORN, (0.5, 0.5, 0.47))


def stow_cargo(builder: MeshBuilder) -> None:
    """Add every bay."""
    variety, edge = builder.variety, LINES.deck_edge[::-1]
    random, load = np.random.Generator(np.random.PCG64(3 + variety.variant)), variety.about(0, 1.2)
    for z, tiers in zip(_BAYS_Z, _BAY_TIERS, strict=True):
        half = float(np.interp(z, edge[:, 2], edge[:, 0]))
        _hatch(builder, z, half)
        _stacks(
            builder,
            random,
            z,
            min(int(2 * half / _ROW_M), 11),
            min(round(variety.about(tiers + load, 1)), 6),
        )


def _hatch(builder: MeshBuilder, z: float, half: float) -> None:
    """The outer stacks stand on pillars over the gangway, behind a bridge for their lashings."""
    builder.block((2.6 - half, DECK_M, z), (half - 2.6, _HATCH_M, z + _BOX_M[2]), _STEELWORK)
    for side in (-1, 1):
        for along in np.linspace(0.3, _BOX_M[2] - 0.3, 5):
            foot = np.array([side * (half - 0.7), DECK_M, z + along])
            builder.block(foot - (0.2, 0, 0.25), foot + np.array([0.2, 2.5, 0.25]), _STEELWORK)
    for x in np.linspace(0.6 - half, half - 0.6, 12):
        builder.block((x - 0.12, DECK_M, z - 1.1), (x + 0.12, _HATCH_M + 4, z - 0.3), _STEELWORK)
    for height in (_HATCH_M, _HATCH_M + _TIER_M):
        builder.block(
            (0.4 - half, height, z - 1.15), (half - 0.4, height + 0.2, z - 0.25), _STEELWORK
        )


def _stacks(
    builder: MeshBuilder, random: np.random.Generator, z: float, rows: int, tiers: int
) -> None:
    paints, shares = np.array(list(_BOX_PAINTS)), list(_BOX_PAINTS.values())
    paint, missing = 0, 0
    paints *= builder.variety.pick((1.0, 1.6, 2.2))  # Newer boxes are brighter.
    for row in range(rows):
        missing = missing if random.random() < 0.6 else random.choice(3, p=(0.55, 0.3, 0.15))
        is_halved = random.random() < 0.25
        for tier in range(tiers - missing):
            size = _HALF_BOX_M if is_halved and tier < 3 else _BOX_M
            for start in {0.0, _BOX_M[2] - size[2]}:
                if random.random() > _SAME_OWNER_SHARE:
                    paint = random.choice(len(paints), p=shares)
                low = np.array([_ROW_M * (row - rows / 2), _HATCH_M + _TIER_M * tier, z + start])
                colour = paints[paint] * random.uniform(0.7, 1.15) + random.uniform(0, 0.012)
                builder.block(low, low + size, (_RIBBED, colour.tolist()))
                if row in (0, rows - 1) and paint % 3 != 1:
                    _logo(builder, _OWNERS[paint % len(_OWNERS)], low + size / 2, size)


def _logo(builder: MeshBuilder, name: str, middle: Floats, size: Floats) -> None:
    side = np.sign(middle[0])
    right, up = np.moveaxis(0.055 * size[2] * lettering(name), -1, 0)
    outside = np.full(up.shape, side * (size[0] / 2 + 0.04))
    builder.quads(middle + np.stack([outside, up, -side * right], axis=-1), _LOGO)
