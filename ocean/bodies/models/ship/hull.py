"""The container ship's hull."""

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder
from ocean.bodies.models.parts.lines import ANTIFOULING, STATIONS, Lines

DECK_M, FORECASTLE_M = 6.0, 10.0

_SHEER = DECK_M + 1 + (FORECASTLE_M - DECK_M) * np.clip((STATIONS - 0.86) / 0.04, 0, 1)
LINES = Lines(length=180, beam=28, draft=9, sheer=_SHEER, bulwark=1, rake=6)


def build_hull(builder: MeshBuilder) -> None:
    """Add the plating and the deck, with the name at the bow and the owner's amidships."""
    LINES.plate(builder, 1.3, (y.WORN, (0.075, 0.032, 0.025)))
    builder.blob((0, -4.6, -82), (2.4, 3.8, 7.5), ANTIFOULING)
    LINES.mark(builder, builder.variety.pick(("SEA LANE", "ORION", "MISTRAL")), 8.4, -74.0, 1.0)
    LINES.mark(builder, builder.variety.pick(("OCEAN", "ALMA LINE", "MESA")), 2.6, -4.0, 3.2)
    LINES.mark_drafts(builder, (-78.0, 0.0, 80.0))
