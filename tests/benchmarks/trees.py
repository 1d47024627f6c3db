"""Times this checkout, or another commit's, in processes of its own."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import timer
from tests.benchmarks.varied_set import write_varied_set

ROOT = Path(__file__).parents[2]


@contextlib.contextmanager
def trees_of(commit):
    """Their folders, by name."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, folder], check=True)
            subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
        yield {"now": ROOT} | ({commit[:8]: Path(folder)} if commit else {})


def python_in(tree, *arguments, **variables):
    environment = os.environ | {"PYTHONPATH": str(tree)} | variables
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    command = [sys.executable, "-P", *arguments]
    return subprocess.Popen(command, cwd=tree, env=environment, text=True, **pipes)


@contextlib.contextmanager
def working(tree, *work):
    """A contender for some work of contender.py."""
    with python_in(tree, Path(__file__).with_name("contender.py"), *work) as process:

        def time_once():
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield lambda count: [time_once() for _ in range(count)]


def starting(tree, scene, is_first_run):
    """A contender that runs `ocean render`. A first run has no shaders and no arrays cached."""

    def render():
        with tempfile.TemporaryDirectory() as folder:
            caches = (
                {"MESA_SHADER_CACHE_DIR": folder, "OCEAN_CACHE": folder} if is_first_run else {}
            )
            arguments = ("-m", "ocean", "render", scene, "-o", f"{folder}/sea.png")
            with python_in(tree, *arguments, **caches) as command:
                assert command.wait() == 0

    return timer(render)


def batching(tree):
    """A contender that draws the varied set, with no shaders and no arrays cached."""

    def draw():
        with tempfile.TemporaryDirectory() as folder:
            write_varied_set(table := Path(folder, "set.csv"))
            options = ("-o", f"{folder}/set", "--labels", "coco,yolo", "--size", "640x360")
            caches = {"MESA_SHADER_CACHE_DIR": folder, "OCEAN_CACHE": folder}
            with python_in(tree, "-m", "ocean", "batch", table, *options, **caches) as command:
                assert command.wait() == 0

    return timer(draw)
