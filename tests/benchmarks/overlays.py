"""Times a step of the motes, what the overlays add to a frame, and stills at far-apart times."""

import ocean
from tests.benchmarks.timing import frame_timer, take_turns, timer
from tests.helpers import UNIX_TIME


def main():
    motes = ocean.overlays.Motes(count=10_000)
    steps = {
        "a step of 10,000 motes": timer(lambda: motes.advance(1 / 60)),
        "with their quads": timer(lambda: (motes.advance(1 / 60), motes._quads())),
    }
    for name, ms in take_turns(steps, rounds=5, frames=100).items():
        print(f"{name}: {ms:.2f} ms")

    scenes = {
        "sunset": {},
        "with the default three": {"wave_edge": {}, "motes": {}, "hook": {}},
        "with 100,000 motes": {"motes": {"count": 100_000, "radius": 0}},
    }
    frames = {
        name: frame_timer(ocean.Renderer({"base": "sunset", "overlays": keys}, quality="medium"))
        for name, keys in scenes.items()
    }
    medians = take_turns(frames, rounds=20, frames=3)
    for name, ms in medians.items():
        print(f"{name}: {ms:.0f} ms, {ms / medians['sunset']:.2f} x")

    def still(time):
        with ocean.Renderer("playground", quality="medium") as renderer:
            renderer.render(time)

    stills = {time: timer(lambda time=time: still(time)) for time in (60, UNIX_TIME)}
    for time, ms in take_turns(stills, rounds=4, frames=2).items():
        print(f"a playground still at {time:,.0f} s: {ms:.0f} ms")


if __name__ == "__main__":
    main()
