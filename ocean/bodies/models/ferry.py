"""A ferry: a harbour boat of 28 m, a day ferry of 60 m, or a night ferry of 160 m."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder, Vessel, curve
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.cabin import Cabin, rounded_plan
from ocean.bodies.models.parts.lines import STATIONS, Lines
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety
from ocean.formats.meshes.model import Material

_WHITE = (Material(roughness=0.35, weathering=0.3), (0.76, 0.76, 0.73))
_KEPT_PAINT = Material(roughness=0.3, weathering=0.3, takes_paint=True)
_LIVERIES = (  # The hull's paint, and the trim's.
    ((0.012, 0.035, 0.14), (0.02, 0.12, 0.42)),
    ((0.74, 0.74, 0.71), (0.5, 0.025, 0.02)),
    ((0.015, 0.015, 0.018), (0.55, 0.04, 0.02)),
    ((0.74, 0.74, 0.71), (0.015, 0.06, 0.3)),
    ((0.015, 0.11, 0.06), (0.65, 0.45, 0.04)),
)
_DECKS = ((0.04, 0.13, 0.2), (0.04, 0.13, 0.07), (0.2, 0.21, 0.22))
# By the length: the beam, the draft, the freeboard and the number of saloon decks.
_SIZES = {28: (7.6, 1.5, 1.3, 1), 60: (13.0, 2.8, 2.8, 2), 160: (26.0, 6.0, 11.0, 4)}
_STOREY_M = 2.7


def build(variety: Variety) -> Vessel:
    """Build a ferry of the variety's length."""
    length = round(variety.length or 60)
    beam, draft, freeboard, storeys = _SIZES[length]
    rise = np.clip((STATIONS - 0.72) / 0.28, 0, 1)
    sheer = freeboard + 0.9 + curve(rise, 0, 0, 0.6 + length / 90)
    lines = Lines(length, beam, draft, sheer, 0.9, length / 13, (0.44, 0.15), (0.2, 0.1), (3, 0.5))
    builder, (paint, trim) = MeshBuilder(variety), variety.pick(_LIVERIES)
    deck, stripe = (y.WORN, variety.pick(_DECKS)), (y.GLOSS, trim)
    lines.plate(builder, draft / 8, deck, _KEPT_PAINT)
    lines.line_bulwark(builder, _WHITE, stay_spacing=6)
    lines.band(builder, sheer - 0.22 * freeboard, sheer - 0.08 * freeboard, stripe)
    builder.tube(lines.line(0.3 + freeboard / 5)[:44], beam / 90, fittings.RUBBER, 6, True)
    letters = stripe if paint[0] > 0.5 else _WHITE
    name = variety.pick(("ISLAND LINE", "SEALINE", "NORTH STAR"))
    lines.mark(builder, name, 0.45 * freeboard + 0.2, 0, 0.33 * freeboard, letters)
    edge = _saloons(builder, lines, freeboard, storeys, deck, stripe)
    _top_deck(builder, edge, lines, stripe)
    with builder.at((beam / 10, lines.deck_at(-0.4 * length), -0.4 * length), beam / 26, True):
        fittings.winch(builder)
    return builder.build("ferry", (paint,), gravity=freeboard / 4)


def _saloons(
    builder: MeshBuilder, lines: Lines, floor: float, storeys: int, deck: Coat, stripe: Coat
) -> Floats:
    """Each stands back from the one below. Return the edge of the uppermost deck."""
    length, half = lines.length, lines.beam / 2
    for storey in range(storeys):
        front, back = -0.29 * length + 1.8 * storey, (0.4 - 0.045 * storey) * length
        has_gallery = storey == max(storeys - 2, 1)
        width = half - (2.6 if length > 100 else 1.2) * has_gallery - 0.3
        plan = rounded_plan(width, front, back, 0.9 * half, facets=4)
        saloon = Cabin(builder, plan, (floor, floor + _STOREY_M), _WHITE, (1.3, 0, 0))
        are_cabins = length > 100 and storey in (0, 3)
        saloon.windows(1.15, 2.05, 2.6 if are_cabins else 1.7, 0.3 if are_cabins else 0.78)
        saloon.stripe(2.4, 2.65, stripe if storey == storeys - 1 else _WHITE)
        saloon.doors(0.9)
        plan = rounded_plan(half - 0.15, front + 0.9, back + 0.06 * length, 0.9 * half, facets=4)
        floor += _STOREY_M
        edge = Cabin(builder, plan, (floor - 0.1, floor), _WHITE).roof(0, 0.08, deck)
        builder.railing([*edge[-2:], edge[-1] * (0, 1, 1)], _WHITE, both_sides=True)
        for z in np.arange(edge[-1, 2] - 0.2, edge[-2, 2] if has_gallery else back, -4.0):
            pillar = [(half - 0.3, floor - _STOREY_M, z), (half - 0.3, floor, z)]
            builder.tube(pillar, 0.08, _WHITE, 6, both_sides=True)
        for z in (-12, -3, 6, 15) if has_gallery and length > 100 else ():
            with builder.at((half - 0.9, floor - _STOREY_M - 0.3, z), 0.95, both_sides=True):
                fittings.lifeboat(builder)
    return edge


def _top_deck(builder: MeshBuilder, edge: Floats, lines: Lines, stripe: Coat) -> None:
    (half, floor, stern), front, size = edge[-1], edge[0, 2] + 1.2, (lines.length / 60) ** 0.75
    plan = rounded_plan(0.72 * half, front, front + 6 * size, 0.45 * half)
    bridge = Cabin(builder, plan, (floor, floor + 2.4), _WHITE, (0.7, 0.1, 0))
    bridge.windows(1.1, 2.05, 1.2, share=0.86)
    roof = bridge.roof(0.35, 0.18)[0, 1]
    with builder.at((0, roof, front + 4 * size), size):
        fittings.radar_mast(builder, _WHITE)
    casing = rounded_plan(0.4 * half, 0.08 * lines.length, 0.22 * lines.length, 1, facets=2)
    Cabin(builder, casing, (floor, floor + 1.2 * size), _WHITE, (0.5, 0.2, 0)).roof(0)
    with builder.at((0, floor + 1.2 * size, 0.15 * lines.length), (1.9 * size, size, 1.9 * size)):
        fittings.funnel(builder, stripe, _WHITE)
    for z in np.linspace(front + 8 * size, stern - 1.5, 3 + round(lines.length / 25)):
        with builder.at((half - 0.6, floor, z), both_sides=True):
            fittings.raft_canister(builder)
    with builder.at((half, floor, stern - 3), both_sides=True):
        fittings.lifebuoy(builder)
    for z in np.arange(front + 7.5 * size, 0.06 * lines.length, 1.5):
        with builder.at((0, floor, z), both_sides=True):  # The benches.
            builder.block((0.6, 0.35, 0), (0.6 * half, 0.45, 0.45), stripe)
            builder.block((0.6, 0, 0.4), (0.6 * half, 0.85, 0.46), stripe)
    for index, (side, along) in enumerate(((1, 0.5), (1, 0.56), (-1, 0.7), (-1, 0.95), (1, 0.9))):
        with builder.at(
            (side * (half - 1.3), floor, front + along * (stern - front)), turn=side * 90
        ):
            person(builder, jacket=index + 1, stands=True)
