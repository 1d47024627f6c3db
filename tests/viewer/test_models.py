"""The parts of the viewer that need no window."""

import os

import numpy as np
import pytest

import ocean
from ocean.render.core.profile import Profile
from ocean.render.core.quality import QUALITIES
from ocean.viewer.dynamic_resolution import DynamicResolution
from ocean.viewer.flight import Flight, Stick
from ocean.viewer.live_scene import LiveScene
from ocean.viewer.session import PlayClock

SLOW = Profile(frame_budget_s=1 / 15, first_quality="low")


def test_the_clock_resumes_where_it_paused():
    wall = [100.0]
    clock = PlayClock(12, lambda: wall[0])
    for seconds in (2, 50):
        wall[0] += seconds
        clock.toggle_pause()
    wall[0] += 1
    assert clock.now() == 15


def test_flight_follows_the_view_and_stays_in_range():
    flight = Flight(ocean.Camera((0, 10, 0), heading=90, pitch=-30))
    flight.fly(Stick(forward=1), seconds=1)
    assert flight.camera.position == pytest.approx((8.660, 5, 0), abs=1e-3)
    flight.fly(Stick(right=1, hurry=True), seconds=0.1)
    assert flight.camera.position[2] == pytest.approx(5)
    flight.look(right=100, down=100)
    flight.fly(Stick(up=1, hurry=True), seconds=1e9)
    assert (flight.camera.pitch, flight.camera.position[1]) == (-90, 1e8)


def rungs_visited(resolution, frame_seconds):
    visited = [resolution.level]
    for _ in range(3000):
        resolution.observe(*np.atleast_1d(frame_seconds(resolution.level)))
        visited += [resolution.level] if resolution.level != visited[-1] else []
    return [(level.quality.name, level.scale) for level in visited]


def test_the_governor_finds_the_best_rung_that_is_fluid():
    assert rungs_visited(DynamicResolution(Profile()), lambda level: 0.002 * level.cost)[-1] == (
        "high",
        1,
    )
    assert rungs_visited(DynamicResolution(Profile()), lambda level: 0.012 * level.cost) == [
        ("medium", 1)
    ]
    assert rungs_visited(DynamicResolution(SLOW), lambda level: 0.18 * level.cost)[-1] == (
        "low",
        0.5,
    )
    assert rungs_visited(DynamicResolution(SLOW, QUALITIES["high"]), lambda _: 1) == [("high", 1)]


def test_the_governor_does_not_flicker_when_its_guess_is_wrong():
    seconds = {"high": 0.1, "medium": 0.002}
    visited = rungs_visited(DynamicResolution(Profile()), lambda level: seconds[level.quality.name])
    assert visited == [("medium", 1), ("high", 1), ("medium", 1)]


@pytest.mark.parametrize("is_timed", [True, False])
@pytest.mark.parametrize(("python_s", "best"), [(0.021, "medium"), (0.004, "high")])
def test_the_governor_does_not_take_pythons_time_for_the_gpus(python_s, best, is_timed):
    def frame(level):
        gpu_s = 0.0005 * level.cost
        return (python_s + gpu_s, gpu_s) if is_timed else python_s + gpu_s

    visited = rungs_visited(DynamicResolution(Profile()), frame)
    assert visited[-1] in ((best, 1), ("high", 1))
    assert len(visited) <= (2 if is_timed else 4)


def test_the_governor_tries_again_once_frames_grow_slower():
    resolution = DynamicResolution(Profile())
    assert rungs_visited(resolution, lambda _: 0.021)[-1] == ("medium", 1)
    assert rungs_visited(resolution, lambda level: 0.005 + 0.04 * level.cost)[-1][0] == "low"


def test_a_live_scene_follows_its_base_through_a_mistake(in_tmp_path):
    base = in_tmp_path / "base.toml"

    def rewrite(text):
        later = base.stat().st_mtime + 1
        base.write_text(text)
        os.utime(base, (later, later))
        return [live.reload_if_changed() for _ in range(3)]

    base.write_text("seed = 1")
    (in_tmp_path / "top.toml").write_text('base = "base.toml"')
    live = LiveScene("top.toml", {"time": 7})
    assert rewrite("seed = ") == [False] * 3
    assert "base.toml" in live.error
    assert live.scene.seed == 1
    assert rewrite("seed = 2") == [False, True, False]
    assert (live.scene.seed, live.scene.time, live.error) == (2, 7, None)


def test_undo_leaves_what_a_program_has_set_since():
    live = LiveScene("calm", {})
    live.edit({"seed": 77})
    live.edit({"sky.exposure": 2})
    live.set({"water.clarity": 3})
    assert (live.undo(), live.undo()) == (True, True)
    assert live.scene == ocean.load_scene("calm", {"water.clarity": 3})
    assert not live.is_unsaved


def test_a_model_that_was_missing_is_loaded_once_it_is_there(in_tmp_path):
    (path := in_tmp_path / "a.toml").write_text("")
    live = LiveScene(path, {})
    path.write_text('objects = [{model = "x.obj"}]')
    assert not any([live.reload_if_changed(), live.reload_if_changed()])
    corners = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 5\n"
    (in_tmp_path / "x.obj").write_text(corners + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    assert [live.reload_if_changed(), live.reload_if_changed()] == [False, True]
