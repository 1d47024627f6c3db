"""Seeded scenes from the whole schema: `python -m tests.random_scenes FIRST COUNT`.

Each must be drawn within a cap on time and memory, with finite light, and black only for a cause.
With GALLIVM_PERF=nopt, llvmpipe compiles their many shaders several times sooner.
"""

import contextlib
import faulthandler
import logging
import resource
import subprocess
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
from pathlib import Path

import numpy as np

import ocean
from ocean.geometry.view import View
from ocean.scene import Scene
from ocean.scene.keys import schema_of, variants
from ocean.scene.ripple_plan import plan_ripples
from ocean.scene.writing import scene_to_toml
from ocean.world.state import Moment
from tests.formats.ais_files import reports, write
from tests.formats.model_files import write_box
from tests.formats.panorama_files import write_panorama
from tests.helpers import render, write_buoy

SIZE = (24, 14)
MOST_SECONDS, MOST_BYTES = 120, 4_000_000_000
MOST_REPLAYED_UPDATES = 3e7  # More is allowed, but would only be slow.
SEEDS_A_PROCESS = 100
REFUSED_ONLY_WHEN_DRAWN = ("has sailed past the limit", "the lens folds over")
SET_KEYS = [f"waves.0.{key}" for key in ("speed", "hs", "tp", "direction", "force", "amplitude")]
SET_KEYS += ["wind.speed", "sky.sun_elevation", "sky.cloud_cover", "water.foam", "water.clarity"]
TEXTS = {
    "height": ["sin(x - t)", "1 / z"],
    "utc": ["2026-06-21T15:00", "1900-01-01T00:00", "2099-12-31T23:59:59"],
    "mount": ["0", "1"],
    "look_at": ["0", "1", [0, 0, 0], [30, 2, -80]],
    "time": ["2021-03-04T01:00", "2021-03-04T02:00"],
    "name": ["a", "b", "é c"],
}


def write_files(folder):
    """Those that a scene may name, by the key's path."""
    ramp, rough = np.linspace(20, -30, 48), np.random.default_rng(0).normal(0, 40, (9, 33))
    rough[2:5, 3:9] = np.nan
    for name, heights in (("beach", np.tile(ramp, (48, 1))), ("crags", rough)):
        np.save(folder / f"{name}.npy", heights)
    write_box(folder / "box.stl")
    write_box(folder / "plank.stl", (0.02, 9, 30))
    write(
        folder / "ais.csv",
        [
            row
            for each in range(3)
            for row in reports(
                str(each),
                range(0, 400, 60),
                (each * 40, -90),
                70 * each,
                each * 3,
                2,
                type=(36, 52, 80)[each],
            )
        ],
    )
    return {
        ("traffic", "file"): [str(folder / "ais.csv")],
        ("waves", "file"): [str(write_buoy(folder))],
        ("objects", "model"): [str(path) for path in sorted(folder.glob("*.stl"))],
        ("coasts", "file"): [str(path) for path in sorted(folder.glob("*.npy"))],
        ("sky", "image"): [write_panorama(folder / "sky.exr"), None, None],
    }


def any_value(node, path, random, files):
    """Something that a key's own range allows, often at its very end. None leaves the key out."""

    def pick(options):
        return options[random.integers(len(options))]

    if path == ("keyframes", "set"):
        return {pick(SET_KEYS): abs(random.normal()) * pick([0, 1, 10]) for _ in range(2)}
    if options := variants(node):
        return any_value(pick(list(options.values())), path, random, files)
    if "properties" in node:
        needed = node.get("required", ())
        keys = [key for key in node["properties"] if key in needed or random.random() < 0.4]
        table = {
            key: any_value(node["properties"][key], (*path, key), random, files) for key in keys
        }
        return {key: value for key, value in table.items() if value is not None}
    if "prefixItems" in node:
        return [any_value(item, path, random, files) for item in node["prefixItems"]]
    if "items" in node:
        return [any_value(node["items"], path, random, files) for _ in range(pick([0, 1, 1, 2]))]
    if "minimum" in node:
        return any_number(node, random)
    if node.get("format") == "path":
        return pick([*files.get(path, [None]), *node.get("names", ())])
    plain = {"boolean": [True, False], "string": TEXTS.get(path[-1], ["x"]), "object": [{}]}
    return pick(node.get("enum") or ([node["const"]] if "const" in node else plain[node["type"]]))


def any_number(node, random):
    low, high = node["minimum"], node["maximum"]
    modest = np.clip(random.normal() * 10 ** random.uniform(-1, 2), low, high)
    number = random.choice([low, high, random.uniform(low, high), modest], p=[0.1, 0.1, 0.1, 0.7])
    return round(number) if node["type"] == "integer" else float(number)


def any_scene(seed, files):
    """Each table is tried until it is accepted, so that those with many rules are not rare."""
    random, source, tables = np.random.default_rng(seed), {}, schema_of(Scene)["properties"]
    for key in sorted(tables, key=lambda each: each in ("camera", "keyframes", "sky")):
        share = {"islands": 0.12, "coasts": 0.15, "ripples": 0.2, "overlays": 0.2}.get(key, 0.5)
        for _ in range(20 * (random.random() < share)):
            tried = source | {key: any_value(tables[key], (key,), random, files)}
            with contextlib.suppress(ocean.SceneError):
                scene = ocean.load_scene(tried)
                View(scene.camera, SIZE).directions()  # Whether a lens folds depends on the size.
                if is_quick(scene):
                    source = tried
                    break
    return ocean.load_scene(source)


def is_quick(scene):
    motes, ripples = scene.overlays.motes, scene.ripples
    steps = plan_ripples(ripples, scene.water.depth).memory_steps if ripples else 0
    updates = steps * (ripples.cells**2 + 10_000) if ripples else 0
    return updates < MOST_REPLAYED_UPDATES and not (motes and motes.count > 10_000)


def cause_of_darkness(scene, frame):
    height = frame.camera.position[1]
    surface = ocean.Sea(scene).height(*frame.camera.position[::2], scene.time)
    causes = {
        "night": Moment(scene, scene.time).ephemeris.sun[1] < 0,
        "under water": height < surface + 0.1,
        "in space": height > 100_000,
        "a fixed or low exposure": isinstance(scene.sensor.metering, float)
        or scene.sky.exposure < -3,
        "within a solid": (frame.mask >= 2).all(),
        "outside a lens's circle": np.isnan(View(frame.camera, SIZE).directions()).all(),
        "behind an overlay": scene.overlays.wave_edge,
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def check(seed, files):
    """Gives the cause, if there is no picture or a black one."""
    scene = any_scene(seed, files)
    assert ocean.load_scene(tomllib.loads(scene_to_toml(scene))) == scene
    try:
        frame = render(scene, None, SIZE, "low", passes=("color", "hdr", "mask", "instance"))
    except ocean.SceneError as error:
        if not any(words in str(error) for words in REFUSED_ONLY_WHEN_DRAWN):
            raise
        return "refused"
    assert np.isfinite(frame.hdr).all(), "the light is not finite"
    assert np.isfinite(ocean.Sea(scene).height(1, 2, scene.time)), "a height is not finite"
    if frame.color.max() > 1:
        return None
    cause = cause_of_darkness(scene, frame)
    assert cause, "it is black"
    return cause


def work(seeds):
    """Prints a line for each, so that the parent knows which one a crash was."""
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    warnings.simplefilter("error", RuntimeWarning)
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        files = write_files(Path(folder))
        for seed in seeds:
            faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
            start = time.perf_counter()
            try:
                outcome = f"ok {check(seed, files) or ''}"
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                outcome = f"FAILED at {Path(place.filename).name}:{place.lineno} {error!r:.200}"
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
            print(
                f"{seed} {time.perf_counter() - start:.1f} s {megabytes} MB {outcome}", flush=True
            )


def supervise(first, count):
    """Gives the number that failed."""
    seed, failures = first, 0
    while seed < first + count:
        end = min(seed + SEEDS_A_PROCESS, first + count)
        command = [sys.executable, "-m", __spec__.name, "work", str(seed), str(end)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as worker:
            for line in worker.stdout:
                print(line, end="", flush=True)
                seed, failures = seed + 1, failures + ("FAILED" in line)
        if seed < end:
            print(f"{seed} FAILED with status {worker.returncode}", flush=True)
            seed, failures = seed + 1, failures + 1
    return failures


if __name__ == "__main__":
    if sys.argv[1] == "work":
        work(range(*map(int, sys.argv[2:])))
    else:
        sys.exit(supervise(*map(int, sys.argv[1:])) > 0)
