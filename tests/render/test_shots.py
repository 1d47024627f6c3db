"""`look_at`, and depth of field."""

import numpy as np
import pytest
import trimesh

import ocean
from ocean.world.rig import Rig
from ocean.world.world import World
from tests.helpers import THREE_METRE_SEA, render

BOATS = THREE_METRE_SEA | {
    "objects": [
        {"name": "hero", "model": "motorboat", "position": [30, -50], "heading": 70, "speed": 5},
        {"name": "own", "model": "motorboat", "position": [-20, 0], "speed": 3},
    ]
}


def camera_at(scene, time):
    scene = ocean.load_scene(scene)
    return Rig.of(scene).at(World(scene).advance(time))


@pytest.mark.parametrize("mount", [{}, {"mount": "own"}, {"mount": "own", "stabilised": True}])
def test_what_is_looked_at_stays_in_the_middle_and_in_focus(mount):
    scene = BOATS | {"camera": {"position": [0, 14, 0], "fov": 8, "look_at": "hero"} | mount}
    for time in (0, 9):
        frame = render(scene, size=(160, 90), quality="low", time=time, passes="instance")
        (hero,) = frame.objects
        assert np.reshape(hero.full_box, (2, 2)).mean(axis=0) == pytest.approx((79.5, 44.5), abs=12)
        assert (frame.camera.look_at, frame.camera.focus) == (
            None,
            pytest.approx(hero.distance, abs=1),
        )
        assert (abs(frame.camera.roll) < 1e-6) == (mount != {"mount": "own"})


def test_a_place_is_looked_at_even_on_a_round_earth():
    camera = {"position": [0, 100, 0], "look_at": [30_000, 0, 0], "heading": 200}
    flat, round_ = (
        camera_at({"camera": camera, "earth": {"curved": each, "refraction": 0}}, 0)
        for each in (False, True)
    )
    assert (flat.heading, flat.pitch) == pytest.approx((90, -np.degrees(np.arctan(1 / 300))))
    assert round_.pitch - flat.pitch == pytest.approx(-np.degrees(15 / 6371), rel=0.01)


def test_keyframes_pan_and_pull_the_focus_with_no_jump():
    keyframes = [
        {"time": 0, "heading": 300},
        {"time": 2, "look_at": "hero", "f_stop": 2},
        {"time": 4, "look_at": [0, 0, 40], "focus": 5},
        {"time": 6, "heading": 200, "pitch": 10},
    ]
    scene = ocean.load_scene(BOATS | {"keyframes": keyframes})
    cameras = [camera_at(scene, time) for time in np.linspace(-1, 7, 161)]
    start, hero, place, end = (cameras[index] for index in (20, 60, 100, 140))
    assert (start.heading, start.f_stop, hero.f_stop) == (300, None, 2)
    assert hero.heading == pytest.approx(
        camera_at(BOATS | {"camera": {"look_at": "hero"}}, 2).heading
    )
    assert (place.heading, place.focus, end.heading, end.pitch) == pytest.approx((180, 5, 200, 10))
    turns = np.diff(np.unwrap([each.heading for each in cameras], period=360))
    assert np.abs(np.diff(turns)).max() < 0.8
    assert np.abs(np.diff([1 / (each.focus or np.inf) for each in cameras])).max() < 0.01


@pytest.mark.parametrize("key", ["camera.look_at", "camera.focus", "keyframes.0.look_at"])
def test_a_name_that_is_no_object_gets_one_line(key):
    with pytest.raises(ocean.SceneError, match=f"^[^\n]*{key}: 'heor' names no object; did you"):
        ocean.load_scene(BOATS | {"keyframes": [{"time": 0}]}, {key: "heor"})


def glowing_ball(folder, radius):
    ball = trimesh.creation.icosphere(2, radius)
    material = trimesh.visual.material.PBRMaterial(emissiveFactor=[1, 1, 1])
    ball.visual = trimesh.visual.TextureVisuals(material=material)
    ball.export(folder / "ball.glb")
    return {"model": str(folder / "ball.glb"), "floats": False, "draft": 0.001, "name": "ball"}


def tone_curve(light):
    """As docs/cameras.md gives it."""
    return 1.03 * light * (0.25 + light) / (0.036 + 0.155 * light**0.5 + light * (0.25 + light))


def test_the_documented_steps_take_hdr_close_to_color():
    frame = render("open_sea", passes=("color", "hdr"))
    errors = np.abs(255 * tone_curve(frame.hdr * frame.channel_gains).clip(0, 1) - frame.color)
    print(errors.mean())
    assert errors.mean() < 6


def circle_pixels(camera, away, rows):
    focal = 0.012 / np.tan(np.radians(camera.fov / 2))
    apart = abs(away - camera.focus) / (camera.focus - focal) if camera.focus else 1
    return focal**2 / camera.f_stop * apart / away / 0.024 * rows


@pytest.mark.parametrize(("focus", "away"), [(2, 12), (None, 2.4)])
def test_a_highlight_is_round_and_as_wide_as_the_thin_lens_s_circle(focus, away, tmp_path):
    camera = ocean.Camera((0, 500, 0), pitch=0, fov=10, f_stop=2.8, focus=focus)
    scene = {"sky": {"sun_elevation": -40}, "objects": [glowing_ball(tmp_path, away / 700)]}
    pose = {"ball": ocean.Pose((0, 500 - away / 700, -away))}
    with ocean.Renderer(scene | {"sensor": {"metering": 5e7}}, (320, 320), "high") as renderer:
        frame = renderer.render(camera=camera, passes=("color", "hdr"), poses=pose)
        sharp = ocean.Camera((0, 500, 0), pitch=0, fov=10)
        assert np.array_equal(frame.hdr, renderer.render(None, sharp, "hdr", poses=pose).hdr)
    levels = frame.color[120:200, 120:200, 1].astype(float)
    rows, columns = np.nonzero(levels > (levels.max() + np.median(levels)) / 2)
    radii, expected = (
        np.hypot(rows - rows.mean(), columns - columns.mean()),
        circle_pixels(camera, away, 320),
    )
    print(2 * np.sqrt(len(rows) / np.pi) / expected)
    assert 2 * np.sqrt(len(rows) / np.pi) == pytest.approx(expected, rel=0.1)
    assert 2 * radii.max() == pytest.approx(expected, rel=0.1)


@pytest.mark.parametrize(("focus", "away"), [(2, 12), (None, 2.4)])
def test_an_edge_spreads_over_the_thin_lens_s_circle(focus, away, tmp_path):
    """A tenth of a disc lies beyond 0.687 of its radius, so that is where the ramp is measured."""
    camera = ocean.Camera((0, 500, 0), pitch=0, fov=10, f_stop=2.8, focus=focus)
    trimesh.creation.box((4, 4, 0.001)).export(tmp_path / "card.stl")
    card = {"model": str(tmp_path / "card.stl"), "floats": False, "draft": 2, "colour": [0, 0, 0]}
    scene = {
        "objects": [card | {"up": "+y", "forward": "+x", "length": 4}],
        "sky": {"sun_azimuth": 180, "cloud_cover": 0},
    }
    pose = {0: ocean.Pose((2, 500, -away), heading=90)}
    frame = render(
        scene | {"sensor": {"metering": 1.5}}, None, (320, 320), "high", camera=camera, poses=pose
    )
    lights = np.linspace(0, 2, 2000)
    line = np.interp(frame.color[60:100, 120:200, 1].mean(axis=0) / 255, tone_curve(lights), lights)
    shares = (line - line[0]) / (line[-1] - line[0])
    width = np.count_nonzero((shares > 0.1) & (shares < 0.9)) / 0.687
    assert width == pytest.approx(circle_pixels(camera, away, 320), rel=0.1)


@pytest.mark.slow
def test_what_is_in_focus_stays_sharp_before_a_blurred_sea():
    camera = {"position": [0, 3, 14], "look_at": "buoy-0", "fov": 9}
    scene = {"base": "open_sea", "camera": camera, "buoys": [{"position": [0, 0], "flag": False}]}
    sharp = render(scene, passes=("color", "mask"))
    blurred = render(scene, {"camera.f_stop": 0.7}).color
    kept = [
        np.abs(np.diff(blurred[..., 1].astype(int), axis=0))[where].mean()
        / np.abs(np.diff(sharp.color[..., 1].astype(int), axis=0))[where].mean()
        for where in ((sharp.mask[1:] == each) & (sharp.mask[:-1] == each) for each in (3, 1))
    ]
    assert kept[0] > 0.8 > 0.4 > kept[1]
