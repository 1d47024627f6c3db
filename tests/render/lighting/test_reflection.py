"""Solids in the water."""

import numpy as np
import pytest

import ocean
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


def test_a_boats_reflection_stays_with_it_on_a_glassy_swell():
    """The swell is 1 m high. A face that leans toward the eye truly shortens a reflection."""
    scene = {"camera": {"position": [0, 6, 0], "pitch": -14, "fov": 20}, "wind": {"speed": 0}}
    scene |= {"sky": {"sun_azimuth": 170}, "water": {"clarity": 0.5}}
    boat = {"model": "motorboat", "position": [0, -22], "heading": 90, "colour": "#ff0000"}
    swell = {"model": "gerstner", "amplitude": 0.5, "wavelength": 100, "steepness": 0}

    def rows_and_gaps(waves, times):
        whole = scene | {"waves": waves, "objects": [boat]}
        with ocean.Renderer(whole, (60, 300), "medium") as renderer:
            frames = [renderer.render(time, passes=("hdr", "mask")) for time in times]
        for frame in frames:
            red, _, blue = frame.hdr[:, 30].T
            waterline = np.flatnonzero(frame.mask[:, 30] == 3)[-1]
            mirrored = np.flatnonzero((red > 0.7 * blue)[waterline + 1 :])
            yield len(mirrored), mirrored[0]

    ((flat_rows, flat_gap),) = rows_and_gaps([], [0])
    rows, gaps = np.transpose(list(rows_and_gaps([swell], range(8))))
    print(f"{(rows / flat_rows).round(2)} of {flat_rows} rows; gaps of {gaps} and {flat_gap}")
    assert flat_rows > 15
    assert rows.min() >= 0.7 * flat_rows
    assert gaps.max() <= flat_gap + 4


def test_a_posed_object_over_the_sea_is_mirrored_in_the_sea_and_not_at_its_own_foot():
    """From 4 m up, a thing 2 m up and 30 m away shows on the water at 30 · 4 / (4 + 2) m."""
    raft = {"model": "liferaft", "length": 1, "colour": "#ff0000"}
    scene = {"camera": {"position": [0, 4, 0], "pitch": -8, "fov": 20}, "objects": [raft]}
    scene |= {"sky": {"sun_azimuth": 170}, "wind": {"speed": 0}}
    with ocean.Renderer(scene, (60, 300), "medium") as renderer:
        lifted = {0: ocean.Pose((0, 1.8, -30))}
        frame = renderer.render(passes=("hdr", "mask", "position"), poses=lifted)
    is_mirrored = (frame.hdr[..., 0] > 0.7 * frame.hdr[..., 2]) & (frame.position[..., 2] > -25)
    assert frame.position[is_mirrored & (frame.mask == 1), 2].mean() == pytest.approx(-20, abs=0.7)
