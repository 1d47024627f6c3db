import numpy as np
import pytest
from PIL import Image

import ocean
from ocean.checks.changes import changed_keys, changed_software
from ocean.export.images import save_image
from tests.helpers import ROOT, render

GREY = np.full((270, 480, 3), 128, np.uint8)


def test_frames_arrays_and_paths_compare_alike(tmp_path):
    first, second = (render("calm", size=(48, 32), quality="low", time=time) for time in (0, 3))
    first.save(tmp_path / "a.png")
    Image.fromarray(first.color).convert("RGBA").save(tmp_path / "rgba.png")
    forms = first, first.color, tmp_path / "a.png", str(tmp_path / "rgba.png")
    assert all(ocean.compare(first, each, threshold=0, region_threshold=0) for each in forms)
    (found,) = {ocean.compare(each, second, threshold=0.001) for each in forms}
    assert (found.matches, bool(found), "mean FLIP" in found.reason) == (False, False, True)
    assert ocean.compare(first, second, threshold=1).matches


@pytest.mark.parametrize(
    "record",
    [
        {"object_bounds": [{"box": [99, 99, 104, 104], "pose": [0] * 6}]},
        {"objects": [{"box": [99.5, 99.5, 103.5, 103.5]}]},
    ],
)
def test_a_speck_counts_only_where_the_record_has_an_object(record, tmp_path):
    """The second record is as the last release wrote one."""
    speck = GREY.copy()
    speck[100:103, 100:103] += 40
    assert ocean.compare(GREY, speck).worst_region == pytest.approx(9 * 40 / 16**2)
    save_image(GREY, tmp_path / "a.png", record)
    found = ocean.compare(tmp_path / "a.png", speck)
    assert (found.matches, found.worst_region) == (False, pytest.approx(9 * 40 / 5**2 / 4))
    assert ocean.compare(tmp_path / "a.png", np.roll(speck, 30, axis=1))


def test_a_record_s_bounds_hold_each_object_s_pixels(tmp_path):
    frame = render("regatta", quality="low", passes="instance")
    bounds = np.array([each["box"] for each in frame._provenance(tmp_path)["object_bounds"]])
    assert len(bounds) >= len(frame.objects) > 2
    for each in frame.objects:
        margins = (np.array(each.box) + 0.5 - bounds) * (1, 1, -1, -1)
        assert ((margins > -1) & (margins < 40)).all(axis=1).any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((GREY, GREY[:9]), "is 480x270, and the actual one 480x9"),
        ((GREY, GREY / 255), r"actual must be .* not float64"),
        ((None, GREY), "expected must be .* not NoneType"),
        (("missing.png", GREY), "missing.png: cannot be read"),
        ((GREY, GREY, float("nan")), "threshold must be a number from 0 to 1"),
        ((GREY, GREY, 0.02, "2"), "region_threshold must be"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ocean.SceneError, match=message):
        ocean.compare(*arguments)


def record_of(source, overrides=None, **arguments):
    return render(source, overrides, (8, 8), "low", passes="mask", **arguments)._provenance(ROOT)


@pytest.mark.parametrize(
    ("overrides", "arguments", "keys"),
    [
        ({"waves.0.spread": 3, "seed": 77}, {}, {"waves.0.spread", "seed"}),
        ({"buoys": [{"position": [0, 9]}]}, {}, {"buoys.0"}),
        ({"water.depth": 30}, {}, {"water.depth"}),
        ({}, {"time": 1234.0}, {"time"}),
    ],
)
def test_changed_keys_are_those_that_were_changed(overrides, arguments, keys):
    before, after = record_of("calm"), record_of("calm", overrides, **arguments)
    assert {each.key for each in changed_keys(before, after)} == keys
    assert {each.key for each in changed_keys(after, before)} == keys


def test_a_key_that_is_newer_than_the_picture_has_not_changed():
    present = record_of("calm")
    older = present | {"scene": present["scene"].replace("stabilised = false\n", ""), "driver": "X"}
    older["camera"] = {key: each for key, each in older["camera"].items() if key != "stabilised"}
    assert changed_keys(older, present) == changed_keys({}, present) == []
    assert changed_software(older, present) == [("driver", "X", present["driver"])]


@pytest.mark.parametrize(("heading", "matches"), [(0.1, True), (4, False)])
def test_a_faint_change_counts_only_on_an_object_that_has_moved(heading, matches, tmp_path):
    faint = GREY.copy()
    faint[100:105, 100:105] += 3
    for name, pixels, turn in (("a.png", GREY, 359.9), ("b.png", faint, heading)):
        bounds = [{"box": [99, 99, 106, 106], "pose": [0, 0, 0, turn, 0, 0]}]
        save_image(pixels, tmp_path / name, {"object_bounds": bounds})
    assert ocean.compare(tmp_path / "a.png", tmp_path / "b.png").matches == matches
