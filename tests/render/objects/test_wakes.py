"""Wakes, measured as a user would: by `Renderer.height` and by the passes."""

import numpy as np
import pytest

import ocean
from tests.helpers import FAR, GRAVITY, UNIX_TIME, render

LOOKING_DOWN = ocean.Camera((0, 150, 40), pitch=-90, fov=40)


def sailing(model="yacht", **keys):
    """It is at the origin at time 0, going north on a flat sea."""
    return {"objects": [{"model": model, **keys}]}


def heights(scene, x, z, time=0):
    with ocean.Renderer(scene, (8, 8), "low") as renderer:
        return renderer.height(x, z, time)


@pytest.mark.parametrize(("model", "speed"), [("yacht", 3), ("motorboat", 6), ("ship", 11)])
def test_transverse_waves_keep_up_with_the_hull_and_stay_in_kelvins_wedge(model, speed):
    wavelength, length = 2 * np.pi * speed**2 / GRAVITY, {"ship": 200}.get(model, 12)
    astern = np.linspace(length, length + 6 * wavelength, 600)
    along = heights(sailing(model, speed=speed), 0, astern)
    rising = astern[1:][(along[:-1] < 0) & (along[1:] >= 0)]
    ratio = np.diff(rising).mean() / wavelength

    reach = 10 * wavelength + 5 * length
    x, z = np.meshgrid(np.linspace(-reach, reach, 301), np.linspace(-length, reach, 201))
    energy = heights(sailing(model, speed=speed), x, z) ** 2
    beyond = energy[np.degrees(np.arctan2(np.abs(x), z + length / 2)) > 25].sum() / energy.sum()
    print(f"{model}: wavelength {ratio:.4f} of 2πU²/g, {beyond:.2%} beyond 25°")
    assert ratio == pytest.approx(1, abs=0.05)
    assert beyond < 0.05


@pytest.mark.parametrize("keys", [{}, {"speed": 4, "wake": 0}])
def test_at_rest_or_with_no_wake_a_calm_sea_stays_flat_and_dark(keys):
    scene = sailing(**keys) | {"buoys": [{"position": [9, 30]}]}
    frame = render(
        scene, None, (160, 160), camera=LOOKING_DOWN, passes=("foam", "mask", "position")
    )
    assert frame.foam.max() < 1e-3
    assert np.abs(frame.position[frame.mask == 1][:, 1]).max() < 1e-3


def test_the_drawn_wake_has_the_heights_and_slopes_that_numpy_gives():
    track = [
        {"time": t, "position": [40 - 40 * np.cos(t / 9), -40 * np.sin(t / 9)]}
        for t in range(-30, 9, 2)
    ]
    camera = ocean.Camera((8, 40, 22), pitch=-90, fov=40)
    unboiled = sailing(track=track) | {"water": {"foam": 0}}  # Boils have slopes, and no height.
    with ocean.Renderer(unboiled, (700, 700), "high") as renderer:
        frame = renderer.render(0, camera, ("position", "normal", "mask"))
        is_water = frame.mask[::14, ::14] == 1
        x, y, z = frame.position[::14, ::14][is_water].T
        wanted = renderer.height(x, z, 0)
        slopes = (renderer.height(x + 0.01, z, 0) - renderer.height(x - 0.01, z, 0)) / 0.02
    east, up, _ = frame.normal[::14, ::14][is_water].T
    print(f"heights: {np.std(y - wanted):.4f} m of {wanted.std():.4f}")
    print(f"slopes: {np.std(east / up + slopes):.4f} of {slopes.std():.4f}")
    assert np.std(y - wanted) < 0.25 * wanted.std()
    assert np.std(east / up + slopes) < 0.25 * slopes.std()


def test_the_lane_follows_a_curved_track_and_lasts_for_minutes():
    angles = np.arange(-200, 20, 10) / 100
    track = [
        {"time": 100 * a, "position": [900 - 900 * np.cos(a), -900 * np.sin(a)]} for a in angles
    ]
    camera = ocean.Camera((600, 2000, 450), pitch=-90, fov=45)
    frame = render(
        sailing("ship", track=track), None, (300, 300), camera=camera, passes=("foam", "position")
    )
    x, _, z = np.moveaxis(frame.position, -1, 0)
    off_track, age = np.abs(np.hypot(x - 900, z) - 900), 100 * np.arctan2(z, 900 - x)
    assert frame.foam[(off_track < 15) & (age > 120) & (age < 150)].mean() > 0.05
    assert frame.foam[off_track > 100].max() < 0.01


def test_a_boat_and_its_wake_are_the_same_far_out_at_a_unix_time():
    def picture(east, time):
        scene = sailing(speed=4, position=[east, 0], start=time)
        camera = ocean.Camera((east + 15, 9, 25), heading=-35, pitch=-15)
        return render(scene, None, (160, 90), time=time, camera=camera, passes=("depth",)).depth

    assert picture(FAR, UNIX_TIME) == pytest.approx(picture(0, 0), rel=1e-3)


def test_poses_place_a_boat_and_leave_the_wake_of_its_own_course():
    astern = np.linspace(10, 60, 100)
    with ocean.Renderer(sailing(name="mine"), (120, 120), "low") as renderer:
        for time in np.arange(-30, 0.1, 1.0):
            poses = {"mine": ocean.Pose((0, 0, -4 * time))}
            renderer.render(time, passes=("depth",), poses=poses)
        wanted = heights(sailing(speed=4), 0, astern)
        assert renderer.height(0, astern, 0) == pytest.approx(wanted, abs=0.01 * wanted.std())

        poses = {0: ocean.Pose((20, 30, 50), heading=90)}
        frame = renderer.render(-5, LOOKING_DOWN, ("mask", "position"), poses=poses)
        assert not renderer.height(0, astern, -5).any()  # A jump back forgets it.
    boat = frame.position[frame.mask == 3]
    assert np.median(boat, axis=0) == pytest.approx((20, 31, 50), abs=2)
    assert np.ptp(boat[:, 0]) > 2 * np.ptp(boat[:, 2])


@pytest.mark.parametrize(("interlude", "east"), [(-5, 0), (0, 900)])
def test_a_jump_back_with_no_poses_or_a_leap_elsewhere_forgets_the_wake(interlude, east):
    with ocean.Renderer(sailing(), (8, 8), "low") as renderer:
        for time in (-20, -10, 0):
            renderer.render(time, passes="depth", poses={0: ocean.Pose((0, 0, -4 * time))})
        renderer.render(interlude, passes="depth")
        renderer.render(1, passes="depth", poses={0: ocean.Pose((east, 0, -4))})
        assert not renderer.height(1, np.arange(0, 60), 1).any()


@pytest.mark.parametrize(
    ("poses", "words"),
    [({"mien": ocean.Pose()}, "did you mean 'mine'"), ({0: (0, 0, 0)}, "ocean.Pose"), ([], "map")],
)
def test_bad_poses_are_refused(poses, words):
    with (
        ocean.Renderer(sailing(name="mine"), (8, 8)) as r,
        pytest.raises(ocean.SceneError, match=words),
    ):
        r.render(poses=poses)
