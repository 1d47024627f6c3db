"""Solids in the water."""

import numpy as np
import pytest

from tests.helpers import render


def test_still_water_mirrors_a_wall_where_geometry_says():
    wall = {"start": [-5, -10], "end": [5, -10], "height": 2, "thickness": 0.01}
    scene = {"camera": {"position": [0, 3, 0], "pitch": -15}, "sky": {"sun_azimuth": 180}}
    walled, bare = (
        render(scene | {"ripples": {"walls": walls}}, size=(640, 360), passes=("hdr", "position"))
        for walls in ([wall], [])
    )
    is_changed = np.abs(walled.hdr / bare.hdr - 1).max(axis=-1)[:, 320] > 0.1
    assert bare.position[np.flatnonzero(is_changed)[-1], 320, 2] == pytest.approx(-6, abs=0.1)
