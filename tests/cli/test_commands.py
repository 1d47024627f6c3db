import json
from pathlib import Path

import numpy as np
import pytest

import ocean
from ocean.export.images import load_image
from tests.helpers import render, run_python


def test_render_gives_what_the_api_gives(ocean_command):
    options = ["--size", "64x40", "--quality", "Low", "--time", "-3", "--set", "waves.0.speed=15"]
    result = ocean_command("render", "Sunset", "-o", "my sea.png", *options)
    assert result.status == 0
    assert "my sea.png" in result.out
    expected = render("sunset", {"waves.0.speed": 15}, (64, 40), "low", time=-3).color
    assert np.array_equal(load_image(Path("my sea.png")), expected)


def test_scenes_lists_them_and_prints_one_that_loads(ocean_command):
    names = {line.split()[0] for line in ocean_command("scenes").out.splitlines()}
    assert names >= {"open_sea", "sunset", "calm", "storm", "sincos"}
    for name in names:
        Path("copy.toml").write_text(ocean_command("scenes", name).out, encoding="utf-8")
        assert ocean.load_scene("copy.toml") == ocean.load_scene(name)


def test_bench_times_frames_and_stages(ocean_command):
    options = ["bench", "--size", "64x36", "--frames", "2"]
    report = json.loads(ocean_command(*options, "--json").out)
    assert 0 < report["frame_ms"]["min"] <= report["frame_ms"]["median"]
    assert report["stage_ms"].keys() >= {"waves", "surface", "water", "sky", "tone", "readback"}
    assert "water" in ocean_command(*options).out


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("rendr", "did you mean 'render'?"),
        ("sunst", "did you mean 'sunset'?"),
        ("scenes strom", "did you mean 'storm'?"),
        ("render", "-o/--output"),
        ("render -o a.gif", ".png"),
        ("render -o a.png --size 12", "WIDTHxHEIGHT"),
        ("render -o a.png --size 9000x10", "8192"),
        ("render -o a.png --quality best", "low, medium, high"),
        ("render -o a.png --time nan", "time: must be"),
        ("render -o a.png --set fov", "KEY=VALUE"),
        ("render -o a.png --set camera.fov=0", "camera.fov: must be a number from 1 to 360"),
        ("render -o a.png --device -1", "from 0"),
        ("bench --frames 0", "from 1"),
        ("view --quality best", "low, medium, high"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, expected, ocean_command):
    Path("a.png").write_text("old")
    result = ocean_command(*arguments.split())
    assert result.status == 2
    assert expected in result.err
    assert result.err.count("\n") == 1
    assert Path("a.png").read_text() == "old"


def test_the_viewer_with_no_display_is_status_3():
    result = run_python("-m", "ocean")
    assert result.returncode == 3
    assert "DISPLAY" in result.stderr
    assert "ocean render" in result.stderr


def test_help_imports_nothing_heavy():
    result = run_python("-X", "importtime", "-m", "ocean", "--help")
    assert "render" in result.stdout
    assert not any(name in result.stderr for name in ("numpy", "pydantic", "moderngl"))
