import json
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from ocean.export.images import load_image
from ocean.scene.files import built_in_scenes
from tests.helpers import ROOT, render

SCREENSHOTS = ROOT / "screenshots"


@pytest.mark.slow
def test_the_built_in_scenes_match_their_screenshots(ocean_command):
    result = ocean_command("check", "--against", SCREENSHOTS)
    assert result.status == 0, result.out
    assert result.out.count("ok  ") == len(built_in_scenes())
    assert not Path("ocean-check").exists()


@pytest.mark.parametrize("change", ["seed=8", "waves.0.speed=10.5", "time=12.5"])
def test_a_changed_sea_fails_with_pictures(change, ocean_command):
    cloudless = ("check", "sunset", "--against", "shots", "--set", "sky.cloud_cover=0")
    ocean_command(*cloudless, "--update")
    assert ocean_command(*cloudless, "--set", change).status == 1
    expected, actual, difference = (
        load_image(Path(f"ocean-check/sunset-{kind}.png"))
        for kind in ("expected", "actual", "difference")
    )
    assert (expected == load_image(Path("shots/sunset.png"))).all()
    assert (expected != actual).any()
    assert difference[200:].mean() > 3 * difference[:100].mean()  # The sea changed, not the sky.


@pytest.mark.slow
def test_a_missing_damaged_or_resized_reference_fails(ocean_command):
    Path("shots").mkdir()
    Path("shots/calm.png").write_text("not a picture")
    shutil.copy(SCREENSHOTS / "storm.png", "shots")
    result = ocean_command(
        "check", "sunset", "calm", "storm", "--against", "shots", "--size", "32x18"
    )
    assert result.status == 1
    assert result.out.count("FAILED") == 3
    assert "--update" in result.out


def test_update_stores_what_check_then_passes(ocean_command):
    Path("my sea.toml").write_text('base = "calm"')
    arguments = ("check", "my sea.toml", "--against", "shots")
    assert ocean_command(*arguments, "--update", "--size", "48x32").status == 0
    assert load_image(Path("shots/my sea.png")).shape == (32, 48, 3)
    assert ocean_command(*arguments, "--threshold", "0").status == 0


def test_two_scenes_cannot_share_a_screenshot(ocean_command):
    Path("calm.toml").touch()
    result = ocean_command("check", "calm", "calm.toml", "--against", "shots", "--update")
    assert result.status == 2
    assert not Path("shots").exists()


@pytest.mark.slow
def test_a_missing_buoy_of_20_pixels_fails_and_is_marked(ocean_command):
    Path("sea.toml").write_text('base = "open_sea"\ncamera = {heading = 0, position = [0, 6, 0]}')
    buoy = {"position": [30, -140]}
    frame = render("sea.toml", {"buoys": [buoy]}, (640, 360), "high", passes=("color", "mask"))
    frame.save("shots/sea.png")
    rows, columns = np.nonzero(frame.mask == 3)
    assert 15 <= np.ptp(rows) <= 20

    check = ("check", "sea.toml", "--against", "shots")
    result = ocean_command(*check)
    assert (result.status, "the region at" in result.out) == (1, True)
    marked = np.argwhere(
        (load_image(Path("ocean-check/sea-difference.png")) == (0, 255, 255)).all(-1)
    )
    assert marked.mean(axis=0) == pytest.approx((rows.mean(), columns.mean()), abs=8)
    assert ocean_command(*check, "--region-threshold", "255").status == 0
    assert ocean_command(*check, "--threshold", "0.1").status == 0


@pytest.mark.slow
def test_rain_that_does_not_fall_fails(ocean_command, monkeypatch):
    monkeypatch.setattr("ocean.render.particles.passes.draw_rain", lambda *_: None)
    result = ocean_command("check", "rain", "--against", SCREENSHOTS)
    assert (result.status, "the region at" in result.out) == (1, True)


@pytest.mark.parametrize("driver", ["software", "gpu"])
@pytest.mark.slow
def test_a_screenshot_with_reduced_shading_passes_on_any_driver(driver, ocean_command, drawing_as):
    """The first release stored such pictures."""
    with drawing_as("software"):
        render("sunset", size=(960, 200), quality="medium").save("shots/sunset.png")
    with drawing_as(driver):
        assert (
            ocean_command("check", "sunset", "--against", "shots", "--quality=medium").status == 0
        )


FAR_THINGS = """base = "open_sea"
camera = {heading = 0, position = [0, 6, 0], pitch = -5, fov = 40}
buoys = [{position = [20, -150]}]
objects = [{model = "motorboat", position = [-10, -150], heading = 90}]"""


@pytest.mark.slow
def test_small_changes_to_far_objects_fail_and_are_named(ocean_command):
    Path("sea.toml").write_text(FAR_THINGS)
    check = ("check", "sea.toml", "--against", "shots")
    ocean_command(*check, "--update", "--size", "480x270")
    for key, value in [("buoys.0.colour", "[0.02, 0.2, 0.05]"), ("objects.0.heading", 94)]:
        result = ocean_command(*check, "--set", f"{key}={value}")
        assert (result.status, "on an object" in result.out) == (1, True)
        assert f"changed {key}: " in result.out


def test_a_pass_names_the_changed_keys_too(ocean_command):
    check = ("check", "calm", "--against", "shots", "--size", "48x32", "--quality", "low")
    ocean_command(*check, "--update")
    result = ocean_command(*check, "--set", "sky.exposure=0.001")
    assert result.status == 0
    assert re.search(r"changed sky.exposure: \S+ -> 0.001\n", result.out)


@pytest.mark.parametrize("name", ["<script>", "a&b\x01\"'é"])
def test_reports_hold_every_scene_and_keep_names_as_text(name, ocean_command):
    scene = Path(f"{name}.toml")
    scene.write_text('base = "calm"')
    check = ("check", "calm", scene, "--against", "shots", "--size", "48x32", "--quality", "low")
    ocean_command(*check, "--update")
    scene.write_text('base = "calm"\nsky.exposure = 2')
    result = ocean_command(*check, "--json", "--report", "r.html", "--junit", "r.xml")

    found = json.loads(result.out)
    assert (result.status, found["ok"]) == (1, False)
    calm, changed = found["scenes"]
    assert (calm["ok"], calm["mean_flip"], calm["changed_keys"]) == (True, 0, [])
    assert (changed["name"], changed["changed_keys"]) == (name, ["sky.exposure"])
    assert changed["mean_flip"] > 0.1 < changed["worst_region"]

    shown = name.replace("\x01", "\ufffd")
    cases = list(ElementTree.parse("r.xml").iter("testcase"))
    assert [each.get("name") for each in cases] == ["calm", shown]
    assert [each.find("failure") is None for each in cases] == [True, False]

    page = Page(Path("r.html").read_text(encoding="utf-8"))
    assert not {"script", "link"} & page.tags
    assert not re.search(r"(url\(|src=.|href=.)(?!data:)", page.source)
    assert page.text.index(shown) < page.text.index("sky.exposure") < page.text.index("calm")


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.text = source, set(), ""
        self.feed(source)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += "" if self.lasttag == "style" else data


def test_a_report_never_takes_a_scene_s_place(ocean_command):
    Path("sea.toml").write_text('base = "calm"')
    result = ocean_command("check", "--against", "shots", "--report", "sea.toml")
    assert (result.status, "must end in .html" in result.err) == (2, True)
    assert Path("sea.toml").read_text() == 'base = "calm"'
