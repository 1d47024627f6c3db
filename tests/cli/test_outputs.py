"""Clips, numbered frames, EXR and NPZ."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import tomllib
import tracemalloc
from pathlib import Path

import av
import numpy as np
import OpenEXR
import pytest
from PIL import Image

import ocean
from ocean.export.images import load_image, save_image
from ocean.export.video import video_file
from ocean.render.outputs.aovs import AOVS
from tests.helpers import render, wait_for, write_buoy

SMALL = ("--size", "64x36", "--quality", "low")
FLIGHT = """base = "calm"
keyframes = [
    { time = 12, heading = 350 },
    { time = 13, position = [10, 2.5, 0], heading = 10 },
    { time = 15, position = [10, 8, 0], fov = 60 },
]"""


def decoded(path):
    with av.open(str(path)) as clip:
        stream = clip.streams.video[0]
        frames = [each.to_ndarray(format="rgb24") for each in clip.decode(stream)]
        return np.array(frames, int), stream.codec_context.name, stream.average_rate, clip.metadata


@pytest.mark.parametrize("size", [(64, 32), (65, 33), (1, 1)])
def test_a_clip_keeps_its_size_and_its_colours(tmp_path, size):
    colours = np.array([(255, 0, 0), (0, 200, 0), (20, 60, 160), (0, 0, 0), (255, 255, 255)])
    with video_file(tmp_path / "a.mp4", size, 29.97, {}) as add:
        for colour in colours:
            add(np.full((size[1], size[0], 3), colour, np.uint8))
    frames, codec, rate, _ = decoded(tmp_path / "a.mp4")
    assert (frames.shape, codec, float(rate)) == ((5, size[1], size[0], 3), "h264", 29.97)
    assert np.abs(frames - colours[:, None, None]).max() <= 3
    with av.open(str(tmp_path / "a.mp4")) as clip:
        red = next(clip.decode(video=0))
        assert clip.streams.video[0].codec_context.color_trc == 13  # sRGB, by ITU-T H.273.
    # BT.709 red in limited range has a luma of 63. BT.601's is 81.
    assert (red.colorspace, bytes(red.planes[0])[0]) == (1, pytest.approx(63, abs=1))


def test_a_clip_and_numbered_frames_follow_the_keyframes(ocean_command):
    Path("flight.toml").write_text(FLIGHT)
    for output in ("clip.mp4", "frames/%04d.png"):
        assert ocean_command("render", "flight.toml", "-o", output, "--fps", 2, *SMALL).status == 0
    stills = np.array([load_image(path) for path in sorted(Path("frames").iterdir())])
    assert np.array_equal(stills[3], render("flight.toml", None, (64, 36), "low", time=13.5).color)
    frames, _, _, metadata = decoded("clip.mp4")
    assert len(frames) == len(stills) == 6
    assert np.abs(frames - stills).mean() < 4
    assert json.loads(metadata["comment"])["time"] == 12


def test_frames_that_a_longer_run_left_are_pointed_out_and_kept(ocean_command):
    def warning(seconds):
        return ocean_command(
            "render", "-o", "%d.png", "--fps", 1, "--duration", seconds, *SMALL
        ).err

    assert "earlier run" not in warning(3)
    assert "from 2.png on are from an earlier run" in warning(2)
    assert Path("2.png").exists()


def test_the_camera_glides_through_its_keyframes_without_overshooting():
    with ocean.Renderer(tomllib.loads(FLIGHT), (1, 1), "low") as renderer:
        cameras = [renderer.render(time, passes="mask").camera for time in np.arange(11, 16, 0.05)]
    poses = np.array([(*each.position, (each.heading + 180) % 360, each.fov) for each in cameras])
    assert poses[[0, 40, -1]] == pytest.approx(
        np.array([(0, 2.5, 0, 170, 40), (10, 2.5, 0, 190, 40), (10, 8, 0, 190, 60)])
    )
    assert np.diff(poses, axis=0).min() > -1e-9
    assert np.abs(np.diff(poses[25:75, 0], 2)).max() < 0.11


def test_npz_and_exr_hold_every_pass(ocean_command):
    frame = render("islands", None, (64, 36), "low", passes=AOVS)
    for name in ("a.npz", "a.exr"):
        ocean_command("render", "islands", "-o", name, "--passes", ",".join(AOVS), *SMALL)
    with np.load("a.npz") as stored:
        for name in (*AOVS, "intrinsics", "world_to_camera"):
            assert np.array_equal(stored[name], getattr(frame, name), equal_nan=True)
    with OpenEXR.File("a.exr", separate_channels=True) as stored:
        channels = {name: channel.pixels for name, channel in stored.channels().items()}
    expected = {"G": frame.hdr[..., 1], "Z": frame.depth, "normal.X": frame.normal[..., 0]}
    for name, values in (expected | {"mask": frame.mask, "foam": frame.foam}).items():
        assert np.array_equal(channels[name], values, equal_nan=True)
    # Blender shows only layers of one, three or four channels.
    assert np.array_equal(channels["mask.V"], frame.mask)
    assert {"foam.V", "instance.V", "optical_flow.Z"} < set(channels)
    assert np.array_equal(channels["optical_flow.Y"], frame.optical_flow[..., 1])
    with OpenEXR.File("a.exr") as stored:
        assert stored.header()["chromaticities"][:2] == pytest.approx((0.64, 0.33))


def provenance_of(path):
    if path.suffix == ".npz":
        with np.load(path) as stored:
            return str(stored["ocean"])
    if path.suffix == ".exr":
        with OpenEXR.File(str(path)) as stored:
            return stored.header()["ocean"]
    with Image.open(path) as image:
        return image.info.get("ocean") or image.info["comment"]


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".npz", ".exr"])
def test_each_output_records_what_made_it(ocean_command, device, tmp_path, suffix):
    layer = f'waves=[{{model="measured",file="{write_buoy(tmp_path).name}"}}]'
    result = ocean_command("render", "-o", f"a{suffix}", "--time", 3, "--set", layer, *SMALL)
    assert "Using 4.data_spec at 2021-03-04 02:00" in result.out
    made = json.loads(provenance_of(Path(f"a{suffix}")))
    assert (made["time"], made["version"], made["driver"]) == (
        3,
        ocean.__version__,
        str(device.driver),
    )
    assert ocean.load_scene(tomllib.loads(made["scene"])).waves[0].record == made["records"][0]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("-o a.mp4", "needs --duration"),
        ("-o a.mp4 --set keyframes=[{time=0},{time=5}]", "12 s, and its last keyframe is at 5 s"),
        ("-o a.png --duration 2", "is a still"),
        ("-o a.png --passes depth", ".exr or .npz"),
        ("-o a.npz --passes dept", "did you mean 'depth'"),
        ("-o a.mp4 --duration 999999", "limit"),
    ],
)
def test_bad_outputs(ocean_command, arguments, expected):
    result = ocean_command("render", *arguments.split())
    assert (result.status, list(Path().iterdir())) == (2, [])
    assert expected in result.err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_stopped_clip_shows_progress_and_leaves_the_old_file(tmp_path, stop):
    (tmp_path / "a.mp4").write_text("old")
    command = [sys.executable, "-m", "ocean", "render", "-o", "a.mp4", "--duration", "9999", *SMALL]
    screen, terminal = pty.openpty()  # Only a terminal gets a bar.
    termios.tcsetwinsize(terminal, (24, 80))
    shown = bytearray()

    def has_shown(text):
        while select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 4096))
        return text in shown

    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal) as process:
        try:
            wait_for(lambda: has_shown(b"a.mp4") and len(list(tmp_path.iterdir())) == 2)
        finally:
            process.send_signal(stop)
    assert not has_shown(b"Traceback")
    os.close(screen)
    os.close(terminal)
    assert process.returncode == 128 + stop
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_memory_does_not_grow_with_a_clips_length(ocean_command):
    def peak(seconds):
        tracemalloc.start()
        options = ("--size", "256x144", "--quality", "low", "--set", "waves=[]")
        ocean_command("render", "sincos", "-o", "a.mp4", "--duration", seconds, *options)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(0.1)
    assert peak(3) < peak(0.3) + 10 * 256 * 144 * 3


@pytest.mark.parametrize(
    "command",
    [
        "render 0-actual.toml -o 0.png",
        "render 0-actual.toml -o %d.png --duration 1",
        "render calm --set overlays.wave_edge.image=0.png -o ./sub/../0.png",
        "render 0.toml -o scene.png",
        "check 0.toml --against . --update",
        "check 0.toml 0-actual.toml --against . -o .",
    ],
)
def test_no_command_writes_over_a_file_that_it_reads(ocean_command, command):
    Path("sub").mkdir()
    for name in ("0", "0-actual"):
        save_image(np.zeros((2, 2, 3), np.uint8), Path(f"{name}.png"))
        Path(f"{name}.toml").write_text('overlays.wave_edge.image = "0.png"')
    Path("scene.png").symlink_to("0.toml")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    result = ocean_command(*command.split())
    assert (result.status, "is read as an input" in result.err) == (2, True)
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
