"""What tests in several folders share."""

import os
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np

import ocean

ROOT = Path(__file__).parent.parent
PATIENCE_S = 90
UNIX_TIME = 1_798_000_000.25
FAR = 1e7
GRAVITY = 9.81
GPU_PATH = {"force_gl_renderer": "Pretend"}
GL_4_1 = {"MESA_GL_VERSION_OVERRIDE": "4.1", "MESA_GLSL_VERSION_OVERRIDE": "410"}
THREE_METRE_SEA = {"waves": [{"model": "jonswap", "hs": 3, "tp": 8, "direction": 30}]}


def render(source, overrides=None, size=(320, 180), quality="medium", **arguments):
    with ocean.Renderer(ocean.load_scene(source, overrides), size, quality) as renderer:
        return renderer.render(**arguments)


def run_python(*arguments, cwd=None, **environment):
    """Runs Python with no display. A variable set to None is removed."""
    merged = {**os.environ, "DISPLAY": None, **environment}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={name: value for name, value in merged.items() if value is not None},
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


def program(name):
    """From the virtual environment, or else the system."""
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    assert found, f"{name} is missing; scripts/test sets it up"
    return found


def wait_for(condition):
    """The condition's first true value. Nothing here depends on how fast the machine is."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def pixel_errors(frame, true_height, every=1):
    """For water pixels, how far the true surface is above or below, in pixels at that depth."""
    positions = frame.position[frame.mask == 1][::every]
    depths = frame.depth[frame.mask == 1][::every]
    x, y, z = positions.T
    return np.abs(y - true_height(x, z, frame.time)) / depths * frame.intrinsics[0, 0]


def angles_between(first, second):
    """In degrees, between unit vectors along the last axis."""
    return np.degrees(2 * np.arcsin(np.linalg.norm(first - second, axis=-1) / 2))


def write_buoy(folder, historical=False, station="4"):
    """NDBC files: Hs 1 m from 70° at 01:00, 2 m from 250° at 02:00, and nothing at 03:00."""
    frequencies = np.concatenate([np.arange(0.04, 0.1, 0.005), np.arange(0.1, 0.401, 0.01)])
    shape = np.exp(-1.25 * (0.11 / frequencies) ** 4) / frequencies**5
    shape /= 16 * shape @ np.gradient(frequencies)
    r1 = 85 if historical else 0.85
    files = {"data_spec": (shape, 4 * shape), "swdir": (70, 250), "swr1": (r1, r1)}
    paths = []
    for (suffix, records), letter in zip(files.items(), "wdj", strict=True):
        columns = "".join(f" {each:.4f}" for each in frequencies) if historical else " spec ... >"
        lines = []
        for hour, values in enumerate([*records, 999], start=1):
            cells = zip(np.broadcast_to(values, shape.shape), frequencies, strict=True)
            row = (f"{v:.3f}" if historical else f"{v:.3f} ({f:.3f})" for v, f in cells)
            lines.append(f"2021 03 04 0{hour} 00 {' '.join(row)}")
        paths.append(folder / (f"46042{letter}2021.txt" if historical else f"{station}.{suffix}"))
        rows = lines if historical else lines[::-1]
        paths[-1].write_text("\n".join([f"#YY  MM DD hh mm{columns}", *rows, ""]))
    return paths[0]


def quake_scene(depth, **quake):
    quakes = [{"position": [0, 0], "time": 1, "radius": 40, "uplift": 2, **quake}]
    ripples = {"size": 3000, "speed": "depth", "half_life": 100, "quakes": quakes}
    return {"water": {"depth": depth}, "ripples": ripples}


def radiance_toward(scene, heading, pitch, height=1):
    camera = ocean.Camera((0, height, 0), heading, pitch, fov=1)
    return render(scene, size=(1, 1), camera=camera, passes="hdr").hdr[0, 0]


def run_script(path, *arguments):
    """Runs it in this process, so that it shares the programs that other tests have compiled."""
    with mock.patch.object(sys, "argv", [str(path), *arguments]):
        runpy.run_path(str(path), run_name="__main__")
