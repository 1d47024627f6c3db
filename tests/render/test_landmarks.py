"""Eroded land, quakes, buoys and cloud banks as they are drawn."""

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from ocean.viewer.quakes import with_quake
from tests.helpers import GRAVITY, UNIX_TIME, render

MAP = {"position": [0, 20_000, 0], "pitch": -90, "fov": 3}
SWELL = [{"model": "gerstner", "amplitude": 2, "wavelength": 120, "direction": 270}]
BANK = {"position": [0, -6000], "radius": 1500, "altitude": 500}


def land_heights(scene, time=0.0):
    frame = render(
        scene | {"camera": MAP}, None, (400, 400), time=time, passes=("position", "mask")
    )
    return np.where(frame.mask == 2, frame.position[..., 1], 0)


def test_erosion_cuts_the_hills_builds_beaches_and_keeps_the_summit():
    young, old = (
        land_heights({"islands": [{"position": [0, 0], "radius": 300, "erosion": erosion}]})
        for erosion in (0, 1)
    )
    assert np.sum((old > 0) & (old < 2)) > 1.2 * np.sum((young > 0) & (young < 2))
    assert np.ptp(np.percentile((old - young)[young > 20], [5, 95])) > 4
    assert old.max() == pytest.approx(105, rel=0.08)


@pytest.mark.parametrize(("radius", "height"), [(1, 10_000), (50_000, 0.1)])
def test_the_most_lopsided_islands_erode_to_something_finite(radius, height):
    island = {"position": [0, -2 * radius], "radius": radius, "height": height, "erosion": 1}
    assert np.isfinite(
        render({"islands": [island]}, size=(32, 18), quality="low", passes="hdr").hdr
    ).all()


def quake_scene(depth, **quake):
    quakes = [{"position": [0, 0], "time": 1, "radius": 40, "uplift": 2, **quake}]
    ripples = {"size": 3000, "speed": "depth", "half_life": 100, "quakes": quakes}
    return {"water": {"depth": depth}, "ripples": ripples}


@pytest.mark.parametrize("depth", [10, 400])
def test_a_quakes_wave_is_its_gaussian_and_travels_at_the_root_of_g_depth(depth):
    speed, x = np.sqrt(GRAVITY * depth), np.arange(0.0, 1300)
    with ocean.Renderer(quake_scene(depth, strike=0, length=5000), (8, 8), "low") as renderer:
        assert not renderer.height(x, 0, 0.1).any()
        assert renderer.height(x, 300, 1) == pytest.approx(2 * np.exp(-(x**2) / 3200), abs=0.15)
        near, far = (x[renderer.height(x, 0, 1 + gone / speed).argmax()] for gone in (300, 1100))
    print(f"quake speed: {(far - near) / 800 - 1:+.1%}")
    assert far - near == pytest.approx(800, rel=0.05)


def test_the_wave_slows_and_grows_over_the_shallows():
    def crest(islands):
        scene = quake_scene(40, position=[-900, 0], length=5000) | {"islands": islands}
        x = np.arange(-900.0, 0)
        with ocean.Renderer(scene, (8, 8), "low") as renderer:
            heights = renderer.height(x, 0, 26)
        return x[heights.argmax()], heights.max()

    shoal = {"position": [100, 0], "radius": 400, "height": 60}
    (open_x, open_height), (shoal_x, shoal_height) = crest([]), crest([shoal])
    assert shoal_x < open_x - 30
    assert shoal_height > 1.1 * open_height


def test_a_quake_lifts_the_land_for_good_and_its_water_drains():
    scene = quake_scene(20, radius=60, uplift=9) | {
        "islands": [{"position": [0, 0], "radius": 300}]
    }
    scene["ripples"] |= {"boundary": "reflect", "half_life": 5}
    before, after = land_heights(scene, 0.5), land_heights(scene, UNIX_TIME)
    assert (after - before)[200, [200, 223, 290]] == pytest.approx(
        [9, 9 * np.exp(-0.5), 0], abs=0.4
    )
    with ocean.Renderer(scene, (8, 8), "low") as renderer:
        assert np.abs(renderer.height(1000, 0, np.arange(0, 45, 3))).max() < 0.01


@pytest.mark.parametrize("name", ["open_sea", "rain", "quake", "islands"])
def test_the_panels_quake_suits_any_scene(name):
    scene = ocean.load_scene(name)
    shaken = ocean.load_scene(scene, {"ripples": with_quake(scene, scene.camera, 5.0)})
    assert shaken.ripples.quakes[-1].time == 5


def buoy_points(scene, time, camera):
    frame = render(
        scene, None, (700, 700), "medium", time=time, camera=camera, passes=("mask", "position")
    )
    return frame.position[frame.mask == 3]


@pytest.mark.parametrize("time", [0, 2.2, 4.4, UNIX_TIME])
def test_a_buoy_sits_at_its_waterline_and_leans_with_a_swell(time):
    scene, camera = (
        {"buoys": [{"position": [0, 0], "flag": False}]},
        ocean.Camera((0, 4, 20), pitch=-3, fov=36),
    )
    still = buoy_points(scene, time, camera)
    riding = buoy_points(scene | {"waves": SWELL}, time, camera)
    sea, tip = ocean.Sea({"waves": SWELL}), riding[riding[:, 1].argmax()]
    # The mast's tip is a fixed way up the normal from the waterline's middle.
    mast, foot = still[:, 1].max(), tip
    for _ in range(3):
        foot = tip - mast * sea.normal(foot[0], foot[2], time)
    miss = foot[1] - sea.height(foot[0], foot[2], time)
    print(f"waterline: {miss:+.3f} m")
    assert abs(miss) < 0.1
    lean = sea.normal(foot[0], foot[2], time)[0]
    deck = riding[np.abs(riding[:, 1] - foot[1] - 3) < 0.15, 0]
    assert (tip[0] - (deck.min() + deck.max()) / 2) / (mast - 3) == pytest.approx(lean, abs=0.03)


def test_a_buoy_has_foam_around_it_and_its_flag_flies_downwind():
    scene = {
        "buoys": [{"position": [0, 0]}],
        "waves": SWELL,
        "wind": {"speed": 3.4, "direction": 90},
    }
    camera = ocean.Camera((0, 60, 0), pitch=-90, fov=14)
    frame = render(scene, None, (200, 200), camera=camera, passes=("foam", "mask", "position"))
    away = np.hypot(frame.position[..., 0], frame.position[..., 2])
    assert frame.foam[(frame.mask == 1) & (away < 1.5)].mean() > 0.5
    assert frame.foam[away > 6].max() < 0.01
    x, y, _ = frame.position[frame.mask == 3].T
    assert x[y > 6.4].min() < -0.7 < x[y > 6.4].max() < 0.3


def test_a_bank_stands_at_its_place_is_mirrored_and_shades_the_sea():
    sky = {"sun_elevation": 90}

    def change(camera, wind=0):
        scene = {"sky": sky, "wind": {"speed": wind, "gustiness": 0}}
        banked, clear = (
            render(
                scene | {"cloud_banks": banks},
                None,
                (160, 90),
                "medium",
                camera=camera,
                passes="hdr",
            )
            for banks in ([BANK], [])
        )
        return banked.hdr[..., 0] / clear.hdr[..., 0], banked.intrinsics[0, 0]

    for x in (0, 2000):
        ratios, focal = change(ocean.Camera((x, 5, 0), pitch=0))
        for half in (ratios[:45], ratios[45:]):
            column = np.nonzero(half > 1.5)[1].mean()
            assert (column - 79.5) / focal == pytest.approx(-x / 6000, abs=0.07)
    under, _ = change(ocean.Camera((0, 300, -6000), pitch=-90), wind=5)
    assert under[45, 80] < 0.5


def test_the_buoy_scene_is_the_same_played_or_jumped_to():
    with ocean.Renderer("buoy", (320, 180), "medium") as renderer:
        for time in range(4, 12):
            renderer.render(time)
        played = renderer.render(12).color
    assert compare(played, render("buoy", quality="medium").color).mean < 0.005
