"""Every key of the schema changes the picture. A new key fails here until it is given a scene."""

import functools
import json

import numpy as np
import pytest
from PIL import Image

import ocean
from ocean.scene import Scene
from ocean.scene.keys import schema_of, variants
from tests.formats.ais_files import ORIGIN, reports, write
from tests.formats.model_files import write_box
from tests.formats.panorama_files import write_panorama
from tests.helpers import render, write_buoy

SEEN_LEVELS, SEEN_PIXELS = 3, 8  # Rounding and dither move a pixel by one level.
BREEZE = {"waves": [{"model": "wind", "speed": 12}], "sky": {"cloud_cover": 0.3}}
CLOSE = {"position": [0, 9, 14], "pitch": -30}
PATCH = {"size": 20, "cells": 48, "half_life": 1}
ACROSS = {"start": [-3, -2], "end": [3, -2]}
DROPS = [{"position": [7, 1], "time": -1, "depth": 0.4}]
HOLD = {"box": 0, "press": 0.1, "release": 2}
PLACE = {"latitude": 50, "longitude": -40}
BOXES = [{"position": [100, 100]}, {"position": [400, 200]}]
VOYAGE = [{"time": 4 * i, "position": [9 * i, 0], "heading": 90} for i in range(2)]


def rippled(**keys):
    return {"camera": CLOSE, "ripples": PATCH | keys}


def afloat(**keys):
    swell = [{"model": "gerstner", "wavelength": 14, "direction": 45}]
    box = {"model": "box.stl", "speed": 3, "length": 7, "draft": 0.5} | keys
    return {"time": 1, "camera": CLOSE, "waves": swell, "objects": [box]}


def overlaid(**overlays):
    return {"time": 1.5, "overlays": overlays}


# By the longest start of a key's name. Layers are named by their model.
SCENES = {
    "": BREEZE,
    "keyframes": BREEZE | {"keyframes": [{"time": -1}, {"time": 1, "heading": 10}]},
    "waves.sincos": {"time": 1, "waves": [{"model": "sincos", "amplitude": 2, "scale": 9}]},
    "waves.gerstner": {"waves": [{"model": "gerstner"}]},
    "waves.jonswap": {"waves": [{"model": "jonswap", "hs": 2, "tp": 6}]},
    "waves.beaufort": {"waves": [{"model": "beaufort", "force": 5}]},
    "waves.measured": {"waves": [{"model": "measured", "file": "4.data_spec"}]},
    "waves.formula": {"waves": [{"model": "formula", "height": "sin(x/3)"}]},
    "earth": {"camera": {"position": [0, 9000, 0]}, "earth": {"curved": True}},
    "earth.refraction": {
        "camera": {"position": [0, 100, 0], "pitch": -0.3, "fov": 1},
        "sky": {"visibility": 300_000},
        "earth": {"curved": True},
    },
    "earth.l": {"earth": PLACE, "sky": {"utc": "2026-06-21T15:00"}},
    "sky.utc": {"earth": PLACE},
    "sky.moon": {"sky": {"sun_elevation": -30, "moon_elevation": 15, "moon_azimuth": 10}},
    "sky.image_heading": {"sky": {"image": "sky.exr", "image_heading": 90}},
    "water.clarity": {"water": {"depth": 5}},
    "ripples": rippled(drops=DROPS),
    "ripples.walls": rippled(walls=[ACROSS]),
    "ripples.paddles": rippled(paddles=[ACROSS]),
    "ripples.quakes": rippled(quakes=[{"position": [1, 1], "time": -1, "radius": 1, "length": 5}]),
    "islands": {"islands": [{"position": [0, -900], "erosion": 0}]},
    "coasts": {"coasts": [{"file": "hill.npy", "cell_size": 10, "position": [0, -400]}]},
    "buoys": {"camera": {"position": [0, 4, 12]}, "buoys": [{"position": [0, 0]}]},
    "objects": afloat(),
    "objects.track.": afloat(track=VOYAGE),
    "objects.variant": afloat(model="rib"),
    "objects.sails": afloat(model="yacht"),
    "objects.drifts": afloat() | {"current": {"speed": 2}},
    "current": BREEZE | {"time": 5, "current": {"speed": 1, "toward": 90}},
    "traffic": {"time": 30, "earth": ORIGIN, "camera": CLOSE, "traffic": [{"file": "ais.csv"}]},
    "camera.mount": afloat(),
    "camera.image_circle": {"camera": {"projection": "fisheye", "fov": 180}},
    "camera.f": afloat() | {"camera": CLOSE | {"fov": 4, "f_stop": 0.7, "focus": 16}},
    "camera.fov": BREEZE,
    "keyframes.f": afloat()
    | {"camera": CLOSE | {"fov": 4, "f_stop": 0.7}, "keyframes": [{"time": 0}]},
    "camera.stabilised": afloat() | {"camera": CLOSE | {"mount": "0"}},
    "cloud_banks": {"camera": {"pitch": 5}, "cloud_banks": [{"position": [0, -6000]}]},
    "overlays.wave_edge": overlaid(wave_edge={}),
    "overlays.wave_edge.refraction": overlaid(wave_edge={}) | BREEZE,
    "overlays.motes": overlaid(motes={}),
    "overlays.hook": overlaid(hook={"boxes": BOXES, "script": [HOLD]}),
}
# Where a number near its present value would not do.
OTHER_VALUES = {
    "waves.wind.fetch": 5000,
    "waves.measured.file": "46042w2021.txt",
    "waves.measured.time": "2021-03-04T01:00",
    "waves.measured.direction": 90,
    "waves.measured.spreading": "maximum_entropy",
    "waves.formula.height": "sin(z/3)",
    "water.depth": 4,
    "earth.refraction": 0.5,
    "sky.fog_height": 200,
    "sky.utc": "2026-06-21T15:00",
    "sky.clouds": "cirrus",
    "sky.image": "sky.exr",
    "water.tile_size": 1500,
    "camera.mount": "0",
    "camera.image_circle": 120,
    "camera.f_stop": 22,
    "keyframes.f_stop": 22,
    "camera.focus": 2,
    "keyframes.focus": 16,
    "camera.look_at": [50, 0, 0],
    "keyframes.look_at": [50, 0, 0],
    "camera.distortion": [-0.1, 0, 0, 0, 0],
    "sensor.white_balance": 4000,
    "sensor.metering": "view",
    "wind.speed": 3,
    "wind.direction": 90,
    "islands.height": 60,
    "coasts.file": "ridge.npy",
    "coasts.positive": "down",
    "coasts.image": "picture.png",
    "objects.model": "motorboat",
    "objects.forward": "+x",
    "objects.up": "+x",
    "objects.center_of_gravity": -1,
    "objects.pitch_gyradius": 4,
    "objects.roll_gyradius": 2,
    "objects.colour": "#d04020",
    "objects.track": VOYAGE,
    "objects.track.attitude": [2, 20, 40],
    "keyframes.position": [0, 30, 0],
    **{f"keyframes.{key}": 20 for key in ("heading", "pitch", "roll", "fov")},
    "keyframes.time": -3,
    "keyframes.set": {"sky.exposure": 2},
    "traffic.file": "other-ais.csv",
    "traffic.bounds": [55.51, 12, 56, 13],
    "ripples.size": 30,
    "ripples.walls.thickness": 1.5,
    "ripples.drops.radius": 1.5,
    "overlays.wave_edge.damping": 0.9,
    "ripples.drops.time": -0.5,
    "ripples.quakes.time": -0.5,
    "overlays.wave_edge.image": "picture.png",
    "overlays.wave_edge.colour": [9, 9, 9],
    "overlays.motes.source": "motes.json",
    "overlays.motes.palette": {"red": [255, 0, 0]},
    "overlays.hook.period": 1,
    "overlays.hook.script.box": 1,
    "overlays.hook.script.release": 1,
}
# These choose how a file is read, and tests/waves/test_measured.py holds them.
NOT_IN_THE_PICTURE = {"version", "waves.measured.site", "waves.measured.format"}
NOT_IN_THE_PICTURE |= {"objects.name", "objects.label"}  # They only say what it is called.
NOT_IN_THE_PICTURE |= {"objects.top_speed"}  # See tests/sailing/.
NOT_IN_THE_PICTURE |= {"sensor.flow_interval"}  # See test_optical_flow.py.
NOT_IN_THE_PICTURE |= {"objects.assets"}  # It only lets a model load: see test_reach.py.


def keys_under(table, name=(), path=()):
    for key, node in table["properties"].items():
        item = node.get("items", {})
        if "properties" in node:
            yield from keys_under(node, (*name, key), (*path, key))
        elif "properties" in item or "oneOf" in item:
            for model, each in (variants(item) or {"": item}).items():
                yield from keys_under(each, (*name, key, *filter(None, [model])), (*path, key, 0))
        elif "const" not in node and ".".join((*name, key)) not in NOT_IN_THE_PICTURE:
            yield pytest.param(
                ".".join((*name, key)), (*path, key), node, id=".".join((*name, key))
            )


def another(value, node):
    if isinstance(value, bool):
        return not value
    if isinstance(value, tuple):
        return [another(each, item) for each, item in zip(value, node["prefixItems"], strict=True)]
    if "enum" in node:
        return next(choice for choice in reversed(node["enum"]) if choice != value)
    changed = 0.6 * value if value else min(0.4 * node["maximum"], 3)
    return round(changed) if node["type"] == "integer" else changed


@functools.cache
def picture(scene):
    return render(scene, size=(96, 54), quality="low").color


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("attachments")
    write_buoy(folder)
    write_panorama(folder / "sky.exr")
    write_box(folder / "box.stl")
    np.save(folder / "hill.npy", np.pad([[60.0]], 2, constant_values=-9))
    np.save(folder / "ridge.npy", np.pad([[40.0, 40, 40]], 2, constant_values=-9))
    for first, second in (("swdir", "swdir2"), ("swr1", "swr2")):
        (folder / f"4.{second}").write_text((folder / f"4.{first}").read_text())
    historical = write_buoy(folder, historical=True)
    historical.write_text(historical.read_text().replace(" 04 02 ", " 04 00 "))
    Image.new("RGB", (4, 4), "red").save(folder / "picture.png")
    far = list(reports("2", [0, 60], (0, -5000), speed=0))
    write(folder / "ais.csv", [*reports("1", [0, 60], speed=0), *far])
    write(folder / "other-ais.csv", far)
    (folder / "motes.json").write_text(json.dumps([{"id": "a"}]))
    return folder


@pytest.mark.parametrize(("name", "path", "node"), list(keys_under(schema_of(Scene))))
def test_it_changes_the_picture(name, path, node, folder, monkeypatch):
    monkeypatch.chdir(folder)
    scene = ocean.load_scene(
        SCENES[max((each for each in SCENES if name.startswith(each)), key=len)]
    )
    if name not in OTHER_VALUES:
        present = functools.reduce(lambda table, key: table[key], path, scene.model_dump())
    value = OTHER_VALUES[name] if name in OTHER_VALUES else another(present, node)
    changed = ocean.load_scene(scene, {".".join(map(str, path)): value})
    levels = np.abs(picture(changed) - picture(scene).astype(int)).max(axis=-1)
    assert np.count_nonzero(levels >= SEEN_LEVELS) >= SEEN_PIXELS, (
        levels.max(),
        np.count_nonzero(levels),
    )
