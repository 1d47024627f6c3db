"""The whole schema, long runs, and the ways that a process can go wrong."""

import contextlib
import errno
import gc
import os
import weakref
from pathlib import Path

import moderngl
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocean
from ocean.batch.columns import cell_value
from ocean.batch.rows import read_table
from ocean.geometry.view import View
from ocean.render.core.quality import QUALITIES
from ocean.render.pipeline import Pipeline
from ocean.render.sensors.camera import CameraRequest, CameraSensor
from ocean.scene.formula import parse_formula
from ocean.scene.mote_lists import checked_motes
from ocean.world.world import World
from tests import random_scenes
from tests.helpers import render


@pytest.mark.parametrize("seed", [*range(6), 60])  # That one has an impossibly steep sea.
@pytest.mark.slow
def test_a_random_scene_is_drawn_with_finite_light(device, seed, tmp_path):
    random_scenes.check(seed, random_scenes.write_files(tmp_path))


def refused_or_read(read, *arguments):
    """Any other error fails the test."""
    with contextlib.suppress(ocean.SceneError):
        return read(*arguments)


@given(st.text("xzt()+-*/%., 0123456789eEjpisnco_[]'\\\n#é", max_size=30))
def test_any_formula_text_is_refused_or_finite(text):
    if scene := refused_or_read(
        ocean.load_scene, {"waves": [{"model": "formula", "height": text}]}
    ):
        assert parse_formula(text)
        assert np.isfinite(ocean.Sea(scene).normal([-1, 0, 2], 0, 0)).all()


@given(st.text('name;,\t"\r\n1.e-\0 é', max_size=60), st.frozensets(st.sampled_from(".,")))
def test_any_table_is_refused_or_read(tmp_path_factory, text, mark):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_text(f"name,time\n{text}", encoding="utf-8")
    for row in read_table(path).rows():
        assert row.cells or row.fault
        for kind in ("number", "numbers"):
            refused_or_read(cell_value, row.cells.get("time", "1"), kind, mark)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda below: (
        st.lists(below, max_size=3)
        | st.dictionaries(
            st.sampled_from(["id", "kind", "position", "lifetime", "self", "scale"]), below
        )
    ),
)


@given(JSON)
def test_any_mote_list_is_refused_or_drawn(listed):
    if refused_or_read(checked_motes, listed, "list") is not None:
        motes = ocean.overlays.Motes(source=lambda: listed)
        motes.advance(1)
        assert np.isfinite(motes.positions).all()


def live_gl_objects():
    gc.collect()
    kinds = (moderngl.Texture, moderngl.TextureArray, moderngl.Buffer, moderngl.Framebuffer)
    objects = [each for each in gc.get_objects() if type(each) in kinds]
    return sum(type(each.mglo).__name__ != "InvalidObject" for each in objects)


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def assert_flat(work, count):
    """After a first stretch, which fills the caches."""
    for index in range(count // 4):
        work(index)
    objects, megabytes = live_gl_objects(), resident_megabytes()
    for index in range(count):
        work(index)
    assert live_gl_objects() <= objects
    assert resident_megabytes() < megabytes + 25


@pytest.mark.slow
def test_memory_stays_flat_over_5000_frames(device):
    scene = {"waves": [{"model": "gerstner"}], "overlays": {"motes": {}}}
    with ocean.Renderer(scene, (16, 9), "low") as renderer:
        assert_flat(lambda index: renderer.render(index / 30, ocean.Camera((index, 9, 0))), 5000)


@pytest.mark.slow
def test_memory_stays_flat_over_200_renderers(device):
    assert_flat(lambda _: render("sincos", None, (16, 9), "low"), 200)


@pytest.mark.slow
def test_memory_stays_flat_over_200_scene_changes(device, resources):
    """The viewer keeps one pipeline, as here."""
    pipeline = resources.own(Pipeline(device))
    camera, world = resources.own(CameraSensor(pipeline)), World(ocean.Scene(), pipeline)
    changes = [{}, {"buoys": [{"position": [0, -9], "flag": False}]}, {"overlays.hook": {}}]
    changes += [{"ripples": {"cells": 32}}, {"sky.cloud_cover": 0}]
    scenes = [ocean.load_scene("sincos", change) for change in changes]
    view = View(scenes[0].camera, (16, 9))

    def draw(index):
        world.load(scenes[index % len(scenes)])
        camera.capture(world.advance(0), CameraRequest(view, QUALITIES["low"]))

    assert_flat(draw, 200)


def test_a_full_disk_is_a_clear_error_and_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "a.png").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ocean.SceneError, match="No space left"):
        render({}, size=(4, 4), quality="low").save(tmp_path / "a.png")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_closed_renderers_boats_are_freed_with_no_collection(device):
    """Each holds a megabyte of responses, and Python collects old cycles only rarely."""
    gc.disable()
    try:
        with ocean.Renderer(
            {"objects": [{"model": "rib", "speed": 9}]}, (16, 9), "low"
        ) as renderer:
            renderer.render()
            body = weakref.ref(renderer._state.body(0).motion.body)
        del renderer
        assert body() is None
    finally:
        gc.enable()
