"""Whitecaps, surf and spray."""

import numpy as np
import pytest
from scipy import ndimage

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
@pytest.mark.slow
def test_there_is_none_in_a_calm_or_when_switched_off(scene, overrides):
    assert not render(scene, overrides, quality="low", passes="foam").foam.any()


@pytest.mark.parametrize("start", [0, UNIX_TIME])
@pytest.mark.slow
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


def test_old_foam_moves_with_the_water_under_it():
    step, side = 0.25, 400
    camera = ocean.Camera((0, 300, 0), pitch=-90, fov=5)
    with ocean.Renderer(GALE, (side, side), "high") as renderer:
        before, after = (renderer.render(t, camera, ("foam", "position")) for t in (0, step))
    is_old = (before.foam > 0.02) & (ndimage.maximum_filter(before.foam, 15) < 0.7)
    x, _, z = before.position[is_old].T
    velocities = ocean.Sea(ocean.load_scene(GALE)).velocity(x, z, step / 2)[:, ::-2].T
    velocities[1] += 0.02 * 16  # The wind drags the very surface along at 2 to 3% of its speed.
    moves = velocities * step * before.intrinsics[0, 0] / 300

    def likeness(share):
        found = ndimage.map_coordinates(after.foam, np.nonzero(is_old) + share * moves, order=1)
        return np.corrcoef(before.foam[is_old], found)[0, 1]

    shares = np.arange(-1, 3.01, 0.1)
    best = max(shares, key=likeness)
    print(f"old foam moves {best:.1f} times as far as the water: {likeness(best):.2f} alike")
    assert best == pytest.approx(1, abs=0.25)
    assert likeness(best) > likeness(0) + 0.25


def test_old_foam_streaks_along_the_wind():
    foam = render(GALE, None, (400, 400), "medium", camera=from_above(60), passes="foam").foam
    along, across = (np.abs(np.diff(foam, axis=axis)).mean() for axis in (1, 0))
    assert across > 1.3 * along


def test_a_front_runs_with_its_crest_and_leaves_a_thinner_trail():
    with ocean.Renderer(GALE, (400, 400), "medium") as renderer:
        now, later = (renderer.render(time, from_above(250), "foam").foam for time in (0, 0.6))
    fronts, metres = now > 0.85, 2 * 250 * np.tan(np.radians(30)) / 400
    born = later - now > 0.5  # Old foam stays where it was, so only new foam shows the motion.
    overlaps = [np.sum(fronts & np.roll(born, -shift, axis=1)) for shift in range(-9, 10)]
    speed = (np.argmax(overlaps) - 9) * metres / 0.6
    assert 2 < speed < 9  # Breakers 18 m long travel at 5.3 m/s.
    behind, ahead = (np.roll(later, shift, axis=1)[born].mean() for shift in (8, -8))
    assert 0.7 > behind > 1.2 * ahead


def beaufort(force, **keys):
    return {"waves": [{"model": "beaufort", "force": force, "direction": 270}], **keys}


def test_whitecaps_begin_at_force_3_and_whiten_the_sea_by_force_12():
    forces = (2, 3, 5, 7, 9, 12)
    frames = (
        render(beaufort(each), quality="low", camera=from_above(600), passes="foam")
        for each in forces
    )
    covers = [frame.foam.mean() for frame in frames]
    assert covers[0] == 0 < covers[1] < 0.005
    assert np.all(np.diff(covers) > 0)
    assert covers[-1] > 0.3


def test_from_force_10_spray_cuts_the_visibility():
    def contrast(force):
        camera = ocean.Camera((0, 30, 0), pitch=-1.5, fov=2)
        white, black = (
            render(
                beaufort(force, water={"colour": [c] * 3, "foam": 0}),
                size=(40, 20),
                quality="low",
                camera=camera,
                passes="hdr",
            ).hdr
            for c in (1, 0)
        )
        return np.mean(white - black) / white.mean()

    assert contrast(8) > 0.6 > 0.2 > contrast(12)
