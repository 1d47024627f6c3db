"""Keyframes that set the weather, and a measured sea that follows the clock."""

import tomllib

import numpy as np
import pytest

import ocean
from ocean.environment.wind import wind_history
from ocean.scene.changes import between, changes_of
from ocean.scene.keyframes import Keyframe, with_path
from ocean.scene.writing import scene_to_toml
from ocean.waves.smoothing import changed_smoothly
from tests.helpers import pixel_errors, render, write_buoy


def changing(settings, seconds=60, **keys):
    keyframes = [{"time": 0}, {"time": seconds, "set": settings}]
    return {"waves": [{"model": "wind", "speed": 8}], "keyframes": keyframes} | keys


RISING = changing({"waves.0.speed": 16})


def significant_height(sea, time):
    return 4 * sea.height(*np.random.default_rng(0).uniform(-2e4, 2e4, (2, 20_000)), time).std()


def speed_at(time):
    along = np.clip(time / 60, 0, 1)
    return 8 + 8 * along**2 * (3 - 2 * along)


@pytest.mark.parametrize("time", [-5, 7, 22, 30, 41, 60, 500])
def test_the_waves_follow_a_rising_wind(time):
    """Pierson and Moskowitz give a fully developed sea's height."""
    sea, expected = ocean.Sea(RISING), 0.21 * speed_at(time) ** 2 / 9.81
    assert significant_height(sea, time) == pytest.approx(expected, rel=0.03)
    assert sea.spectrum(time).hs == pytest.approx(expected, rel=0.01)


def test_a_veering_swell_keeps_its_height():
    swell = {"model": "jonswap", "hs": 2, "tp": 10, "spread": 4, "direction": 350}
    sea = ocean.Sea(changing({"waves.0.direction": 50}, waves=[swell]))
    assert [significant_height(sea, time) for time in (9, 27, 30)] == pytest.approx(
        3 * [2], rel=0.03
    )
    spectrum = sea.spectrum(30)
    assert spectrum.direction[spectrum.density.sum(axis=0).argmax()] == 20


def test_nothing_jumps():
    """Each step is what the water's own velocity gives, but for the slow growth."""
    scene = changing({"waves.0.speed": 16}, 20, objects=[{"model": "tug", "speed": 2}])
    scene["waves"][0]["choppiness"] = 0
    sea, times = ocean.Sea(scene), np.arange(-1, 21, 0.05)
    for values in (sea.height(900, -400, times), sea.pose(0, times).position[:, 1]):
        assert np.abs(np.diff(values, 2)).max() < 9.81 * 0.05**2


def test_a_sea_can_rise_from_a_flat_calm():
    scene = changing({"waves.0.speed": 12}, waves=[{"model": "wind", "speed": 0}])
    assert np.abs(ocean.Sea(scene).height(np.arange(50), 0, 0)).max() < 1e-4
    assert all(np.isfinite(render(scene, time=time, passes="hdr").hdr).all() for time in (0, 4, 60))


@pytest.mark.parametrize("kind", ["software", "gpu"])
def test_the_picture_has_the_seas_heights_and_playing_equals_jumping(drawing_as, kind):
    scene, passes = ocean.load_scene("squall"), ("color", "position", "mask", "depth")
    with drawing_as(kind), ocean.Renderer(scene, (160, 90), "medium") as renderer:
        for time in np.arange(38, 47, 0.5):
            played = renderer.render(time, passes=passes)
        jumped = render(scene, None, (160, 90), time=played.time, passes=passes)
    assert np.array_equal(played.color, jumped.color)
    assert np.median(pixel_errors(played, ocean.Sea(scene).height)) < 1


def test_foam_follows_the_wind():
    camera = ocean.Camera((0, 3000, 0), pitch=-90, fov=60)
    with ocean.Renderer(changing({"waves.0.speed": 14}), (256, 256), "medium") as renderer:
        covers = [renderer.render(time, camera, "foam").foam.mean() for time in (-60, 30, 120)]
    monahan = 3.84e-6 * np.array([8, 11, 14]) ** 3.41
    assert covers == pytest.approx(monahan, rel=0.5)


def test_clouds_do_not_race():
    """An hour in, a wind that multiplied the time would move them a hundred times as fast."""
    keyframes = [{"time": 3600}, {"time": 3660, "set": {"wind.speed": 16, "wind.direction": 60}}]
    scene = ocean.load_scene(
        {"wind": {"speed": 8}, "keyframes": keyframes, "sky": {"cloud_cover": 0.4}}
    )
    wind, times = wind_history(scene), np.linspace(3590, 3670, 801)
    assert np.gradient(wind.run(times), times, axis=0) == pytest.approx(
        wind.velocities(times), abs=0.02
    )
    camera = ocean.Camera(pitch=60)

    def change(source):
        first, second = (render(source, time=t, camera=camera).color for t in (3630, 3632))
        return np.abs(first.astype(int) - second).mean()

    assert change(scene) < 2 * change(ocean.load_scene(scene, {"keyframes": [], "wind.speed": 12}))


def test_the_sky_and_the_water_are_those_of_a_steady_scene():
    keys = {
        "sky.sun_elevation": 10,
        "sky.sun_azimuth": 340,
        "water.colour": "#206040",
        "sky.exposure": 1,
    }
    scene = changing(keys, waves=[])
    assert np.array_equal(render(scene, time=60).color, render({}, keys, time=60).color)
    halfway = {"sky.sun_elevation": 20, "sky.sun_azimuth": 0, "sky.exposure": 0.5}
    skies = (each.color[:60].astype(int) for each in (render(scene, time=30), render({}, halfway)))
    assert np.abs(np.subtract(*skies)).max() <= 2


def test_one_keyframe_is_eased_into_from_time_0_and_leaves_the_camera_alone():
    path = [{"time": 0, "position": [0, 5, 0]}, {"time": 120, "position": [120, 5, 0]}]
    alone = ocean.Sea(RISING | {"keyframes": RISING["keyframes"][1:]})
    assert alone.spectrum(30).hs == ocean.Sea(RISING).spectrum(30).hs
    scene = RISING | {"keyframes": [path[0], RISING["keyframes"][1], path[1]]}
    assert render(scene, size=(8, 8), time=30, passes="mask").camera.position[0] == pytest.approx(
        30
    )


def test_a_new_path_keeps_the_weather():
    scene = ocean.load_scene("squall")
    path = [Keyframe(time=time, heading=time) for time in (-5, 20, 90, 100)]
    flown = ocean.load_scene(scene, {"keyframes": with_path(scene.keyframes, path)})
    assert ocean.load_scene(tomllib.loads(scene_to_toml(flown))) == flown
    assert ocean.Sea(flown).height(3, 4, 33) == ocean.Sea(scene).height(3, 4, 33)


def test_dotted_keys_need_no_quotes():
    unquoted = tomllib.loads("set = { waves.0.speed = 16 }")["set"]
    assert ocean.load_scene(changing(unquoted)) == ocean.load_scene(RISING)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"water.depth": 9}, "water.depth: cannot change smoothly"),
        ({"sky.cloud_altitude": 900}, "cannot change smoothly"),
        ({"sky.clouds": "cirrus"}, "cannot change smoothly"),
        ({"seed": 2}, "seed: cannot be set here"),
        ({"waves.1.speed": 2}, "there is no such layer"),
        ({"waves.0.sped": 2}, "did you mean 'speed'"),
        ({"waves.0.speed": 99}, "must be a number from 0 to 40"),
        ({"waves.0.fetch": 1e4}, "has no value to ease from"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(settings, complaint):
    with pytest.raises(ocean.SceneError, match=rf"^scene: keyframes\.1\.set: .*{complaint}[^\n]*$"):
        ocean.load_scene(changing(settings))


def test_a_measured_sea_has_each_records_height_at_its_time(tmp_path):
    layer = {"model": "measured", "file": str(write_buoy(tmp_path)), "follows_clock": True}
    sea = ocean.Sea({"waves": [layer | {"time": "2021-03-04T01:30"}]})
    heights = [significant_height(sea, time) for time in (-9000, -1800, 1800, 9000)]
    assert heights == pytest.approx([1, 1, 2, 2], rel=0.03)
    assert 1.4 < significant_height(sea, 0) < 1.6
    assert np.abs(np.diff(sea.height(5, 5, [1799.999, 1800, 1800.001]))).max() < 0.005
    assert ocean.Sea({"waves": [layer]}).spectrum(0).hs == pytest.approx(1, rel=0.01)


def test_the_spectrum_is_what_the_surface_holds():
    layers = [
        {"model": "jonswap", "hs": 3, "tp": 9, "direction": 70},
        {"model": "gerstner", "direction": 200},
    ]
    sea = ocean.Sea({"waves": layers})
    spectrum = sea.spectrum()
    assert spectrum.density.shape == (len(spectrum.frequency), len(spectrum.direction))
    by_direction = np.trapezoid(spectrum.density, spectrum.frequency, axis=0) * 2.5
    assert 4 * by_direction.sum() ** 0.5 == pytest.approx(spectrum.hs, rel=1e-3)
    assert spectrum.hs == pytest.approx(np.hypot(3, 0.8 * 8**0.5), rel=1e-3)
    assert spectrum.direction[by_direction.argmax()] == 200
    alone = ocean.Sea({"waves": layers[:1]}).spectrum()
    assert (alone.tp, alone.direction[alone.density.sum(axis=0).argmax()]) == pytest.approx(
        (9, 70), rel=0.01
    )
    assert np.isnan(ocean.Sea({}).spectrum().tp)


def test_a_change_cannot_ease_in_since_1970():
    keyframe = {"time": 1.8e9, "set": {"waves.0.speed": 18}}
    with pytest.raises(ocean.SceneError, match="where the change is to begin"):
        ocean.load_scene("open_sea", {"keyframes": [keyframe]})


@pytest.mark.parametrize(("start", "end"), [(90, 270), (270, 90), (350, 20)])
def test_the_waves_and_what_drifts_see_the_wind_turn_the_same_way(start, end):
    waves = [{"model": "wind", "speed": 8, "direction": start}]
    scene = ocean.load_scene(changing({"waves.0.direction": end}, waves=waves))
    first, last = (state.waves[0] for state in changes_of(scene).states)
    drawn, drifting = between(first, last, 0.5).direction, wind_history(scene).at(30).direction
    assert np.cos(np.radians(drawn - drifting)) > 0.999


def test_an_update_of_a_later_keyframe_leaves_the_present_surface_alone():
    before = ocean.load_scene(changing({"waves.0.speed": 18}))
    after = changed_smoothly(before, {"keyframes.1.set.waves.0.speed": 16}, pytest.fail)
    places = np.random.default_rng(0).uniform(-500, 500, (2, 50))
    heights = ocean.Sea(before).height(*places, 0)
    assert ocean.Sea(after).height(*places, 0) == pytest.approx(heights, abs=0.01)


def test_none_takes_a_key_out_of_a_keyframe():
    scene = changing({"waves.0.speed": 18, "sky.cloud_cover": 0.9})
    cleared = ocean.load_scene(scene, {"keyframes.1.set.sky.cloud_cover": None})
    assert cleared.keyframes[1].set == {"waves.0.speed": 18}
