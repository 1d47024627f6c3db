"""A liferaft for eight: two tubes, a canopy on an arch, and a grab line."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel
from ocean.bodies.models.variety import Variety
from ocean.formats.meshes.model import Material

_CANOPY = (Material(roughness=0.55, takes_paint=True), y.PLAIN)
_PAINTS = ((0.85, 0.12, 0.01), (0.8, 0.55, 0.02), (0.7, 0.04, 0.015))
_RUBBER = (Material(roughness=0.5), (0.018, 0.018, 0.02))


def build(variety: Variety) -> Vessel:
    """Build a liferaft, with its door open toward the bow."""
    builder, turns = MeshBuilder(variety), np.linspace(0, 2 * np.pi, 65)
    # It is sewn from eight straight lengths, which pressure has nearly rounded.
    ring = np.column_stack([np.sin(turns), 0 * turns, -np.cos(turns)])
    ring *= 1.05 + 0.018 * np.cos(8 * turns)[:, None]
    for height in (0.05, 0.3):
        builder.tube(ring + np.array([0, height, 0]), 0.145, _RUBBER, 14)
    builder.lathe([(0, -0.07), (0.7, -0.07), (1.05, -0.04)], _RUBBER, sides=32)
    canopy = _canopy(ring)
    builder.sheet(canopy[:, 6:59], _CANOPY)
    for door in (slice(0, 7), slice(58, 65)):
        builder.sheet(canopy[8:, door], _CANOPY)
    for start in range(10, 56, 8):
        builder.sheet(canopy[5:7, start : start + 3] * 1.006, (y.GLOSS, (0.75, 0.76, 0.78)))
    sag = 0.12 * np.abs(np.sin(4 * turns))
    builder.tube(ring * 1.15 + np.outer(0.24 - sag, (0, 1, 0)), 0.008, (y.MATT, y.WHITE), 4)
    builder.lathe([(0.04, 0), (0.04, 0.06), (0, 0.09)], (y.GLOSS, y.WHITE), (0, 1.36, 0), 8)
    return builder.build("liferaft", _PAINTS, gravity=0.2)


def _canopy(ring: Floats) -> Floats:
    """Return the canopy, which is taut over the arch and hangs flatter before and behind it."""
    rising = np.linspace(0, 1, 15)[:, None]
    on_arch = np.abs(ring[:, 0] / np.linalg.norm(ring, axis=1)) ** 6
    inward = (1 - rising) + on_arch * (np.sqrt(1 - rising**2) - (1 - rising)) * 0.8
    inward += 0.12 * np.sin(np.pi * rising) * (1 - on_arch)
    points: Floats = ring * 1.06 * inward[..., None]
    points[..., 1] = 0.4 + 0.97 * rising
    return points
