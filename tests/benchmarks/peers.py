"""Times `sunset` at 1280x720 beside three.js Water and Blender. scripts/benchmark runs this."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ocean
from ocean.gpu.headless import headless_device
from tests.benchmarks.three_water import three_water
from tests.benchmarks.timing import frame_timer, take_turns, timer

BROWSER_SETTLING_S = 3
PEER = "three.js Water"


def frames(options):
    contenders = {
        f"Ocean {quality}": frame_timer(ocean.Renderer("sunset", quality=quality))
        for quality in ("low", "medium", "high")
    }
    with three_water(options.three) as peer:
        time.sleep(BROWSER_SETTLING_S)
        medians = take_turns({PEER: peer.time_frames, **contenders}, options.rounds, options.frames)
    print(f"Ocean:    {headless_device().driver}\nthree.js: {peer.driver}")
    return medians


def blender():
    script = Path(__file__).with_name("blender_ocean.py")
    command = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", script]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return json.loads(output.partition("TIMES ")[2].splitlines()[0])


def launches(options, folder):
    """From a process's start to its first picture. Only Ocean's is also written as a PNG."""

    def ours():
        command = [sys.executable, "-m", "ocean", "render", "sunset", "-o", f"{folder}/sea.png"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def theirs():
        with three_water(options.three) as peer:
            peer.time_frames(1)

    ours()  # It warms the shader cache.
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"Peak memory of ocean render: {megabytes:.0f} MB")
    pairs = [(timer(theirs)(1)[0], timer(ours)(1)[0]) for _ in range(3)]
    return dict(
        zip((PEER, "ocean render"), map(statistics.median, zip(*pairs, strict=True)), strict=True)
    )


def show(title, medians):
    print(title)
    for name, ms in medians.items():
        print(f"  {name:22}{ms:8.0f} ms {ms / medians[PEER]:7.2f} x", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("three", help="the folder of the npm package three")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--frames", type=int, default=6, help="in each round")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        show("Launch to picture", launches(options, folder))
    show("A frame", frames(options) | blender())


if __name__ == "__main__":
    main()
