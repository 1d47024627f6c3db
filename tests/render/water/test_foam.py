"""Whitecaps, surf and spray."""

import numpy as np
import pytest

import ocean
from tests.helpers import UNIX_TIME, render

GALE = {"waves": [{"model": "wind", "speed": 16, "direction": 270}]}


def from_above(height, x=0.0):
    return ocean.Camera((x, height, 0), pitch=-90, fov=60)


@pytest.mark.parametrize("speed", [8, 12, 17, 22])
def test_cover_follows_monahans_law_from_near_and_far(speed):
    scene = {"waves": [{"model": "wind", "speed": speed}]}
    with ocean.Renderer(scene, (400, 400), "medium") as renderer:
        cameras = [from_above(200), from_above(5000), ocean.Camera((0, 40, 0), pitch=-25)]
        covers = [renderer.render(camera=each, passes="foam").foam.mean() for each in cameras]
    ratios = np.array(covers) / (3.84e-6 * speed**3.41)
    print(f"foam against Monahan: {ratios.round(2)}")
    assert np.all((ratios > 0.5) & (ratios < 2))


@pytest.mark.parametrize(("scene", "overrides"), [("calm", {}), ("storm", {"water.foam": 0})])
def test_there_is_none_in_a_calm_or_when_switched_off(scene, overrides):
    assert not render(scene, overrides, quality="low", passes="foam").foam.any()


@pytest.mark.parametrize("start", [0, UNIX_TIME])
def test_it_is_the_same_at_any_frame_rate_after_a_jump_and_after_a_flight(start):
    def foam_after(times, flying=0):
        with ocean.Renderer(GALE, (100, 100), "low") as renderer:
            for time in times:
                renderer.render(start + time, from_above(80, flying * (6 - time)), "foam")
            return renderer.render(start + 6, from_above(80), "foam").foam

    jumped = foam_after([])
    assert jumped.std() > 0.03
    for played in (foam_after(np.arange(0, 6, 1 / 20), flying=30), foam_after(range(-30, 6))):
        assert np.array_equal(played, jumped)


def test_it_is_born_on_crests_and_lingers():
    with ocean.Renderer(GALE, (400, 400), "medium") as renderer:
        before, now, after = (
            renderer.render(time, from_above(500), ("foam", "position")) for time in (0, 0.7, 3)
        )
    heights = now.position[..., 1]
    assert heights[now.foam - before.foam > 0.4].mean() > 0.4 * heights.std()
    assert after.foam[now.foam > 0.7].mean() > 3 * after.foam.mean()


def test_old_foam_streaks_along_the_wind():
    foam = render(GALE, None, (400, 400), "medium", camera=from_above(60), passes="foam").foam
    along, across = (np.abs(np.diff(foam, axis=axis)).mean() for axis in (1, 0))
    assert across > 1.3 * along
