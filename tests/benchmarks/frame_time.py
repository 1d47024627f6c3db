"""Times `sunset` at 1280x720 beside three.js Water. scripts/benchmark runs this."""

import argparse
import time

import ocean
from ocean.gpu.headless import headless_device
from tests.benchmarks.three_water import three_water
from tests.benchmarks.timing import frame_timer, take_turns

BROWSER_SETTLING_S = 3
PEER = "three.js Water"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("three", help="the folder of the npm package three")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--frames", type=int, default=10, help="in each round")
    options = parser.parse_args()

    contenders = {
        f"Ocean {quality}": frame_timer(ocean.Renderer("sunset", quality=quality))
        for quality in ("low", "medium", "high")
    }
    with three_water(options.three) as peer:
        time.sleep(BROWSER_SETTLING_S)
        medians = take_turns({PEER: peer.time_frames, **contenders}, options.rounds, options.frames)
    print(f"Ocean:    {headless_device().driver}\nthree.js: {peer.driver}")
    for name, ms in medians.items():
        print(f"{name:15}{ms:7.1f} ms {ms / medians[PEER]:6.2f} x")


if __name__ == "__main__":
    main()
