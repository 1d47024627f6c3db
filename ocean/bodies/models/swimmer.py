"""A person in the water, who treads it, waves, swims or lies back."""

from typing import NamedTuple

import numpy as np

from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import Coat, MeshBuilder, Vessel
from ocean.bodies.models.parts.people import HAIRS, JACKETS, SKINS
from ocean.bodies.models.variety import Variety
from ocean.formats.meshes.model import Material

_JACKET, _WET_SKIN = (Material(takes_paint=True), y.PLAIN), Material(roughness=0.4)
_PAINTS = ((0.9, 0.16, 0.01), (0.8, 0.6, 0.02), (0.6, 0.02, 0.02), (0.02, 0.1, 0.4))

_Arm = tuple[tuple[tuple[float, float, float], ...], tuple[float, float, float]]
"""The right shoulder, elbow and wrist, and the hand's half-sizes."""
_RAISED: _Arm = ((0.18, -0.03, 0.27), (0.36, 0.2, 0.26), (0.4, 0.47, 0.22)), (0.045, 0.09, 0.018)
_SCULLING: _Arm = (
    ((0.18, -0.05, 0.27), (0.43, -0.1, 0.17), (0.58, -0.07, -0.05)),
    (0.05, 0.02, 0.09),
)
_HOLDING: _Arm = ((0.18, -0.04, 0.27), (0.3, -0.1, 0.05), (0.1, 0.09, 0.02)), (0.05, 0.04, 0.06)
_STROKING: _Arm = ((0.18, -0.02, 0.27), (0.33, 0.22, 0.14), (0.25, 0.08, -0.14)), (0.04, 0.03, 0.09)


class _Posture(NamedTuple):
    right: _Arm
    left: _Arm
    hips: tuple[float, float]
    """Their height, and their place along the body."""
    knees: tuple[float, float]
    feet: tuple[float, float]


_POSTURES = (
    _Posture(_RAISED, _SCULLING, (-0.5, -0.03), (-0.55, -0.42), (-0.92, -0.6)),
    _Posture(_SCULLING, _SCULLING, (-0.56, 0.22), (-0.85, -0.05), (-1.25, 0.15)),
    _Posture(_RAISED, _RAISED, (-0.56, 0.22), (-0.95, 0.1), (-1.3, 0.3)),
    _Posture(_HOLDING, _HOLDING, (-0.3, -0.15), (-0.02, -0.45), (-0.3, -0.78)),
    _Posture(_STROKING, _SCULLING, (-0.14, 0.85), (-0.16, 1.28), (-0.06, 1.68)),
)


def build(variety: Variety) -> Vessel:
    """The face is toward the bow."""
    builder, posture = MeshBuilder(variety), variety.pick(_POSTURES)
    skin = (_WET_SKIN, variety.pick(SKINS))
    hair = (y.GLOSS, variety.pick(((0.02, 0.013, 0.008), *HAIRS, *JACKETS[:2])))
    clothes = variety.pick(((y.MATT, (0.02, 0.035, 0.08)), skin, (y.MATT, variety.pick(JACKETS))))
    builder.blob((0, 0.2, 0.3), (0.078, 0.112, 0.095), skin)
    builder.blob((0, 0.235, 0.322), (0.084, 0.09, 0.092), hair)
    builder.blob((0, 0.185, 0.205), (0.015, 0.026, 0.018), skin)
    builder.tube([(0, 0.14, 0.31), (0, 0.0, 0.27)], 0.05, skin)
    for side in (-1, 1):
        builder.blob((side * 0.034, 0.215, 0.215), (0.014, 0.008, 0.008), (y.GLOSS, HAIRS[0]))
    _body(builder, posture, skin, clothes)
    if posture.right is not _STROKING and variety.pick((True, True, False)):
        builder.blob((0, 0.05, 0.41), (0.17, 0.075, 0.07), _JACKET, 0.7)
        for side in (-1, 1):
            builder.blob((side * 0.115, 0.0, 0.17), (0.095, 0.11, 0.23), _JACKET, 0.7)
            builder.blob((side * 0.115, 0.07, 0.13), (0.05, 0.037, 0.05), (y.GLOSS, y.WHITE), 0.5)
    return builder.build("swimmer", _PAINTS, gravity=-0.75 if variety.variant else -0.45)


def _body(builder: MeshBuilder, posture: _Posture, skin: Coat, clothes: Coat) -> None:
    chest, hips = np.array([0, -0.06, 0.25]), np.array([0, *posture.hips])
    trunk = [(0, 0.02, 0.29), chest, chest + 0.54 * (hips - chest), hips]
    builder.tube(trunk, (0.05, 0.18, 0.16, 0.15), clothes, 12)
    leg = [hips + np.array([0.09, 0.04, 0.03]), (0.15, *posture.knees), (0.16, *posture.feet)]
    with builder.at((0, 0, 0), both_sides=True):
        builder.tube(leg, (0.09, 0.065, 0.045), clothes)
        builder.blob(np.add(leg[-1], (0, -0.02, -0.06)), (0.045, 0.04, 0.12), (y.GLOSS, HAIRS[0]))
    for side, (arm, hand) in ((1, posture.right), (-1, posture.left)):
        builder.tube(np.multiply(arm, (side, 1, 1)), (0.06, 0.048, 0.035), clothes)
        builder.blob(np.multiply(arm[-1], (side, 1, 1)), hand, skin)
