"""Times Ocean beside three.js Water, Blender, and another commit. scripts/benchmark runs this."""

import argparse
import contextlib
import json
import statistics
import subprocess
import time
from pathlib import Path

from tests.benchmarks.three_water import three_water
from tests.benchmarks.timing import timer, timings_in_turns
from tests.benchmarks.trees import batching, starting, trees_of, working

BROWSER_SETTLING_S = 3
PEER = "three.js Water"
BUSY_SCENES = ("regatta", "surf", "storm")
FRAMES = {
    "sunset on low": ("frame", "sunset", "low"),
    "sunset on medium": ("frame", "sunset", "medium"),
    "sunset on high": ("frame", "sunset", "high"),
    "medium, every pixel": ("frame", "sunset", "medium", "whole"),
    "medium, turning": ("turning_frame", "sunset", "medium"),
    **{f"{name} on medium": ("frame", name, "medium") for name in BUSY_SCENES},
    **{f"{name}, turning": ("turning_frame", name, "medium") for name in BUSY_SCENES},
}
CALLS = {  # Each with how many are timed in a turn.
    "Python's time in sunset": (50, "python_alone", "sunset"),
    "Python's time in regatta": (30, "python_alone", "regatta"),
    "The same with 100 boats": (10, "python_alone", "regatta", "100"),
    "Sea.height, 1,536 points": (10, "under_water", "1536", "height"),
    "Sea.pressure and Sea.flow there": (2, "under_water", "1536", "both"),
    "Sea.height, 1 point, 500 times": (1, "heights", "1", "500"),
    "Sea.height, 100 points": (20, "heights", "100", "1"),
    "Sea.height, 1,000,000 points": (1, "heights", "1000000", "1"),
}


def frames(options, trees):
    """They are compared by their means, since some work is done only in every few frames."""
    with contextlib.ExitStack() as stack:
        contenders = {
            (name, tree): stack.enter_context(working(folder, *work))
            for name, work in FRAMES.items()
            for tree, folder in trees.items()
        }
        peer = stack.enter_context(three_water(options.three))
        time.sleep(BROWSER_SETTLING_S)
        contenders[PEER, "now"] = peer.time_frames
        timings = timings_in_turns(contenders, options.rounds, options.frames)
    print(f"three.js draws with {peer.driver}")
    show(timings, statistics.mean)


def calls(options, trees):
    for name, (count, *work) in CALLS.items():
        with contextlib.ExitStack() as stack:
            contenders = {
                (name, tree): stack.enter_context(working(folder, *work))
                for tree, folder in trees.items()
            }
            show(timings_in_turns(contenders, options.rounds // 2, count, warm_up=1))


def launches(options, trees):
    """From a process's start to its first picture. Only Ocean's is also written as a PNG."""

    def theirs():
        with three_water(options.three) as peer:
            peer.time_frames(1)

    def ours(scene, is_first_run):
        name = f"ocean render {scene}" + ", first run" * is_first_run
        return {(name, tree): starting(trees[tree], scene, is_first_run) for tree in trees}

    warm = ours("sunset", False) | ours("storm", False) | {(PEER, "now"): timer(theirs)}
    show(timings_in_turns(warm, options.rounds // 2, 1, warm_up=1))
    first_runs = ours("sunset", True) | ours("storm", True)
    show(timings_in_turns(first_runs, options.rounds // 4, 1, warm_up=0))


def batch(options, trees):
    """40 varied, labelled pictures, with empty caches."""
    contenders = {("a varied set", name): batching(folder) for name, folder in trees.items()}
    show(timings_in_turns(contenders, options.rounds // 4, 1, warm_up=0))


def blender(_options, _trees):
    script = Path(__file__).with_name("blender_ocean.py")
    command = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", script]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    times = json.loads(output.partition("TIMES ")[2].splitlines()[0])
    show({(name, "now"): [ms] for name, ms in times.items()})


def show(timings, average=statistics.median):
    times = {key: average(values) for key, values in timings.items()}
    for (name, tree), ms in times.items():
        line = f"{name:32}{tree:9}{ms:9.2f} ms"
        if (PEER, "now") in times:
            line += f"{ms / times[PEER, 'now']:7.2f} x three.js"
        if tree != "now":
            line += f"; now takes {times[name, 'now'] / ms:.2f} x this"
        print(line, flush=True)


def main():
    parts = {each.__name__: each for each in (frames, calls, launches, batch, blender)}
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("commit", nargs="?", help="to compare with")
    parser.add_argument("--three", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--rounds", type=int, default=8, help="at least 4")
    parser.add_argument("--frames", type=int, default=6, help="in each round")
    options = parser.parse_args()
    with trees_of(options.commit) as trees:
        for name in options.only or parts:
            parts[name](options, trees)


if __name__ == "__main__":
    main()
