"""A 6 m rigid inflatable: a V hull in a collar of tubes, with a console and an outboard."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel, between
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.fittings import RUBBER, STAINLESS
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety
from ocean.formats.meshes.model import Material

_PAINTS = (
    (0.75, 0.13, 0.01),
    (0.2, 0.21, 0.23),
    (0.02, 0.02, 0.023),
    (0.6, 0.6, 0.58),
    (0.5, 0.02, 0.02),
)
_HULLS = ((0.025, 0.027, 0.03), y.WHITE, (0.25, 0.26, 0.27))
_TUBE = (Material(roughness=0.42, weathering=0.12, takes_paint=True), y.PLAIN)
_TUBE_M, _SOLE_M = 0.26, 0.14


def build(variety: Variety) -> Vessel:
    """Build a RIB, from lines that run from the transom to the stem."""
    builder, s = MeshBuilder(variety), np.sin(np.linspace(0, np.pi / 2, 33))
    hull = (y.GLOSS, variety.pick(_HULLS))
    keel = np.column_stack([0 * s, -0.36 + 0.8 * s**9, 2.4 - 4.95 * s])
    collar = np.column_stack([0.95 * (1 - s**4.5) ** 0.6, 0.33 + 0.42 * s**3.5, 2.4 - 5.15 * s])
    chine = collar * (0.9, 1, 0.98) - (0, 0.3, 0)
    builder.sheet(between(keel, chine, 0, 0.5, 1), hull, both_sides=True)
    builder.sheet([chine, collar], hull, both_sides=True)
    transom = np.array([keel[0], chine[0], collar[0] + (0, 0.2, 0)])
    builder.sheet([transom, transom * (0, 1, 1)], hull, both_sides=True)
    sole = collar * (0.85, 1, 0.98) - (0, 0.33 - _SOLE_M, 0)
    builder.sheet([sole, sole * (0, 1, 1)], (y.MATT, (0.16, 0.165, 0.17)), both_sides=True)
    _collar(builder, collar)
    with builder.at((0, 0.05, -0.3), 0.85):
        fittings.console(builder, hull)
    with builder.at((0, 0.02, 2.4), 0.95):
        fittings.outboard(builder)
    _stern_frame(builder)
    builder.blob((0, 0.4, 0.95), (0.2, 0.3, 0.62), hull, 0.3)
    builder.blob((0, 0.74, 0.95), (0.22, 0.08, 0.64), RUBBER, 0.5)
    for index, z in enumerate((0.55, 1.25)[: variety.pick((2, 1))]):
        with builder.at((0, 0.78, z)):
            person(builder, jacket=index)
    return builder.build("rib", _PAINTS, gravity=0.25)


def _collar(builder: MeshBuilder, line: Floats) -> None:
    cone = line[0] + np.outer((0.62, 0.6, 0.25), (0, 0, 1))
    radii = np.append((0, 0.09, _TUBE_M), np.linspace(_TUBE_M, 0.21, len(line)))
    builder.tube(np.vstack([cone, line]), radii, _TUBE, 14, both_sides=True)
    builder.blob(line[-1], 3 * [0.21], _TUBE)
    outward = np.cross((0, -1, 0), np.gradient(line, axis=0))
    outward *= radii[3:, None] / np.linalg.norm(outward, axis=1, keepdims=True)
    builder.tube(line + outward, 0.04, RUBBER, 6, both_sides=True)
    places = (line + 0.6 * outward + np.outer(0.8 * radii[3:], (0, 1, 0)))[1:20]
    sags = 0.07 * np.abs(np.sin(np.arange(len(places)) * np.pi / 3))
    builder.tube(places + np.outer(sags, (0.8, -0.6, 0)), 0.01, fittings.WHITE, 4, True)
    for patch in places[::3]:
        with builder.at(patch, both_sides=True):
            builder.blob((0, 0, 0), (0.05, 0.025, 0.08), RUBBER)


def _stern_frame(builder: MeshBuilder) -> None:
    for foot in (1.75, 2.3):
        hoop = [(0.66, _SOLE_M, foot), (0.58, 1.5, 2.25), (0.42, 1.72, 2.3), (0, 1.74, 2.3)]
        builder.tube(hoop, 0.024, STAINLESS, 6, both_sides=True)
    builder.tube([(0.4, 1.72, 2.3), (0.4, 2.15, 2.35)], 0.008, fittings.WHITE, 4)
    builder.lathe([(0.2, 0), (0.22, 0.08), (0.15, 0.17), (0, 0.19)], fittings.WHITE, (0, 1.76, 2.3))
