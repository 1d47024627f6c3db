"""What tests in several folders share."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

import ocean

ROOT = Path(__file__).parent.parent
UNIX_TIME = 1_798_000_000.25
FAR = 1e7
GRAVITY = 9.81
THREE_METRE_SEA = {"waves": [{"model": "jonswap", "hs": 3, "tp": 8, "direction": 30}]}


def render(source, overrides=None, size=(320, 180), quality="high", **arguments):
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
        timeout=120,
        check=False,
    )


def pixel_errors(frame, true_height, every=1):
    """For water pixels, how far the true surface is above or below, in pixels at that depth."""
    positions = frame.position[frame.mask == 1][::every]
    depths = frame.depth[frame.mask == 1][::every]
    x, y, z = positions.T
    return np.abs(y - true_height(x, z, frame.time)) / depths * frame.intrinsics[0, 0]


def angles_between(first, second):
    """In degrees, between unit vectors along the last axis."""
    return np.degrees(2 * np.arcsin(np.linalg.norm(first - second, axis=-1) / 2))
