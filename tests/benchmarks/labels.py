"""What labels and `update` cost: `python -m tests.benchmarks.labels`.

With Blender installed, it also times Cycles on a sea with no boats, and its object index.
"""

import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ocean
from tests.benchmarks.timing import frame_timer, take_turns, timer

ROWS = 24


def frames(scene, size, quality):
    renderer, steps = ocean.Renderer(scene, size, quality), itertools.count(1)
    times = itertools.count(renderer.scene.time, 1 / 30)

    def after(key):
        def draw():
            renderer.update({key: next(steps) % 40 + 10})
            renderer.render(next(times))

        return timer(draw)

    contenders = {
        "frame": timer(lambda: renderer.render(next(times))),
        "labels": timer(lambda: renderer.render(next(times), None, ("color", "instance")).objects),
        "a new sun": after("sky.sun_elevation"),
    }
    if renderer.scene.objects:
        contenders["a new heading"] = after("objects.0.heading")
    medians = take_turns(contenders, 4, 3)
    added = (f"{name} {ms / medians['frame'] - 1:+.0%}" for name, ms in medians.items())
    print(f"{scene} {size} {quality}: {medians['frame']:.0f} ms; {', '.join([*added][1:])}")


def pictures_a_minute(quality):
    """Each has a new sea and a new sun, and the batch's own start counts."""
    with tempfile.TemporaryDirectory() as folder:
        rows = (f"{index},regatta,{index},{10 + 2 * index}\n" for index in range(ROWS))
        Path(folder, "t.csv").write_text("name,scene,seed,sky.sun_elevation\n" + "".join(rows))
        options = f"batch t.csv -o out --labels coco,yolo --size 640x360 --quality {quality}"
        command, start = [sys.executable, "-m", "ocean", *options.split()], time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return 60 * ROWS / (time.perf_counter() - start)


def cycles_a_minute():
    script = Path(__file__).with_name("blender_ocean.py")
    command = ["blender", "-b", "--factory-startup", "-P", script, "--", "labelled"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return 60_000 / json.loads(output.partition("TIMES ")[2].splitlines()[0])["Blender Cycles"]


def main():
    for scene in ("buoy", "regatta", "shipping_lane"):
        frames(scene, (1280, 720), "medium")
    frames("regatta", (640, 360), "medium")
    frames("regatta", (640, 360), "high")
    for quality in ("medium", "high"):
        with ocean.Renderer("regatta", (640, 360), quality) as renderer:
            playing = frame_timer(renderer, passes=("color", "instance"))
            in_a_clip = 60_000 / take_turns({"": playing}, 1, 8)[""]
        print(
            f"{quality}: {pictures_a_minute(quality):.0f} a minute, or {in_a_clip:.0f} of one sea"
        )
    if shutil.which("blender"):
        print(f"Cycles: {cycles_a_minute():.1f} a minute")


if __name__ == "__main__":
    main()
