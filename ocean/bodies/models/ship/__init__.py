"""A 180 m container ship, with its bridge aft."""

from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel
from ocean.bodies.models.ship.cargo import stow_cargo
from ocean.bodies.models.ship.deck_gear import fit_deck_gear
from ocean.bodies.models.ship.house import build_house
from ocean.bodies.models.ship.hull import build_hull


def build() -> Vessel:
    """Build the whole ship."""
    builder = MeshBuilder()
    for add_to in (build_hull, stow_cargo, build_house, fit_deck_gear):
        add_to(builder)
    return builder.build("ship", paint=(0.012, 0.03, 0.07), gravity=1.2)
