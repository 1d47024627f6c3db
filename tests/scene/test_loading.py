import codecs
import pickle

import numpy as np
import pytest

import ocean
from ocean.scene.files import built_in_scenes
from ocean.scene.overrides import parse_assignment
from ocean.scene.writing import scene_to_toml

TEXT = '# Café\nseed = 4\n\n[[waves]]\nmodel = "wind"\nspeed = 9\n\n[camera]\nfov = 55\n'
CONTENT = {"seed": 4, "waves": [{"model": "wind", "speed": 9}], "camera": {"fov": 55}}


def test_defaults_are_those_of_the_interface():
    scene = ocean.load_scene({"waves": [{"model": "sincos"}]})
    assert scene.camera == ocean.Camera((0, 10, 0), 0, -5, 0, 40) == ocean.Camera()
    (layer,) = scene.waves
    assert (layer.amplitude, layer.scale, layer.speed) == (20, 100, 1)
    assert scene.water.depth is None


def test_sunset_is_the_benchmark_view():
    scene = ocean.load_scene("sunset")
    assert scene.camera == ocean.Camera()
    assert [(layer.model, layer.speed) for layer in scene.waves] == [("wind", 10)]
    assert (scene.sky.sun_elevation, scene.sky.sun_azimuth) == (6, 0)


@pytest.mark.parametrize("name", built_in_scenes())
def test_a_scene_survives_toml_and_pickle(name, tmp_path):
    scene = ocean.load_scene(name)
    (tmp_path / "copy.toml").write_text(scene_to_toml(scene))
    for copy in (ocean.load_scene(tmp_path / "copy.toml"), pickle.loads(pickle.dumps(scene))):
        assert copy == scene
        assert hash(copy) == hash(scene)


def test_scenes_are_immutable():
    scene = ocean.load_scene("sunset")
    with pytest.raises(ValueError, match="frozen"):
        scene.sky.sun_elevation = 3


def test_tables_merge_and_lists_replace_through_a_chain_of_bases(tmp_path):
    (tmp_path / "more scenes").mkdir()
    (tmp_path / "more scenes/middle.toml").write_text('base = "sunset"\nsky.exposure = 1\n')
    (tmp_path / "top.toml").write_text(
        'base = "more scenes/middle.toml"\nwaves = [{model = "sincos"}]\nsky.sun_azimuth = 9\n'
    )
    scene = ocean.load_scene(tmp_path / "top.toml")
    assert (scene.sky.sun_elevation, scene.sky.exposure, scene.sky.sun_azimuth) == (6, 1, 9)
    assert [layer.model for layer in scene.waves] == ["sincos"]


def test_a_file_may_share_its_name_with_its_built_in_base(in_tmp_path):
    (in_tmp_path / "storm.toml").write_text('base = "storm"\nseed = 99\n')
    assert ocean.load_scene("storm.toml") == ocean.load_scene("storm", {"seed": 99})


def test_overrides_reach_into_lists_and_defaults_and_can_append():
    source = {"base": "sunset"}
    scene = ocean.load_scene(
        source,
        {
            "waves.0.speed": np.float32(22),
            "waves.1": {"model": "gerstner"},
            "waves.1.amplitude": 0.1,
            "water.colour.2": 0.5,
            "camera.position": np.array([1, 2, 3]),
        },
    )
    assert (scene.waves[0].speed, scene.waves[0].direction) == (22, 20)
    assert scene.waves[1].amplitude == 0.1
    assert scene.water.colour[2] == 0.5
    assert scene.camera.position == (1, 2, 3)
    assert source == {"base": "sunset"}


def test_a_layer_can_be_replaced_by_another_model():
    scene = ocean.load_scene("sunset", {"waves.0": {"model": "jonswap", "hs": 1, "tp": 5}})
    assert scene.waves[0].hs == 1


def test_a_hex_colour_is_decoded_from_srgb():
    colour = ocean.load_scene({"water": {"colour": "#0080ff"}}).water.colour
    assert colour == pytest.approx((0, 0.2159, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("k=3", 3),
        (" k = -2.5e1 ", -25.0),
        ("k=.5", 0.5),
        ("k=True", True),
        ("k=bone", "bone"),
        ('k="a=b"', "a=b"),
        ("k=#102030", "#102030"),
        ("k=0,25,0", [0, 25, 0]),
        ("k=[]", []),
        ('k={model="wind", speed=3}', {"model": "wind", "speed": 3}),
    ],
)
def test_set_values(text, value):
    assert parse_assignment(text) == ("k", value)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.upper().encode(),
    ],
)
def test_files_as_people_save_them(data, tmp_path):
    path = tmp_path / "My Sea (2).TOML"
    path.write_bytes(data)
    assert ocean.load_scene(path) == ocean.load_scene(CONTENT)


def test_names_and_paths_in_another_case(in_tmp_path):
    assert ocean.load_scene("Open_Sea") == ocean.load_scene("open_sea")
    (in_tmp_path / "Seas").mkdir()
    (in_tmp_path / "Seas/Mine.toml").write_text(TEXT, encoding="utf-8")
    assert ocean.load_scene({"base": "seas\\mine.TOML"}) == ocean.load_scene(CONTENT)


@pytest.mark.parametrize(
    "text",
    [
        "seed = 1\ntime = 1,6\n\n[sky]",
        "seed = 1\ntime = 1,6",
        "seed = 1\nsky = {exposure = 1,6}",
        "seed = 1\ntime = -1.200,6  # s",
    ],
)
def test_a_decimal_comma_is_named(text, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(ocean.SceneError, match=r"line 2: \S+,6: a number takes a decimal point"):
        ocean.load_scene(tmp_path / "a.toml")


def test_a_decimal_comma_is_named_in_an_override_and_other_mistakes_are_not_garbled(tmp_path):
    with pytest.raises(ocean.SceneError, match="a number takes a decimal point"):
        ocean.load_scene({}, dict([parse_assignment("time=1,6")]))
    (tmp_path / "a.toml").write_text("time = 1 s\nseed = 1\n")
    with pytest.raises(ocean.SceneError, match=r"end of document after a statement \(at line 1,"):
        ocean.load_scene(tmp_path / "a.toml")


def test_a_character_that_only_looks_right_is_named(tmp_path):
    (tmp_path / "a.toml").write_text("time =\u00a01", encoding="utf-8")
    with pytest.raises(ocean.SceneError, match="has a no-break space"):
        ocean.load_scene(tmp_path / "a.toml")


def test_none_gives_a_key_or_a_table_its_default():
    cleared = {"camera.fov": None, "sky": None, "waves.0.direction": None}
    scene, usual = (
        ocean.load_scene("sunset", cleared),
        ocean.load_scene({"waves": [{"model": "wind", "speed": 5}]}),
    )
    assert (scene.camera.fov, scene.sky) == (usual.camera.fov, usual.sky)
    assert (scene.waves[0].direction, scene.camera.pitch) == (usual.waves[0].direction, -5)
    with pytest.raises(ocean.SceneError, match="fovv"):
        ocean.load_scene("sunset", {"camera.fovv": None})


@pytest.mark.parametrize("position", [[1, 2, 3], [1], "erth", [1e99, 0]])
def test_a_mistake_in_a_coasts_position_is_named(position):
    with pytest.raises(ocean.SceneError, match=r"coasts\.0\.position: must be a list of 2"):
        ocean.load_scene("surf", {"coasts.0.position": position})


def test_a_pier_that_is_made_a_boat_floats():
    pier = ocean.load_scene({"objects": [{"model": "pier"}]})
    boat = ocean.load_scene(pier, {"objects.0.model": "rib"})
    assert (pier.objects[0].is_afloat, boat.objects[0].is_afloat) == (False, True)
