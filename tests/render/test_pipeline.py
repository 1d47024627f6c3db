"""One world for any number of sensors, and the budget for shader variants."""

import contextlib
from dataclasses import replace

import moderngl
import numpy as np
import pytest

import ocean
from ocean.geometry.view import View
from ocean.gpu.timing import Stopwatch
from ocean.render.core.profile import Profile
from ocean.render.core.quality import QUALITIES
from ocean.render.pipeline import Pipeline
from ocean.render.renderer import OfflineRenderer
from ocean.render.sensors.camera import CameraRequest, CameraSensor
from ocean.render.terrain.cdlod import Land
from ocean.world.world import World
from tests.helpers import render

LOW, SIZE = QUALITIES["low"], (48, 27)
EVERYTHING = {
    "waves": [{"model": "wind", "speed": 15}],
    "sky": {"cloud_cover": 0.3},
    "islands": [{"position": [0, -400], "radius": 150, "erosion": 0}],
    "buoys": [{"position": [0, -12]}],
    "cloud_banks": [{"position": [0, -6000]}],
    "ripples": {
        "cells": 32,
        "rain": 1,
        "half_life": 0.3,
        "walls": [{"start": [3, 0], "end": [3, -9]}],
    },
}
FLIGHT = [
    ocean.Camera((0, height, z), pitch=pitch)
    for height in (20_000, 1600, 300, 30, 6, 0.5, -4)
    for z, pitch in ((0, -5), (-220, -80), (9000, 70))
]


@pytest.fixture
def linked(monkeypatch):
    """The programs that GL is asked for from now on."""
    programs = []

    def noting(make):
        return lambda *given, **named: programs.append(make(*given, **named)) or programs[-1]

    for name in ("program", "compute_shader"):
        monkeypatch.setattr(moderngl.Context, name, noting(getattr(moderngl.Context, name)))
    return programs


class StageLog(Stopwatch):
    def __init__(self):
        self.names = []

    @contextlib.contextmanager
    def stage(self, name):
        self.names.append(name)
        yield


def picture(camera, state, view):
    return camera.capture(state, CameraRequest(view, LOW)).targets.colour.read()


@pytest.mark.slow
def test_the_world_moves_once_for_any_number_of_cameras(drawing_as, resources):
    with drawing_as("software") as device:
        pipeline = resources.own(Pipeline(device))
    world = World(ocean.load_scene(EVERYTHING), pipeline)
    pipeline.device.stopwatch = log = StageLog()
    cameras = [resources.own(CameraSensor(pipeline)) for _ in range(3)]
    views = [View(ocean.Camera((0, 6, 0), turn), (48 + turn, 27)) for turn in (0, 7, 9)]
    state = world.advance(12.0)
    captures = [
        each.capture(state, CameraRequest(view, LOW))
        for each, view in zip(cameras, views, strict=True)
    ]
    assert world.advance(12.0) is state
    assert (log.names.count("ripples"), log.names.count("flags"), log.names.count("water")) == (
        1,
        1,
        3,
    )

    pictures = [each.targets.colour.read() for each in captures]  # None has spoilt another's.
    picture(cameras[0], world.advance(30.0), views[0])
    assert [picture(cameras[0], state, view) for view in views] == pictures


@pytest.mark.slow
def test_a_frame_on_a_gpu_reads_nothing_back(drawing_as, resources, monkeypatch):
    def only_into_buffers(_, destination, *__, **___):
        assert isinstance(destination, moderngl.Buffer), "it read back"
        copy(_, destination)

    with drawing_as("gpu") as device:
        profile = replace(Profile.of(device), compiles_ahead=False)
    scene, pipeline = ocean.load_scene("storm"), resources.own(Pipeline(device, profile))
    world, camera = World(scene, pipeline), resources.own(CameraSensor(pipeline))
    pipeline.load(scene)  # Loading reads the islands' heights.
    copy = moderngl.Texture.read_into
    for kind in (moderngl.Texture, moderngl.TextureArray, moderngl.Buffer, moderngl.Framebuffer):
        for method in ("read", "read_into"):
            monkeypatch.setattr(kind, method, lambda *_, **__: pytest.fail("it read back"))
    monkeypatch.setattr(moderngl.Texture, "read_into", only_into_buffers)
    targets, *_ = camera.capture(
        world.advance(1.0), CameraRequest(View(scene.camera, (64, 36)), LOW)
    )
    monkeypatch.undo()
    assert len(set(targets.colour.read())) > 20


@pytest.mark.slow
def test_flying_compiles_nothing_on_a_gpus_profile(drawing_as, linked):
    with drawing_as("gpu"), ocean.Renderer(EVERYTHING, SIZE, "medium") as renderer:
        renderer.render(camera=FLIGHT[0])
        linked.clear()
        for camera in FLIGHT:
            renderer.render(camera=camera)
    assert linked == []


@pytest.mark.slow
def test_a_flight_on_a_software_driver_keeps_to_its_budget(drawing_as):
    with drawing_as("software") as device, ocean.Renderer("sunset", SIZE, "low") as renderer:
        renderer.render()
        before = device.programs.in_use
        for camera in FLIGHT:
            renderer.render(camera=camera)
        added = device.programs.in_use - before
    print(f"variants: {len(added)}")
    assert 0 < len(added) <= 30


def test_fog_needs_no_program_of_its_own(device):
    with ocean.Renderer("regatta", SIZE, "low") as renderer:
        clear = renderer.render().color
        before = device.programs.in_use
        renderer.update({"sky.fog_height": 60, "sky.visibility": 300})
        assert renderer.render().color.std() < clear.std() / 2
        assert device.programs.in_use <= before


@pytest.mark.slow
def test_the_numbers_of_buoys_islands_and_banks_need_no_variants(linked):
    def scene(count):
        keys = ("buoys", "islands", "cloud_banks")
        places = [{"position": [900 * index, -3000]} for index in range(count)]
        return dict.fromkeys(keys, places) | {"islands": [each | {"erosion": 0} for each in places]}

    render(scene(1), size=SIZE, quality="low")
    linked.clear()
    render(scene(3), size=SIZE, quality="low")
    assert linked == []


def depths_of(formula):
    waves = [{"model": "formula", "height": formula}]
    return render({"waves": waves}, size=SIZE, quality="low", passes="depth").depth


def test_formulas_that_differ_in_their_numbers_share_their_programs(linked):
    first = depths_of("0.5*sin(x/3 + t)")
    linked.clear()
    assert not np.array_equal(depths_of("0.7*sin(x/5 - z/9 + 2*t)"), first)
    assert linked == []


def is_alive(program):
    return not isinstance(program.mglo, moderngl.InvalidObject)


def test_programs_are_freed_once_nothing_uses_them(linked):
    with ocean.Renderer({"waves": [{"model": "formula", "height": "tanh(x)"}]}, SIZE) as alive:
        before = alive.render(passes="depth").depth
        in_use = [each for each in linked if is_alive(each)]
        linked.clear()
        for count in range(1, 14):
            depths_of("cos(" * count + "z" + ")" * count)
        assert in_use
        assert all(map(is_alive, in_use))
        assert sum(map(is_alive, linked)) <= 8 < len(linked)
        assert np.array_equal(alive.render(passes="depth").depth, before)


def test_a_clips_frames_are_collected_late_and_are_the_same():
    passes, times = ("color", "depth", "normal", "foam"), (1.0, 2.0, 3.0)
    with OfflineRenderer("sunset", SIZE, "low") as renderer, renderer.overlapping() as start:
        late = [collect() for collect in [start(time, passes) for time in times]]
    with OfflineRenderer("sunset", SIZE, "low") as renderer:
        for time, frame in zip(times, late, strict=True):
            prompt = renderer.render(time, passes=passes)
            assert (frame.time, frame.gain) == (time, prompt.gain)
            for name in passes:
                assert np.array_equal(getattr(frame, name), getattr(prompt, name), equal_nan=True)


def test_a_clips_labels_are_collected_late_and_are_the_same():
    times = (20.0, 26.0, 32.0)
    with OfflineRenderer("regatta", SIZE, "low") as renderer, renderer.overlapping() as start:
        late = [collect() for collect in [start(time, ["instance"]) for time in times]]
        prompt = [renderer.render(time, passes="instance") for time in times]
    assert not np.array_equal(late[0].instance, late[2].instance)
    for one, other in zip(late, prompt, strict=True):
        assert np.array_equal(one.instance, other.instance)
        assert one.objects == other.objects


def test_clouds_that_are_kept_are_those_of_a_new_frame():
    with ocean.Renderer("open_sea", SIZE, "low") as renderer:
        for time, camera in ((1, None), (1.03, None), (1.03, ocean.Camera(heading=1)), (99, None)):
            new = render("open_sea", None, SIZE, "low", time=time, camera=camera)
            assert np.array_equal(renderer.render(time, camera).color[:8], new.color[:8])


@pytest.mark.slow
def test_a_still_camera_keeps_the_lands_pixels_and_shows_the_same(monkeypatch):
    drawn, draw = [], Land.draw
    monkeypatch.setattr(Land, "draw", lambda *arguments: drawn.append(draw(*arguments)))
    quake = {"time": 25, "position": [0, 0], "uplift": 3}
    boat = {"model": "motorboat", "position": [-40, -120], "speed": 6, "start": 21}
    scene, counts = (
        ocean.load_scene("surf", {"objects": [boat], "ripples": {"cells": 16, "quakes": [quake]}}),
        [],
    )
    with ocean.Renderer(scene, (160, 90), "medium") as renderer:
        for time in (21, 22, 23.5, 26, 26.5):
            drawn.clear()
            kept = renderer.render(time).color
            counts.append(len(drawn))
            with ocean.Renderer(scene, (160, 90), "medium") as new:
                assert np.array_equal(kept, new.render(time).color)
    assert counts == [2, 2, 0, 2, 2]  # With its reflection. The quake has it drawn anew.
