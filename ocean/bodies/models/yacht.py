"""An 11 m sloop: on a reach with the wind to port, or with its sails furled."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.models import mesh_builder as y
from ocean.bodies.models.mesh_builder import MeshBuilder, Vessel, between, curve
from ocean.bodies.models.parts.people import person
from ocean.bodies.models.variety import Variety

_PAINTS = (y.WHITE, y.WHITE, (0.012, 0.03, 0.12), (0.35, 0.02, 0.02), (0.02, 0.1, 0.06))
_CANVASES = ((0.015, 0.03, 0.1), (0.02, 0.12, 0.4), (0.2, 0.02, 0.02), (0.45, 0.4, 0.3))
_MAST_Z, _MASTHEAD_M, _BOOM_M = -0.9, 15.2, 2.35
_WHITE, _SPAR, _BOTTOM = (y.GLOSS, y.WHITE), (y.METAL, y.STEEL), (y.MATT, (0.02, 0.03, 0.07))
_SAILCLOTH, _LAYER_SHADE = np.array([0.74, 0.72, 0.66]), 0.72
# Each panel's rows begin with three that are close together, for its seam.
_PANELS, _PANEL = 12, (0, 0.035, 0.07, 0.38, 0.69)
_PANEL_ROWS = len(_PANEL)
_SAIL_ROWS = np.append(np.add.outer(np.arange(_PANELS), _PANEL) / _PANELS, 1)


def build(variety: Variety) -> Vessel:
    """Build a sailing yacht, from lines that run from the transom to the stem."""
    builder, s = MeshBuilder(variety), np.linspace(0, 1, 49)
    breadth = curve(s, 1.42, 2.05, 2.25, 1.35, 0.01)
    sheer = np.column_stack([breadth, curve(s, 1.0, 0.98, 1.15, 1.38), 5.5 - 11 * s])
    depth = curve(s, 0.04, 0.55, 0.75, 0.55, 0.06)

    def line(height: Floats) -> Floats:
        """Along the hull at those heights, where each section is a superellipse."""
        up = np.clip((height + depth) / (sheer[:, 1] + depth), 0, 1)
        depth_ratio = curve(s, 3.2, 3.0, 2.4, 1.3)
        rake = (1 - up) * (0.55 * s**6 + 0.3 * (1 - s) ** 8)
        return np.column_stack(
            [
                breadth * (1 - (1 - up) ** depth_ratio) ** (1 / depth_ratio),
                height,
                sheer[:, 2] + rake,
            ]
        )

    bottom = [line(-depth + (depth + 0.06) * share**2) for share in np.linspace(0, 1, 8)]
    sides = [line(0.16 + (sheer[:, 1] - 0.16) * share) for share in np.linspace(0, 1, 7)]
    builder.sheet(bottom, _BOTTOM, both_sides=True)
    builder.sheet([bottom[-1], sides[0]], (y.GLOSS, (0.35, 0.02, 0.02)), both_sides=True)
    builder.sheet(sides, (y.PAINT, y.PLAIN), both_sides=True)
    stern = np.array([each[0] for each in (*bottom, *sides)])
    builder.sheet([stern, stern * (0, 1, 1)], (y.PAINT, y.PLAIN), both_sides=True)
    builder.blob((0, -1.1, -0.1), (0.07, 0.85, 0.75), _BOTTOM, 0.5)
    builder.blob((0, -0.8, 4.3), (0.04, 0.75, 0.26), _BOTTOM, 0.6)
    canvas = (y.MATT, variety.pick(_CANVASES))
    _deck(builder, sheer, canvas)
    _rig(builder, sheer, canvas)
    return builder.build("yacht", _PAINTS, -0.2, variety.has_sails)


def _deck(builder: MeshBuilder, sheer: Floats, canvas: y.Coat) -> None:
    builder.sheet([sheer, sheer * (0.93, 1.02, 1)], _WHITE, both_sides=True)
    builder.sheet(
        [sheer * (0.93, 1.02, 1), sheer * (0, 1.06, 1)], (y.MATT, (0.42, 0.31, 0.2)), True
    )
    builder.blob((0, 1.12, -0.2), (1.08, 0.46, 2.35), _WHITE, 0.5)
    builder.blob((0, 1.33, 0.35), (1.075, 0.085, 1.35), (y.GLASS, y.TINTED), 0.2)
    builder.blob((0, 1.55, 1.85), (0.85, 0.42, 0.55), canvas, 0.6)
    for side in (-1, 1):
        builder.blob((side * 1.02, 1.1, 3.4), (0.17, 0.22, 1.5), _WHITE, 0.4)
        builder.lathe(
            [(0.08, 0), (0.055, 0.06), (0.07, 0.14), (0, 0.14)], _SPAR, (side * 1.02, 1.3, 3), 10
        )
    rail = sheer[::4] * (0.96, 1, 0.995)
    for height in (0.32, 0.62):
        builder.tube(rail + np.array([0, height, 0]), 0.007, _SPAR, 4, both_sides=True)
    for foot in rail[::2]:
        builder.tube([foot, foot + np.array([0, 0.63, 0])], 0.013, _SPAR, 5, both_sides=True)
    around = np.linspace(0, math.tau, 19)
    wheel = np.column_stack([0.42 * np.cos(around), 1.55 + 0.42 * np.sin(around), 4.2 + 0 * around])
    builder.tube(wheel, 0.016, _SPAR, 5)
    for jacket, seat in ((1, (-0.35, 1.35, 4.75)), (0, (-1.05, 1.32, 3.5))):
        if builder.variety.has_sails:
            with builder.at(seat):
                person(builder, jacket)


def _rig(builder: MeshBuilder, sheer: Floats, canvas: y.Coat) -> None:
    head, hounds = np.array([0, _MASTHEAD_M, _MAST_Z + 0.25]), np.array([0, 13.9, _MAST_Z + 0.15])
    gooseneck, tack = np.array([0, _BOOM_M, _MAST_Z + 0.1]), sheer[-1] + (0, 0.15, 0.2)
    builder.tube([(0, 1.4, _MAST_Z), hounds, head], (0.09, 0.07, 0.045), _SPAR, 10)
    for stay in ([tack, hounds], [head, sheer[0] * (0, 1, 1)]):
        builder.tube(stay, 0.008, _SPAR, 4)
    tips = [(1.0, 5.8, _MAST_Z + 0.35), (0.75, 10.0, _MAST_Z + 0.35)]
    builder.tube([sheer[26], *tips, hounds], 0.007, _SPAR, 4, both_sides=True)
    for tip in tips:
        builder.tube([(0, tip[1], _MAST_Z), tip], 0.022, _SPAR, 5, both_sides=True)
    if not builder.variety.has_sails:
        end = gooseneck + np.array([0, 0.1, 4.5])
        cover = between(gooseneck, end, 0, 0.01, 0.3, 0.99, 1) + np.array([0, 0.1, 0])
        builder.tube(cover, (0, 0.3, 0.22, 0.12, 0), canvas)
        builder.tube(between(tack, hounds, 0.03, 0.1, 0.95), (0.04, 0.085, 0.03), canvas)
        builder.tube([head, end, (0, 1.2, 3.6)], 0.008, (y.MATT, y.WHITE), 4)
        return
    clew = _sail(builder, gooseneck, head, foot_m=4.5, roach=0.28, sheeted=math.radians(19))
    builder.tube([gooseneck - (0, 0.07, 0), clew - (0, 0.07, 0)], 0.075, _SPAR)
    builder.tube([clew, (0, 1.2, 3.6)], 0.012, (y.MATT, y.WHITE), 4)
    clew = _sail(builder, tack, hounds, foot_m=4.7, roach=0.0, sheeted=math.radians(21))
    builder.tube([clew, (1.02, 1.4, 3)], 0.01, (y.MATT, y.WHITE), 4)


def _sail(
    builder: MeshBuilder, tack: Floats, head: Floats, foot_m: float, roach: float, sheeted: float
) -> Floats:
    """Cambered, and twisted open toward its head. Gives its clew."""
    up, aft = np.meshgrid(_SAIL_ROWS, np.linspace(0, 1, 17), indexing="ij")
    chord = foot_m * (1 - up) * (1 + 2 * roach * up**1.5) + 0.08
    angle, belly = (
        sheeted + 0.33 * up,
        (0.06 + 0.08 * np.sqrt(up)) * 2.6 * aft * (1 - aft**2) ** 1.2,
    )
    belly += _creases(up * (head - tack)[1], chord * (1 - aft)) * aft * (1 - aft) / chord
    starboard = chord * (aft * np.sin(angle) + belly * np.cos(angle))
    astern = chord * (aft * np.cos(angle) - belly * np.sin(angle))
    points = (
        tack + up[..., None] * (head - tack) + np.stack([starboard, 0.06 * chord * aft, astern], -1)
    )
    # Against the light, cloth is darker where it is doubled: at seams, edges, corners and battens.
    rows = np.indices(up.shape)[0]
    layers = (
        1.0
        + (rows % _PANEL_ROWS == 1)
        + 0.6 * np.isin(aft, (0, 1))
        + 0.12 * (rows // _PANEL_ROWS % 2)
    )
    corner = np.minimum(np.hypot(14 * up, foot_m * np.minimum(aft, 1 - aft)), 9 * (1 - up))
    layers += 1.2 * (corner < 0.9) + 2.0 * (roach > 0) * (rows % (3 * _PANEL_ROWS) == 11) * (
        aft > 0.6
    )
    builder.sheet(points, (y.CLOTH, _SAILCLOTH * _LAYER_SHADE ** (layers[..., None] - 1)))
    clew: Floats = points[0, -1]
    return clew


def _creases(up_m: Floats, ahead_m: Floats) -> Floats:
    """In metres. They fan out from the clew, which the sheet pulls on, and girt the cloth above."""
    angle, away = np.arctan2(up_m, ahead_m + 0.1), np.hypot(up_m, ahead_m)
    fanned = np.sin(19 * angle + 2 * np.sin(7 * angle)) * away * np.exp(-away / 2.2)
    creases: Floats = 0.1 * fanned + 0.035 * np.sin(
        5.3 * up_m + 2.4 * ahead_m + 2 * np.sin(1.7 * up_m)
    )
    return creases
