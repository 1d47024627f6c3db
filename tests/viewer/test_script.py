"""`ocean.view` and its `on_frame`."""

import numpy as np
import pytest

import ocean
from ocean.viewer.script import ScriptedViewer
from tests.helpers import render, run_python

BOAT = {"base": "calm", "objects": [{"name": "own", "model": "motorboat", "position": [0, 500]}]}
CAMERA = ocean.Camera((0, 6, 0), pitch=-15)


@pytest.fixture
def scripted(take_seat):
    def start(source):
        seat = take_seat(source)
        viewer = ScriptedViewer(seat.session, seat.painter, lambda: None)

        def frame(on_frame=lambda _: None, seconds=0.0):
            seat.wall += seconds
            seat.painter.draw_live(viewer._call(on_frame, seat.session.clock.now()))
            return seat.picture()

        return seat, viewer, frame

    return start


def test_what_a_script_sets_is_what_render_would_draw(scripted):
    seat, viewer, frame = scripted(BOAT)
    pose = ocean.Pose((0, 0, -20), heading=70)

    def on_frame(viewer):
        viewer.time, viewer.camera, viewer.poses["own"] = 7, CAMERA, pose
        viewer.update({"sky.sun_elevation": 50})

    def expected(**arguments):
        return render(viewer.scene, None, (160, 90), "low", time=7, camera=CAMERA, **arguments)

    picture = frame(on_frame)
    assert ocean.compare(expected(poses={"own": pose}), picture)
    assert (viewer.scene.sky.sun_elevation, viewer.camera, seat.album.unsaved) == (50, CAMERA, [])
    assert not ocean.compare(expected(), frame())  # The pose holds.
    assert ocean.compare(expected(), frame(lambda viewer: viewer.poses.clear()))


def test_the_clock_runs_on_from_a_set_time_unless_it_is_paused(scripted):
    _, viewer, frame = scripted("calm")
    frame(lambda viewer: setattr(viewer, "time", 100))
    frame(lambda viewer: setattr(viewer, "paused", True), seconds=2)
    frame(seconds=5)
    assert (viewer.time, viewer.paused) == (102, True)


def test_a_splash_shows_where_it_was_asked_for(scripted):
    _, _, frame = scripted("calm")
    frame(lambda viewer: setattr(viewer, "camera", CAMERA))
    frame(lambda viewer: viewer.splash(4, -20))
    splashed = frame(seconds=0.3).astype(int)
    time = ocean.load_scene("calm").time + 0.3
    plain = render("calm", None, (160, 90), "low", time=time, camera=CAMERA)
    rows, columns = np.nonzero(np.abs(splashed - plain.color).max(axis=-1) > 25)
    seen = plain.intrinsics @ (plain.world_to_camera @ (4, 0.5, -20, 1))[:3]
    assert (columns.mean(), rows.mean()) == pytest.approx(seen[:2] / seen[2], abs=5)


def test_a_script_feeds_the_motes(scripted):
    _, viewer, frame = scripted({"base": "calm", "overlays": {"motes": {"count": 0}}})
    frame(lambda viewer: setattr(viewer.overlays.motes, "source", lambda: [{"id": 1}, {"id": 2}]))
    frame(seconds=1)
    assert len(viewer.overlays.motes.positions) == 2


@pytest.mark.parametrize(
    ("on_frame", "message"),
    [
        (lambda viewer: viewer.poses.update(ghost=ocean.Pose()), "ghost"),
        (lambda viewer: setattr(viewer, "camera", (0, 1, 0)), "must be an ocean.Camera"),
        (lambda viewer: setattr(viewer, "camera", ocean.Camera(mount="ghost")), "names no object"),
        (lambda viewer: setattr(viewer, "time", np.nan), "time must be"),
        (lambda viewer: viewer.update({"sky.sun": 1}), "sky.sun"),
    ],
)
def test_a_script_s_mistakes_are_named(on_frame, message, scripted):
    with pytest.raises(ocean.SceneError, match=message):
        scripted("calm")[2](on_frame)


PROGRAM = """import moderngl, ocean, pyglet
own = moderngl.create_context(standalone=True, backend="egl")
kept = own.buffer(b"mine")
times = []

def fly(viewer):
    times.append(viewer.time)
    with ocean.Renderer("calm", (8, 8), "low") as sensor:
        sensor.render(viewer.time)
    if len(times) == 3:
        viewer.close()

def fail(viewer):
    raise ocean.SceneError("from the script")

ocean.view("calm", (160, 90), "low", fly)
try:
    ocean.view({"base": "calm"}, (160, 90), "low", fail)
except ocean.SceneError as error:
    print(error)
print(len(times), times == sorted(times), len(pyglet.app.windows))
print(kept.read(), moderngl.get_context() is own)"""


@pytest.mark.slow
def test_view_returns_or_raises_and_leaves_the_program_as_it_was(display):
    result = run_python("-c", PROGRAM, DISPLAY=display)
    assert result.stdout == "from the script\n3 True 0\nb'mine' True\n", result.stderr


def test_the_user_may_remove_an_object_that_the_script_places(scripted):
    seat, viewer, frame = scripted(BOAT)
    frame(lambda viewer: viewer.poses.update(own=ocean.Pose((0, 0, -20), 0)))
    seat.session.edit({"objects": []})
    frame()
    assert not seat.session.poses
    viewer.poses["never"] = ocean.Pose((0, 0, 0), 0)
    with pytest.raises(ocean.SceneError, match="never"):
        frame()
