"""Times `Sea.height` for a few points at a new time, and for a million."""

import itertools

import numpy as np

import ocean
from tests.benchmarks.timing import take_turns, timer


def main():
    times = itertools.count(0.0, 0.1)
    for name, count in itertools.product(("sunset", "storm"), (100, 1_000_000)):
        sea, (x, z) = ocean.Sea(name), np.random.default_rng(0).uniform(-1000, 1000, (2, count))
        asking = timer(lambda sea=sea, x=x, z=z: sea.height(x, z, next(times)))
        ms = take_turns({name: asking}, rounds=3, frames=20 if count == 100 else 1)[name]
        print(f"{name}, {count:,} points: {ms:.1f} ms")


if __name__ == "__main__":
    main()
