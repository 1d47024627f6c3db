"""An offshore wind turbine on a monopile. Its rotor is 150 m across, and faces the bow."""

from dataclasses import replace

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel
from ocean.bodies.models.parts import fittings
from ocean.bodies.models.parts.lettering import lettering
from ocean.bodies.models.variety import Variety
from ocean.formats.meshes.model import Material

_GREY = (Material(roughness=0.4, weathering=0.12), (0.66, 0.67, 0.66))
_YELLOW, _RED = (y.WORN_PAINT, y.PLAIN), (0.5, 0.03, 0.02)
_PILE_M, _PLATFORM_M, _HUB = 3.2, 17.0, np.array([0, 100.0, -7.0])
# From the root of a blade to its tip: the radius, the chord, the thickness over that, and twist.
_BLADE = np.array(
    [
        (1.5, 3.2, 1.0, 0.3),
        (5, 3.3, 0.92, 0.3),
        (10, 4.4, 0.52, 0.26),
        (16, 5.0, 0.35, 0.19),
        (28, 3.9, 0.26, 0.11),
        (45, 2.7, 0.21, 0.05),
        (60, 1.9, 0.18, 0.02),
        (60.1, 1.9, 0.18, 0.02),
        (66, 1.55, 0.18, 0.01),
        (66.1, 1.55, 0.18, 0.01),
        (73, 0.95, 0.18, 0),
        (75, 0.1, 0.18, 0),
    ]
)


def build(variety: Variety) -> Vessel:
    """Build a turbine. The variant says where its blades have stopped."""
    builder = MeshBuilder(variety)
    builder.lathe([(_PILE_M, -12), (_PILE_M, 0), (_PILE_M, _PLATFORM_M)], _YELLOW, sides=32)
    builder.lathe([(2.95, _PLATFORM_M), (2.7, 55), (2.0, _HUB[1] - 2)], _GREY, sides=32)
    _platform(builder)
    _boat_landing(builder)
    with builder.at(_HUB):
        builder.blob((0, 0.3, 9.5), (3.1, 3.1, 7.6), _GREY, 0.35)
        builder.blob((0, 0, 0), (2.7, 2.7, 3.6), _GREY)
        hoist = [(0, 3.4, 11), (2.6, 3.4, 11), (2.6, 3.4, 16.5), (0, 3.4, 16.5)]
        builder.railing(hoist, (y.GLOSS, _RED), both_sides=True, height=1.5)
        colours = np.tile(_GREY[1], (len(_BLADE), 1, 1))
        colours[7:9] = variety.pick((_GREY[1], _RED))
        for angle in variety.about(0.25, 1.05) + np.arange(3) * 2 * np.pi / 3:
            builder.sheet(_blade(angle), (_GREY[0], colours))
    vessel = builder.build("turbine", ((0.7, 0.45, 0.02),), gravity=0.0)
    return replace(vessel, design=replace(vessel.design, keeps_origin=True))


def _blade(angle: float) -> Floats:
    radius, chord, thickness, twist = _BLADE.T[..., None]
    around = np.linspace(0, 2 * np.pi, 15)
    along = chord * (0.5 * np.cos(around) + 0.22 * (1 - thickness))
    across = chord * thickness / 2 * np.sin(around) * (1 - 0.6 * (1 - thickness) * np.cos(around))
    section = (along + 1j * across) * np.exp(1j * twist)
    swept = (section.real + 1j * radius) * np.exp(1j * angle)
    return np.stack([swept.real, swept.imag, section.imag - 4 * (radius / 75) ** 2], axis=-1)


def _platform(builder: MeshBuilder) -> None:
    builder.lathe([(_PILE_M, _PLATFORM_M - 1.4), (5.8, _PLATFORM_M - 0.3)], _YELLOW)
    builder.lathe([(5.8, _PLATFORM_M - 0.3), (5.8, _PLATFORM_M)], _YELLOW)
    builder.lathe([(5.8, _PLATFORM_M), (0, _PLATFORM_M)], fittings.MACHINE)
    builder.railing(fittings.ring(5.7, 17)[:, [1, 0, 2]] + (0, _PLATFORM_M, 0), _YELLOW)
    davit = np.add([(0, 0, 0), (0, 3.6, 0), (2.6, 4.4, 1.6)], (4.3, _PLATFORM_M, 2.6))
    builder.tube(davit, 0.2, _YELLOW, 6)
    builder.block((2.6, _PLATFORM_M, -0.5), (3, _PLATFORM_M + 2.2, 0.5), fittings.MACHINE)
    right, up = np.moveaxis(1.3 * lettering(builder.variety.pick(("A04", "E12", "C28"))), -1, 0)
    for turn in (0.5, 2.6, 4.7):
        around = (_PILE_M + 0.05) * np.exp(1j * (turn - right / _PILE_M))
        builder.quads(np.stack([around.real, 12.4 + up, around.imag], axis=-1), fittings.IRON)


def _boat_landing(builder: MeshBuilder) -> None:
    for z in (-0.9, 0.9):
        builder.tube([(-4.4, -3, z), (-4.4, 9, z)], 0.22, _YELLOW)
        for height in (-2, 3, 8.5):
            builder.tube([(-4.4, height, z), (-3, height, z)], 0.17, _YELLOW, 6)
    with builder.at((-3.9, -2, 0)):
        fittings.ladder(builder, _PLATFORM_M + 2, _YELLOW)
    builder.tube([(1.5, -12, 3.2), (1.5, _PLATFORM_M - 1, 3.2)], 0.2, _YELLOW, 6)
