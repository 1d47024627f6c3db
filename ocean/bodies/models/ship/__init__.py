"""A 180 m container ship, with its bridge aft."""

from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel
from ocean.bodies.models.ship.cargo import stow_cargo
from ocean.bodies.models.ship.deck_gear import build_breakwater, fit_deck_gear
from ocean.bodies.models.ship.house import build_house
from ocean.bodies.models.ship.hull import LINES, build_hull
from ocean.bodies.models.variety import Variety

_PAINTS = (
    (0.012, 0.03, 0.07),
    (0.016, 0.016, 0.018),
    (0.012, 0.09, 0.055),
    (0.3, 0.03, 0.018),
    (0.1, 0.3, 0.42),
    (0.2, 0.21, 0.22),
)


def build(variety: Variety) -> Vessel:
    """Build the whole ship."""
    builder = MeshBuilder(variety)
    for add_to in (build_hull, stow_cargo, build_house, build_breakwater):
        add_to(builder)
    fit_deck_gear(builder, LINES)
    return builder.build("ship", _PAINTS, gravity=1.2)
