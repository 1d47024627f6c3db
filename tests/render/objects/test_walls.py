"""Walls and paddles as they are drawn."""

import pytest

import ocean
from tests.helpers import render

ABOVE = {"position": [0, 40, 0], "pitch": -90}


def test_a_wall_is_a_solid_of_its_size():
    wall = {"start": [-5, 0], "end": [5, 0], "thickness": 2, "height": 1.5}
    scene = {"ripples": {"walls": [wall]}, "camera": ABOVE}
    frame = render(scene, size=(400, 400), passes=("mask", "position", "normal"))
    top = frame.position[frame.mask == 3]
    assert top.min(axis=0) == pytest.approx([-5, 1.5, -1], abs=0.08)
    assert top.max(axis=0) == pytest.approx([5, 1.5, 1], abs=0.08)
    assert frame.normal[200, 200, 1] > 0.99


def test_a_paddle_moves():
    paddle = {"start": [0, -5], "end": [0, 5], "amplitude": 0.2, "period": 2}
    with ocean.Renderer({"ripples": {"paddles": [paddle]}, "camera": ABOVE}, (400, 400)) as r:
        frames = [r.render(time, passes=("mask", "position")) for time in (0, 1, 2)]
    start, halfway, end = (frame.position[frame.mask == 3][:, 0].mean() for frame in frames)
    assert abs(start - halfway) > 0.4
    assert start == pytest.approx(end, abs=0.01)
