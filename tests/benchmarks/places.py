"""Times traffic and changing weather. Give it an AIS file, or it makes one up."""

import resource
import sys
import tempfile
import time
from pathlib import Path

import ocean
from tests.benchmarks.timing import frame_timer, timings_in_turns
from tests.formats.ais_files import write_crowd

BREEZE = {"base": "regatta", "objects": [], "time": 900}
DECK = {"position": (0, 12, 0), "pitch": 0, "fov": 40}


def mean_ms(scenes, frames=15):
    """Means, since a new knot or a new step of the sky costs only some frames."""
    renderers = {name: ocean.Renderer(each, quality="medium") for name, each in scenes.items()}
    timings = timings_in_turns({k: frame_timer(each) for k, each in renderers.items()}, 4, frames)
    for each in renderers.values():
        each.close()
    return {name: sum(each) / len(each) for name, each in timings.items()}


def show(timings):
    first = next(iter(timings.values()))
    for name, each in timings.items():
        print(f"{name:32}{each:6.0f} ms {each / first:5.2f}")


def loaded(name, keys):
    start = time.perf_counter()
    scene = ocean.load_scene(BREEZE | keys)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{name}: loaded in {time.perf_counter() - start:.1f} s; the peak is {peak_mb:.0f} MB")
    return scene


def traffic(folder):
    keys = write_crowd(folder / "port.csv", 300, 30, spread_m=8000)
    if len(sys.argv) > 1:
        keys = {
            "traffic": [{"file": sys.argv[1]}],
            "earth": {"latitude": 40.66, "longitude": -74.04},
        }
    port = loaded("a port", keys)
    crowd = loaded("a million reports", write_crowd(folder / "crowd.csv", 5000, 200, 400_000))
    few = loaded("a few vessels", write_crowd(folder / "few.csv", 5, 200, 400_000))
    views = {
        f"port, heading {heading}": ocean.load_scene(port, {"camera": DECK | {"heading": heading}})
        for heading in (25, 250)
    }
    above = {"camera": {"position": (0, 900, 2500), "pitch": -25, "fov": 50}}
    show(
        mean_ms({"regatta": "regatta", **views, "port, from above": ocean.load_scene(port, above)})
    )
    away = {"camera.position": (0, 3, -420_000)}
    few, crowd = (ocean.load_scene(each, away) for each in (few, crowd))
    show(mean_ms({"5 vessels out of sight": few, "5,000 out of sight": crowd}))


def weather():
    squall = ocean.load_scene("squall", {"time": 45})
    keys = {"waves.0.speed": 14, "sky.cloud_cover": 0.585, "sky.visibility": 29_000}
    steady = ocean.load_scene(squall, keys | {"keyframes": []})
    rising = [{"time": 0}, {"time": 90, "set": {"waves.0.speed": 20}}]
    windier = ocean.load_scene(steady, {"waves.0.speed": 8, "keyframes": rising})
    show(mean_ms({"steady": steady, "the wind rises": windier, "squall": squall}, frames=30))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        traffic(Path(name))
    weather()
