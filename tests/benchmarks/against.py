"""Frames and start-ups beside another commit's: `python -m tests.benchmarks.against COMMIT`."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
FRAMES = [("sunset", "low"), ("sunset", "medium"), ("sunset", "high")]
FRAMES += [("storm", "medium"), ("buoy", "medium"), ("islands", "medium")]
START_UPS = ["sunset", "storm"]
FRAME_TURNS, START_UP_TURNS = 40, 5

# It draws one frame for each line that it reads, and prints the seconds that this took.
PLAYER = """
import sys, time, ocean
with ocean.Renderer(sys.argv[1], (1280, 720), sys.argv[2]) as renderer:
    for frame, _ in enumerate(sys.stdin):
        start = time.perf_counter()
        renderer.render(renderer.scene.time + frame / 30)
        print(time.perf_counter() - start, flush=True)
"""


def python_in(tree, *arguments):
    environment = os.environ | {"PYTHONPATH": str(tree)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    command = [sys.executable, *arguments]
    return subprocess.Popen(command, cwd=tree, env=environment, text=True, **pipes)


def frame_seconds(player):
    print(file=player.stdin, flush=True)
    return float(player.stdout.readline())


def start_up_seconds(tree, scene, picture):
    start = time.perf_counter()
    with python_in(tree, "-m", "ocean", "render", scene, "-o", picture) as command:
        assert command.wait() == 0
    return time.perf_counter() - start


def compare(name, measure, contenders, turns):
    """The first turn compiles shaders, and is left out."""
    seconds = np.array([[measure(each) for each in contenders] for _ in range(turns + 1)])[1:]
    (ours, theirs), ratio = np.median(seconds, axis=0), np.median(seconds[:, 0] / seconds[:, 1])
    print(f"{name:20}{1e3 * ours:8.0f} ms against {1e3 * theirs:6.0f} ms: {ratio:.2f}", flush=True)


def main(commit):
    with tempfile.TemporaryDirectory() as folder:
        trees, picture = (ROOT, Path(folder, "other")), str(Path(folder, "picture.png"))
        subprocess.run(["git", "clone", "-q", "--no-checkout", *trees], check=True)
        subprocess.run(["git", "-C", trees[1], "checkout", "-q", commit], check=True)
        for case in FRAMES:
            with contextlib.ExitStack() as stack:
                players = [stack.enter_context(python_in(t, "-c", PLAYER, *case)) for t in trees]
                compare(" on ".join(case), frame_seconds, players, FRAME_TURNS)
        for scene in START_UPS:

            def start_up(tree, scene=scene):
                return start_up_seconds(tree, scene, picture)

            compare(f"ocean render {scene}", start_up, trees, START_UP_TURNS)


if __name__ == "__main__":
    main(sys.argv[1])
