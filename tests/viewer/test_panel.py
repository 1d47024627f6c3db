"""The panel, against the schema that it is made from."""

import numpy as np
import pytest
from slimgui import imgui

import ocean
from ocean.environment.wind import scene_wind
from ocean.scene import Scene
from ocean.scene.files import built_in_scenes
from ocean.scene.keys import schema_of, variants
from ocean.viewer.captions import flowed
from ocean.viewer.gui import Gui
from ocean.viewer.panel import widgets
from ocean.viewer.panel.editor import Editor
from ocean.viewer.panel.favourites import as_clock, from_clock, hour_of, with_force, with_hour
from ocean.viewer.panel.form import is_branch
from ocean.viewer.panel.groups import GROUPS, gist_of
from ocean.viewer.panel.panel import Panel
from ocean.viewer.panel.starters import file_key
from ocean.viewer.panel.widgets import Scale
from tests.formats.ais_files import reports, write
from tests.formats.model_files import write_box
from tests.helpers import write_buoy

SCHEMA = schema_of(Scene)


def leaves(node, path=()):
    if "items" in node and is_branch(node):
        for table in variants(node["items"]).values() or [node["items"]]:
            yield from leaves(table, path)
    elif "properties" in node:
        for key, each in node["properties"].items():
            yield from leaves(each, (*path, key))
    elif "const" not in node and not is_branch(node):
        yield ".".join(path), node


def fill(editor, path, node, files):
    """Switch on every table, and add one of every kind to every list."""
    if "properties" in node:
        if path and editor.value_at(path) is None:
            editor.switch(path, node, True)
        for key, each in node["properties"].items():
            fill(editor, (*path, key), each, files)
    elif "items" in node and is_branch(node):
        for kind in variants(node["items"]).values() or [node["items"]]:
            count = len(editor.value_at(path) or ())
            editor.add(path, kind, files[path[0]] if file_key(kind) else None)
            while editor.session.waiting:
                editor.session.run_next()
            assert len(editor.value_at(path) or ()) == count + 1, editor.session.notices.fresh
            fill(editor, (*path, count), kind, files)


@pytest.fixture
def full_seat(take_seat, in_tmp_path):
    seat = take_seat("calm", {"waves": []})
    np.save("hill.npy", np.tile(np.linspace(9, -9, 40), (40, 1)))
    write_box(in_tmp_path / "box.stl")
    files = {"waves": str(write_buoy(in_tmp_path)), "coasts": "hill.npy", "objects": "box.stl"}
    write(in_tmp_path / "ais.csv", reports("1", [0, 60]))
    files["traffic"] = "ais.csv"
    fill(Editor(seat.session), (), SCHEMA, files)
    assert not seat.complaints
    return seat


def test_every_key_has_a_row_with_a_label_and_a_tip(full_seat, device, monkeypatch):
    rows = {}

    def opened(show):
        return lambda *arguments: imgui.set_next_item_open(True) or show(*arguments)

    def label(text, tip, show=widgets.label):
        key = tip.rpartition("\n\n")[2].partition(":")[0]
        rows[".".join(step for step in key.split(".") if not step.isdecimal())] = (text, tip)
        show(text, tip)

    monkeypatch.setattr(widgets, "label", label)
    for name in ("collapsing_header", "tree_node"):
        monkeypatch.setattr(imgui, name, opened(getattr(imgui, name)))
    gui, scene = Gui(device), full_seat.session.scene
    monkeypatch.setattr(gui, "_draw", lambda *_: None)
    panel = Panel(full_seat.session, full_seat.album)
    for panel._group in GROUPS:
        with gui.frame((800, 450), 1, 0.1):
            assert panel.show() < 0.4 * 800
    gui.release()

    assert full_seat.session.scene is scene
    assert {key for key, _ in leaves(SCHEMA)} - set(rows) <= {"time", "version"}
    assert rows["waves.hs"][0] == "Wave height (m)"
    assert rows["sky.sun_elevation"][0] == "Sun elevation (°)"


def test_a_keyframes_settings_are_replaced(take_seat):
    seat = take_seat("squall")
    Editor(seat.session).replace_names(("keyframes", 1, "set"), {"waves.0.speed": 12})
    assert dict(seat.session.scene.keyframes[1].set) == {"waves.0.speed": 12}


def test_whatever_is_added_can_be_saved_and_removed(full_seat):
    editor, session = Editor(full_seat.session), full_seat.session
    full_seat.album.save_view()
    assert full_seat.saved().objects == session.scene.objects
    for key, node in SCHEMA["properties"].items():
        while "items" in node and (tables := editor.value_at((key,))):
            editor.remove((key,), 0, node)
            assert editor.value_at((key,)) == tables[1:], full_seat.complaints
    session.reset()
    assert session.scene == ocean.load_scene("calm", {"waves": []})


def test_a_slider_reaches_only_what_the_schema_allows():
    numbers = [node for _, node in leaves(SCHEMA) if node["type"] == "number" and Scale.of(node)]
    assert len(numbers) > 60
    for node in numbers:
        scale = Scale.of(node)
        for share in (0, 0.3, 0.8, 1):
            assert node["minimum"] <= scale.value_at(share) <= node["maximum"]
            assert scale.share_of(scale.value_at(share)) == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize("name", built_in_scenes())
def test_the_first_sliders_work_on_every_scene(name):
    scene = ocean.load_scene(name)
    for force, (least, most) in {0: (0, 0.5), 4: (5.5, 7.9), 8: (17.2, 20.7)}.items():
        assert least <= scene_wind(ocean.load_scene(scene, with_force(scene, force))).speed <= most
    for hour in (1, 7.5, 12, 19):
        moved = ocean.load_scene(scene, with_hour(scene, hour_of(scene, 0, False), hour))
        assert hour_of(moved, 0, hour < 12) == pytest.approx(hour, abs=0.02)


def test_the_help_breaks_only_between_items():
    assert flowed([50, 50, 50, 500, 10], room=130) == [(0, 0), (68, 0), (0, 1), (0, 2), (0, 3)]


def test_a_time_of_day_is_shown_and_typed_as_a_clock_has_it():
    assert [as_clock(hours) for hours in (15.56, 6.0, 23.999)] == ["15:34", "06:00", "00:00"]
    assert [from_clock(typed) for typed in ("15:30", "6:06", 7.25)] == [15.5, 6.1, 7.25]


def test_a_closed_section_says_what_it_holds():
    scene = ocean.load_scene("surf")
    gists = [gist_of(scene, key) for key in ("waves", "water", "coasts", "islands", "ripples")]
    assert gists == ["jonswap, wind", "18 m deep", "1", "none", "none"]


def test_an_object_that_the_camera_looks_at_can_be_removed_and_the_weather_stays(take_seat):
    weather = [{"time": 9, "set": {"sky.exposure": 1}}]
    keys = {"objects": [{"model": "rib", "name": "own"}], "camera.look_at": "own"}
    seat = take_seat("calm", keys | {"keyframes": weather})
    seat.do(Editor(seat.session).remove, ("objects",), 0, SCHEMA["properties"]["objects"])
    assert (seat.session.scene.objects, seat.complaints) == ((), [])
    assert seat.session.scene.keyframes[0].set == {"sky.exposure": 1}


def test_a_coast_that_is_added_joins_the_others(take_seat, in_tmp_path):
    np.save("more.npy", np.tile(np.linspace(5, -15, 20), (20, 1)))
    seat = take_seat("surf")
    Editor(seat.session).add(("coasts",), SCHEMA["properties"]["coasts"]["items"], "more.npy")
    seat.session.run_next()
    assert len(seat.session.scene.coasts) == 2
