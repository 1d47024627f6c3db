"""Flying, riding, following and steering, and what is saved of them."""

import math
import re

import numpy as np
import pytest

import ocean
from ocean.scene.keyframes import camera_on_path
from ocean.viewer import moves
from ocean.viewer.album import write_scene
from ocean.waves.physics import towards
from tests.helpers import render


@pytest.mark.slow
def test_the_camera_keeps_out_of_land(take_seat, monkeypatch):
    """A camera straight above it shows where the land is drawn. Trees can be flown through."""
    monkeypatch.setattr("ocean.render.terrain.woods.Woods.draw", lambda *_: None)
    island = {"islands": [{"position": [0, -700]}], "camera.position": [40, 2, -250]}
    seat = take_seat("calm", island | {"camera.pitch": -20, "camera.heading": 0})
    seat.pilot.flight.speed, clearances, grounds = 150, [], []
    with ocean.Renderer(seat.session.scene, (256, 256), "low") as renderer:
        for _ in range(24):
            seat.frame(0.25, forward=1, up=-1)
            x, y, z = seat.pilot.seen_from.position
            above = ocean.Camera((x, y + 40, z), pitch=-90, fov=30)
            frame = renderer.render(camera=above, passes=("position", "mask"))
            if frame.mask[128, 128] == 2:
                grounds.append(frame.position[128, 128, 1])
                clearances.append(y - grounds[-1])
    assert max(grounds) > 30
    assert min(clearances) > 0.2
    assert np.median(clearances) < 5


def test_a_rider_rises_and_falls_with_the_sea(take_seat):
    seat = take_seat("open_sea")
    seat.do(moves.toggle_ride, seat.session)
    sea, heights, waters = ocean.Sea(seat.session.scene), [], []
    for _ in range(12):
        seat.frame(0.8)
        x, y, z = seat.pilot.seen_from.position
        heights.append(y)
        waters.append(sea.height(x, z, seat.session.clock.now()))
    assert np.ptp(waters) > 0.8
    assert np.subtract(heights, waters) == pytest.approx(1.3, abs=0.03)


def test_each_object_is_followed_in_turn_and_then_none(take_seat):
    seat = take_seat("regatta")
    scene, sea = seat.session.scene, ocean.Sea(seat.session.scene)
    for index in range(len(scene.objects)):
        seat.do(moves.follow_next, seat.session)
        seat.frame(3)
        camera, place = seat.pilot.seen_from, sea.pose(index, seat.session.clock.now()).position
        east, _, south = np.subtract(place, camera.position)
        off_axis = (math.degrees(math.atan2(east, -south)) - camera.heading + 180) % 360 - 180
        assert abs(off_axis) < 5
    for _ in range(len(scene.buoys) + 1):
        seat.do(moves.follow_next, seat.session)
    assert not seat.pilot.camera.mount


@pytest.mark.parametrize(("source", "step"), [("open_sea", 0.43), ("regatta", 0.9)])
@pytest.mark.slow
def test_a_saved_voyage_puts_the_boat_where_it_was(take_seat, source, step):
    seat, log = take_seat(source), []
    seat.do(moves.toggle_helm, seat.session)
    index = seat.pilot.steering.object_index
    for ahead, starboard, frames in ((1, 0, 8), (0, 1, 8), (1, -1, 8), (-1, 0, 12)):
        for _ in range(frames):
            seat.frame(step, forward=ahead, right=starboard)
            log.append((seat.session.clock.now(), seat.pilot.state.body(index).position))
    assert seat.pilot.state.body(index).wake
    seat.do(seat.album.save_view)
    times, places = map(np.array, zip(*log, strict=True))
    saved = seat.saved()
    sailed = np.array([ocean.Sea(saved).pose(index, time).position for time in times])
    errors = np.linalg.norm(sailed - places, axis=1)
    print(f"the farthest off: {errors.max():.3f} m")
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).sum() > 60
    assert errors.max() < 0.5
    assert np.abs(render(saved, None, (160, 90), "low").color - 1.0 * seat.picture()).mean() < 3


@pytest.mark.slow
def test_the_rudder_turns_the_bow_and_land_stops_the_boat(take_seat):
    boat = {"model": "motorboat", "position": [0, -200], "heading": 0}
    seat = take_seat("calm", {"islands": [{"position": [0, -700]}], "objects": [boat]})
    seat.do(moves.toggle_helm, seat.session)
    helm = seat.pilot.steering.helm
    seat.frame(0.7, forward=1)
    seat.frame(60)
    assert helm.touching == "land"
    x, _, beached = helm.pose.position
    assert -700 < beached < -210
    assert seat.pilot.ground.height(x, beached) < 0
    seat.frame(20, forward=-1)
    assert helm.pose.position[2] > beached + 30
    seat.frame(4, forward=1)
    heading = helm.pose.heading
    seat.frame(2, right=1)
    assert 17 < (helm.pose.heading - heading) % 360 < 180


def test_a_recorded_flight_passes_through_every_view(take_seat):
    seat, views = take_seat("calm"), []
    seat.do(seat.album.toggle_recording)
    for frame in range(40):
        seat.pilot.flight.look(-0.004 * (frame > 9), 0)
        seat.frame(1 / 20, forward=frame < 30, up=frame > 20)
        views.append((seat.session.clock.now(), seat.pilot.seen_from))
    assert seat.album.unsaved == ["the flight"]
    seat.do(seat.album.toggle_recording)
    saved = seat.saved()
    for time, seen in views:
        camera = camera_on_path(saved.camera, saved.keyframes, time)
        assert camera.position == pytest.approx(seen.position, abs=0.25)
        assert abs((camera.heading - seen.heading + 180) % 360 - 180) < 0.25
    assert not seat.album.unsaved


def test_keyframes_that_were_edited_are_saved_after_flying_off_them(take_seat):
    seat = take_seat("calm", {"keyframes": [{"time": 0}, {"time": 99, "heading": 40}]})
    seat.frame(0.2, forward=1)
    seat.do(seat.album.save_view)
    assert (seat.saved().keyframes, seat.saved().camera) == ((), seat.pilot.camera)
    seat.session.edit({"keyframes.1.heading": 70})
    seat.do(seat.album.save_view)
    assert seat.saved().keyframes[1].heading == 70


@pytest.mark.slow
def test_a_boat_that_is_launched_in_surf_heads_out_to_sea(take_seat):
    seat = take_seat("surf")
    seat.do(moves.toggle_helm, seat.session)
    (boat,) = seat.session.scene.objects
    ahead = boat.position + np.outer(np.arange(0, 400, 10), towards(boat.heading))
    depths = seat.pilot.ground.depths(ahead)
    assert depths.min() > 0.5
    assert depths[-1] > 8


def test_a_saved_voyage_has_a_line_for_each_point(in_tmp_path):
    track = [{"time": t, "position": [1e-7 * t, -t], "heading": 90} for t in range(30)]
    boats = [{"model": "yacht", "track": track, "name": "a = [\n    1,\n]"}, {"model": "ship"}]
    scene, path = ocean.load_scene("open_sea", {"objects": boats}), in_tmp_path / "voyage.toml"
    write_scene(path, scene, (64, 36), [])
    lines = path.read_text().splitlines()
    assert ocean.load_scene(path) == scene
    assert "    { time = 2.0, position = [2e-07, -2.0], heading = 90.0 }," in lines
    assert not [line for line in lines if re.fullmatch(r" *[-\d.]+,", line)]


def test_following_an_object_saves_as_a_shot_that_looks_at_it(take_seat):
    seat = take_seat("regatta")
    seat.do(moves.follow_next, seat.session)
    seat.pilot.flight.look(0.3, 0.05)
    seat.frame(2.0)
    seat.do(seat.album.save_view)
    saved = seat.saved()
    assert saved.camera.look_at == saved.camera.mount == saved.objects[0].name
    assert ocean.compare(render(saved, None, (160, 90), "low"), seat.picture())


def test_looking_around_takes_over_from_look_at_with_no_jump(take_seat):
    seat = take_seat("regatta", {"camera.look_at": [-50, 0, 50]})
    before = seat.pilot.seen_from
    seat.pilot.flight.look(0.01, 0)
    seat.frame()
    assert seat.pilot.flight.camera.look_at is None
    assert seat.pilot.seen_from.heading == pytest.approx(before.heading, abs=1.5)


def test_a_long_voyage_keeps_its_attitudes_in_a_file_of_its_own(in_tmp_path):
    track = [{"time": t, "position": [0, -t], "attitude": [0.3, 2, t % 7]} for t in range(2100)]
    scene = ocean.load_scene("open_sea", {"objects": [{"model": "rib", "track": track}]})
    write_scene(path := in_tmp_path / "voyage.toml", scene, (64, 36), [])
    assert len(list(in_tmp_path.glob("*.csv"))) == 1
    pose = ocean.Sea(path).pose(0, 1005)
    assert (*pose.position, pose.pitch, pose.roll) == pytest.approx((0, 0.3, -1005, 2, 1005 % 7))


def test_a_drifting_boat_keeps_its_voyage_and_sails_on_when_the_seabed_goes(take_seat):
    boat = {"model": "motorboat", "position": [0, -20], "drifts": True}
    seat = take_seat("calm", {"objects": [boat], "water.depth": 1})
    seat.do(moves.toggle_helm, seat.session)
    seat.frame(0.2, forward=1)
    seat.session.edit({"water.depth": None})
    seat.frame(0.1)
    seat.do(moves.toggle_helm, seat.session)
    assert not seat.complaints
    assert seat.session.scene.objects[0].track


def test_a_flight_that_could_not_be_saved_is_kept(take_seat, monkeypatch):
    def refuse(*_):
        raise ocean.SceneError("the folder is read-only")

    seat = take_seat("calm")
    seat.do(seat.album.toggle_recording)
    seat.frame(0.5, forward=1)
    with monkeypatch.context() as patch:
        patch.setattr("ocean.viewer.album.write_scene", refuse)
        with pytest.raises(ocean.SceneError):
            seat.album.toggle_recording()
    seat.do(seat.album.toggle_recording)
    assert len(seat.saved().keyframes) == 2


def test_undo_brings_back_a_voyage_that_a_reload_ended(take_seat, in_tmp_path):
    (path := in_tmp_path / "a.toml").write_text('base = "calm"')
    seat = take_seat(path)
    seat.do(moves.toggle_helm, seat.session)
    seat.frame(0.5, forward=1)
    path.write_text('base = "calm"\nseed = 12')
    for _ in range(2):
        seat.session._next_poll = 0
        seat.session.follow_files()
    assert not seat.session.scene.objects
    seat.session.undo()
    assert seat.session.scene.objects[0].track
