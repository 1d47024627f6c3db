"""The viewer under Xvfb, driven by real key and mouse events."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import ocean
from ocean.export.images import load_image
from tests.formats.model_files import write_box
from tests.helpers import render, run_python
from tests.viewer.dragging import drop

WIDTH, HEIGHT = 640, 480
WINDOW = ("--size", f"{WIDTH}x{HEIGHT}")
QUICK = (*WINDOW, "--quality", "low")
# Where the panel puts things.
SCENE_LIST, FORCE_SLIDER, FORCE_BOX, HOUR_SLIDER = (200, 33), (196, 59), (235, 59), (171, 85)
SAVE_BUTTON, QUAKE_BUTTON, SEA_TAB = (42, 189), (242, 189), (40, 224)
WAVES_HEADING, REMOVE_BUTTON, ADD_BUTTON = (80, 250), (260, 276), (40, 302)
PANEL_EDGE, LIST_ROW_HEIGHT = 400, 20


def test_flying_looking_pausing_and_quitting(open_viewer):
    viewer = open_viewer("sunset", *WINDOW, "--set", "camera.position.1=500")
    assert viewer.state().time < viewer.state().time
    viewer.xdotool("key", "p")
    paused_at = viewer.state().time

    for key, axis, sign in zip("wsadqe", (2, 2, 0, 0, 1, 1), (-1, 1, -1, 1, -1, 1), strict=True):
        before = viewer.state().camera.position
        viewer.hold(key)
        moved = np.subtract(viewer.state().camera.position, before)
        assert moved[axis] * sign > 0.9 * np.linalg.norm(moved) > 0, key

    viewer.xdotool("mousemove_relative", 30, 30, "mousedown", 3)
    viewer.xdotool("mousemove_relative", 60, 120, "mouseup", 3)
    state = viewer.state()
    assert (state.camera.heading, state.camera.pitch) == pytest.approx((10, -25))
    assert state.time == paused_at
    viewer.xdotool("key", "p")
    assert viewer.state().time > paused_at

    viewer.xdotool("key", "Escape")
    assert viewer.process.wait(timeout=60) == 0


@pytest.mark.slow
def test_shift_and_the_wheel_change_the_speed(open_viewer):
    viewer = open_viewer("sincos", "--size", "480x200", "--quality", "low")
    viewer.settle()

    def speed(*keys):
        """Both ends are read from the viewer, against its own clock, with the keys held."""
        viewer.xdotool("keydown", *keys)
        viewer.settle()
        start = viewer.state()
        end = viewer.wait_for(lambda: (now := viewer.state()).time > start.time + 1 and now)
        viewer.xdotool("keyup", *keys)
        return (end.camera.position[1] - start.camera.position[1]) / (end.time - start.time)

    usual = speed("e")
    assert speed("shift", "e") > 2.5 * usual
    viewer.xdotool("click", "--repeat", 10, "--delay", 1, 5)
    assert 0 < speed("e") < usual / 3


def test_the_window_the_screenshot_and_the_saved_view_agree(open_viewer):
    viewer = open_viewer(*QUICK)
    viewer.xdotool("key", "p", "g")
    viewer.hold("w")
    viewer.xdotool("key", "F12")
    screenshot = load_image(viewer.saved_path())
    saved = viewer.state()
    assert saved.grid.wireframe
    assert np.array_equal(render(saved, None, (WIDTH, HEIGHT), "low").color, screenshot)
    between_the_captions = np.s_[50:220, :WIDTH]
    assert np.abs(viewer.screen()[:HEIGHT, :WIDTH] - screenshot)[between_the_captions].max() <= 1


@pytest.mark.slow
def test_a_mounted_camera_is_flown_about_its_boat_and_a_folded_lens_is_left_out(open_viewer):
    mount = "--set=camera={mount='leader', position=[0, 4, 12], distortion=[-0.2, 0, 0, 0, 0]}"
    viewer = open_viewer("regatta", *QUICK, mount, "--set=sensor.shutter=0.05")
    viewer.xdotool("key", "p")
    viewer.hold("e")
    viewer.xdotool("key", "F12")
    screenshot, saved = load_image(viewer.saved_path()), viewer.state()
    assert (saved.camera.mount, saved.camera.position[::2]) == ("leader", (0, 12))
    assert np.array_equal(render(saved, None, (WIDTH, HEIGHT), "low").color, screenshot)
    viewer.xdotool("windowsize", viewer.window, 1000, 150)
    viewer.settle()
    assert viewer.screen()[:40, 900:].mean() > 50


@pytest.mark.slow
def test_the_hint_shows_at_the_start_and_then_goes(open_viewer):
    viewer = open_viewer(*QUICK, "--set", "camera.pitch=60")

    def has_caption():
        strip = viewer.screen()[HEIGHT - 22, 200:440]
        return 0 < strip.mean() < 90

    viewer.wait_for(has_caption)
    viewer.wait_for(lambda: not has_caption())


@pytest.mark.slow
def test_the_panel_edits_picks_and_saves(open_viewer):
    viewer = open_viewer("sunset", *QUICK)
    viewer.click(*HOUR_SLIDER)
    assert viewer.state().sky.sun_elevation == 6  # The panel is hidden.

    viewer.xdotool("key", "Tab")
    viewer.click(*HOUR_SLIDER)
    viewer.click(*FORCE_SLIDER)
    viewer.xdotool("mousedown", 3, "mousemove_relative", 20, 0, "mouseup", 3)
    viewer.xdotool("mousemove", *SAVE_BUTTON, "click", 1)
    saved = ocean.load_scene(viewer.saved_path())
    assert saved.sky.sun_elevation > 40
    assert saved.waves[0].speed > 15
    assert saved.camera.heading == 0

    viewer.click(*SCENE_LIST)
    viewer.click(SCENE_LIST[0], SCENE_LIST[1] + 28 + 2 * LIST_ROW_HEIGHT)
    viewer.focus("Ocean - calm")
    assert viewer.state().waves == ocean.load_scene("calm").waves


FLAT_FROM_ABOVE = (
    "--set=waves=[]",
    "--set=camera.pitch=-60",
    "--set=sky={sun_elevation=40, cloud_cover=0}",
)


def test_a_click_drops_a_stone_and_a_drag_leaves_a_wake(open_viewer):
    viewer = open_viewer("sunset", *QUICK, *FLAT_FROM_ABOVE)
    viewer.xdotool("key", "p", "h", "Tab")
    viewer.settle()
    still, below_badges = viewer.screen(), np.s_[60:340, PANEL_EDGE:WIDTH]

    def stirred():
        viewer.settle()
        rows, columns = np.nonzero(np.abs(viewer.screen() - still)[below_badges].max(-1) > 3)
        return np.column_stack([columns + PANEL_EDGE, rows + 60])

    viewer.xdotool("mousemove", 295, 125, "mousedown", 1, "mousemove", 500, 125, "mouseup", 1)
    assert len(stirred()) == 0  # That press was the panel's.
    viewer.click(500, 200)
    assert stirred().mean(axis=0) == pytest.approx((500, 200), abs=8)
    viewer.xdotool("mousemove", 420, 300, "mousedown", 1, "mousemove", 600, 300, "mouseup", 1)
    wake = stirred()
    assert np.ptp(wake[wake[:, 1] > 280, 0]) > 170


@pytest.mark.slow
def test_values_are_typed_and_layers_are_added_and_removed(open_viewer):
    viewer = open_viewer("sunset", *QUICK)
    viewer.xdotool("key", "p", "Tab")
    before = viewer.state()
    for typed in ("wasd", "3"):
        viewer.settle()
        viewer.xdotool("mousemove", *FORCE_BOX, "sleep", 0.3, "click", 1, "sleep", 1)
        viewer.xdotool("type", "--delay", 100, typed)
        viewer.xdotool("key", "Return")
        viewer.wait_for(viewer.try_state)
    assert "must be a number from 0 to 12" in "".join(viewer.log)
    state = viewer.state()
    assert (3.4 < state.waves[0].speed < 5.4, state.camera) == (True, before.camera)

    for place in (SEA_TAB, WAVES_HEADING, ADD_BUTTON, np.add(ADD_BUTTON, (30, 18))):
        viewer.click(*place)
    assert len(viewer.state().waves) == 2
    viewer.click(*REMOVE_BUTTON)
    viewer.click(*QUAKE_BUTTON)
    state = viewer.state()
    assert ([layer.model for layer in state.waves], len(state.ripples.quakes)) == (["sincos"], 1)


@pytest.mark.slow
def test_escape_closes_a_list_and_asks_before_edits_are_lost(open_viewer):
    viewer = open_viewer("sunset", *QUICK)
    viewer.xdotool("key", "Tab")
    viewer.click(*SCENE_LIST)
    viewer.xdotool("key", "Escape")
    viewer.settle()
    viewer.click(*HOUR_SLIDER)  # With the list still open, this would pick a scene.
    assert viewer.state().sky.sun_elevation > 40

    viewer.xdotool("mousemove", *FORCE_SLIDER, "click", 1)
    for _ in range(3):  # A screenshot, unlike F2, leaves the edit unsaved.
        viewer.xdotool("key", "F12")
        viewer.saved_path()
    viewer.xdotool("key", "Escape", "Return")
    assert ocean.load_scene(viewer.saved_path()).waves[0].speed > 15
    assert viewer.process.wait(timeout=60) == 0


@pytest.mark.slow
def test_models_come_from_the_shell_and_from_a_drag_and_one_is_steered(open_viewer):
    first, second, useless = Path("first.stl"), Path("my boat é.obj"), Path("notes.txt")
    for path in (first, second):
        write_box(path)
    viewer = open_viewer(str(first), *QUICK)
    drop(viewer.display, int(viewer.window), useless, second)
    viewer.line_with("notes.txt: cannot be used")
    viewer.line_with("Added")
    assert [each.name for each in viewer.state().objects] == ["first", "my boat é"]

    viewer.xdotool("key", "t", "keydown", "w")

    def distance_sailed():
        state = viewer.state()
        return np.hypot(*np.subtract(ocean.Sea(state).pose(0, state.time).position[::2], start))

    start = viewer.state().objects[0].position
    viewer.wait_for(lambda: distance_sailed() > 5)
    viewer.xdotool("keyup", "w")
    assert viewer.state().camera.mount == "first"


@pytest.mark.slow
def test_a_real_press_hooks_a_box_and_does_not_reach_the_water(open_viewer):
    box = "overlays.hook.boxes=[{position=[300,200]}]"
    no_glints = "--set=sky.sun_azimuth=180"
    viewer = open_viewer("sunset", *QUICK, *FLAT_FROM_ABOVE, no_glints, "--set", box)
    viewer.xdotool("key", "h")
    viewer.settle()

    def hero_row():
        rows, _ = np.nonzero((viewer.screen()[:HEIGHT, 300:340] == 255).all(axis=-1))
        return np.median(rows) if len(rows) > 100 else np.nan

    viewer.wait_for(lambda: hero_row() > 440)
    sea = viewer.screen()[:HEIGHT, :280]
    viewer.xdotool("mousemove", 320, 160, "mousedown", 1)
    viewer.wait_for(lambda: hero_row() < 210)
    assert np.array_equal(viewer.screen()[:400, :280], sea[:400])
    viewer.xdotool("mouseup", 1)
    viewer.wait_for(lambda: hero_row() > 440)


@pytest.mark.slow
def test_number_keys_toggle_the_overlays(open_viewer):
    viewer = open_viewer("calm", *QUICK, "--set", "overlays.motes.count=7")
    viewer.xdotool("key", "1", "2", "3")
    overlays = viewer.state().overlays
    assert (overlays.wave_edge.points, overlays.motes, overlays.hook.gravity) == (20, None, 3)
    viewer.xdotool("key", "1", "2", "3")
    overlays = viewer.state().overlays
    assert (overlays.wave_edge, overlays.motes.count, overlays.hook) == (None, 7, None)


def test_a_shared_clock_is_unix_time_and_a_pause_rejoins_it(open_viewer):
    viewer = open_viewer("calm", *QUICK, "--clock", "utc")
    viewer.xdotool("key", "p")
    paused_at = viewer.state().time
    assert viewer.state().time == paused_at
    viewer.xdotool("key", "p")
    before, shown, after = time.time(), viewer.state().time, time.time()
    assert before - 0.01 < shown < after + 0.01


@pytest.mark.slow
def test_a_changed_file_is_reloaded_and_a_mistake_is_shown(open_viewer):
    path = Path("my sea.toml")
    path.write_text('base = "sunset"')
    viewer = open_viewer(str(path), *QUICK)
    viewer.hold("e")
    flown_to = viewer.state().camera

    def shows_alarm():
        red, green, blue = np.moveaxis(viewer.screen(), -1, 0)
        return np.count_nonzero((red > 100) & (green < 45) & (blue < 45)) > 5000

    path.write_text('base = "sunset"\nseed = 41')
    viewer.line_with("Reloaded")
    path.write_text('base = "sunset"\nsede = 42')
    viewer.line_with("did you mean 'seed'")
    viewer.wait_for(shows_alarm)
    assert viewer.state().seed == 41

    path.write_text('base = "sunset"\nseed = 43')
    viewer.wait_for(lambda: not shows_alarm())
    state = viewer.state()
    assert (state.seed, state.camera) == (43, flown_to)


def test_resizing_minimising_and_full_screen(open_viewer):
    viewer = open_viewer(*QUICK)

    def fills(width, height):
        rows, columns = np.nonzero(viewer.screen().any(axis=-1))
        return len(rows) > 0.99 * width * height and (np.ptp(columns), np.ptp(rows)) == (
            width - 1,
            height - 1,
        )

    for size in ((1, 1), (901, 555)):
        viewer.xdotool("windowsize", viewer.window, *size)
        viewer.wait_for(lambda size=size: fills(*size))
    viewer.xdotool("windowunmap", "--sync", viewer.window)
    viewer.xdotool("sleep", 0.3, "windowmap", "--sync", viewer.window)
    viewer.wait_for(lambda: fills(901, 555))

    for size in ((1000, 700), (901, 555)):
        viewer.focus()
        viewer.xdotool("key", "F11")
        viewer.wait_for(lambda size=size: fills(*size))


def test_old_gl_in_a_window_is_status_3(display):
    result = run_python("-m", "ocean", DISPLAY=display, MESA_GL_VERSION_OVERRIDE="4.0")
    assert result.returncode == 3
    assert "OpenGL 4.0" in result.stderr


@pytest.fixture
def doubled_display(display):
    """As a desktop announces a scale of 200%."""
    xrdb = ["xrdb", "-display", display, "-nocpp"]
    subprocess.run(xrdb, input="Xft.dpi: 192\n", text=True, check=True)
    yield
    subprocess.run([*xrdb, "-remove"], check=True)


def test_the_panel_and_the_pointer_follow_the_displays_scale_on_opengl_4_1(
    open_viewer, doubled_display, monkeypatch
):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "4.1")
    monkeypatch.setenv("MESA_GLSL_VERSION_OVERRIDE", "410")
    viewer = open_viewer("sunset", "--size", "1000x600", "--quality", "low", *FLAT_FROM_ABOVE)
    viewer.xdotool("key", "p", "h")
    viewer.settle()
    still = viewer.screen()
    viewer.click(900, 200)
    # Lower down, captions come and go by the clock.
    rows, columns = np.nonzero(
        np.abs(viewer.screen() - still)[120:270, 2 * PANEL_EDGE :].max(-1) > 3
    )
    assert (800 + columns.mean(), 120 + rows.mean()) == pytest.approx((900, 190), abs=8)
    viewer.xdotool("key", "Tab")
    viewer.click(*np.multiply(HOUR_SLIDER, 2))
    assert viewer.state().sky.sun_elevation > 45
