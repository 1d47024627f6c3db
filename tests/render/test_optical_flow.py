import numpy as np
import pytest
from scipy.ndimage import map_coordinates

import ocean
from tests.helpers import THREE_METRE_SEA, UNIX_TIME, render

SIZE = (240, 135)
PASSES = ("optical_flow", "position", "mask", "depth")
SWELL = [{"model": "jonswap", "hs": 2, "tp": 9}]


def pixels_in(frame, positions):
    """For a lens with no distortion."""
    x, y, z = (positions @ frame.world_to_camera[:3, :3].T + frame.world_to_camera[:3, 3]).T
    places = {
        "pinhole": (x / z, y / z),
        "equirectangular": (np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))),
        "fisheye": np.array([x, y]) * np.arctan2(np.hypot(x, y), z) / np.hypot(x, y),
    }[frame.camera.projection]
    return np.transpose(places) * frame.intrinsics.diagonal()[:2] + frame.intrinsics[:2, 2]


def own_pixels(is_chosen):
    return np.argwhere(is_chosen)[:, ::-1]


@pytest.mark.parametrize("lens", [{}, {"projection": "fisheye", "fov": 150}])
def test_an_object_and_the_sky_move_as_geometry_says_while_the_camera_flies(lens):
    start, far = UNIX_TIME, 1e6
    scene = THREE_METRE_SEA | {
        "time": start,
        "camera": {"position": [far, 5, 9], "pitch": -12} | lens,
        "keyframes": [
            {"time": start - 1},
            {"time": start + 1, "position": [far + 3, 6, 9], "heading": 6},
        ],
        "objects": [
            {"model": "motorboat", "position": [far, -4], "heading": 50, "speed": 7, "start": start}
        ],
        "sensor": {"flow_interval": 0.125},
    }
    now, later = (render(scene, size=SIZE, time=start + step, passes=PASSES) for step in (0, 0.125))
    first, second = ocean.Sea(scene).pose(0, [start, start + 0.125]).matrix
    is_boat, is_sky = now.mask == 3, now.mask[:, 100:140] == 0
    moved = np.insert(now.position[is_boat], 3, 1, axis=1) @ (second @ np.linalg.inv(first)).T
    expected = pixels_in(later, moved[:, :3]) - own_pixels(is_boat)
    assert np.abs(expected).max() > 2
    assert np.abs(now.optical_flow[is_boat] - expected).max() < 0.05

    if not lens:
        pixels = own_pixels(is_sky) + np.array([100, 0])
        rays = np.insert(pixels, 2, 1, axis=1) @ np.linalg.inv(now.intrinsics).T
        expected = pixels_in(later, 1e12 * rays @ now.world_to_camera[:3, :3]) - pixels
        assert np.abs(now.optical_flow[:, 100:140][is_sky] - expected).max() < 0.01


ROLLERS = pytest.mark.xfail(reason="a roller's foam goes with its crest, and not with the water")
WIND_SEA = pytest.mark.xfail(reason="its ripples turn within the interval, and miss by 6 to 9%")


@pytest.mark.parametrize(
    ("waves", "projection"),
    [
        ([{"model": "gerstner", "wavelength": 30, "amplitude": 1, "direction": 60}], "pinhole"),
        ([{"model": "gerstner", "wavelength": 30, "amplitude": 1}], "equirectangular"),
        ([{"model": "formula", "height": "sin(x / 4 + z / 5 - t)"}], "pinhole"),
        ([{"model": "jonswap", "hs": 4, "tp": 13}], "pinhole"),
        pytest.param([{"model": "wind", "speed": 8}], "pinhole", marks=WIND_SEA),
    ],
)
def test_water_moves_at_the_sea_s_velocity(waves, projection):
    scene = {"waves": waves, "camera": {"pitch": -25, "projection": projection}}
    frame = render(scene, size=SIZE, quality="high", time=4, passes=PASSES)
    is_near = frame.depth < 100
    places = frame.position[is_near]
    moved = places + ocean.Sea(scene).velocity(places[:, 0], places[:, 2], 4) / 30
    expected = (pixels_in(frame, moved) - own_pixels(is_near) + 120) % 240 - 120
    assert np.linalg.norm(frame.optical_flow[is_near] - expected) < 0.05 * np.linalg.norm(expected)


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["gale", pytest.param("surf", marks=ROLLERS)])
def test_warping_by_the_flow_brings_foam_onto_the_next_frame_s(scene):
    view = {"camera.pitch": -50, "camera.fov": 30} if scene == "gale" else {"camera.fov": 25}
    with ocean.Renderer(ocean.load_scene(scene, view), (480, 270), "medium") as renderer:
        now = renderer.render(passes=("optical_flow", "foam"))
        later = renderer.render(now.time + 1 / 30, passes="foam").foam
    places = np.indices(later.shape) + np.moveaxis(now.optical_flow[..., ::-1], -1, 0)
    warped = map_coordinates(later, places, order=1, mode="nearest")
    ratio = np.abs(warped - now.foam).mean() / np.abs(later - now.foam).mean()
    print(scene, ratio)
    assert ratio < 0.5


@pytest.mark.slow
def test_breakers_move_their_water_as_the_world_s_surface_does():
    with ocean.Renderer(ocean.load_scene("surf", {"camera.fov": 20}), SIZE, "high") as renderer:
        frame = renderer.render(passes=PASSES)
        places = frame.position[is_near := (frame.mask == 1) & (frame.depth < 80)]
        with renderer._lease.in_use():
            now, later = (
                renderer._world.advance(frame.time + each).surface() for each in (0, 1 / 30)
            )
    rest = now.rest_positions(places[:, ::2].T)
    moved = places + (later.displacement(rest) - now.displacement(rest)).T
    expected = pixels_in(frame, moved) - own_pixels(is_near)
    assert np.corrcoef(frame.optical_flow[is_near].ravel(), expected.ravel())[0, 1] > 0.8


@pytest.mark.slow
def test_land_stands_still_and_a_given_camera_does_too():
    scene = ocean.load_scene("islands", {"keyframes": [{"time": 0}, {"time": 99, "heading": 90}]})
    frame = render(scene, size=SIZE, camera=scene.camera, passes=PASSES)
    assert (frame.mask == 2).mean() > 0.1
    assert np.abs(frame.optical_flow[frame.mask != 1]).max() < 1e-3


def test_a_clip_s_flow_reaches_to_its_next_frame(ocean_command):
    options = ("sincos", "--size", "48x32", "--passes", "optical_flow", "--quality", "low")
    ocean_command("render", *options, "-o", "%d.npz", "--duration", 0.2, "--fps", 5)
    expected = render(
        "sincos", {"sensor.flow_interval": 0.2}, (48, 32), "low", passes="optical_flow"
    )
    with np.load("0.npz") as stored:
        assert np.array_equal(stored["optical_flow"], expected.optical_flow)
