"""Times `draw` against `render`, and pytest's start with and without the plugin."""

import statistics
import subprocess
import sys
import tempfile
import time

import moderngl

import ocean

SIZE = (1280, 720)


def seconds(work, *arguments, **keywords):
    start = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - start


def time_drawing(ctx, scene, quality):
    target = ctx.simple_framebuffer(SIZE)
    with (
        ocean.Renderer(scene, SIZE, quality) as headless,
        ocean.Renderer(scene, SIZE, quality, context=ctx) as guest,
    ):

        def draw(now):
            guest.draw(target, now)
            ctx.finish()

        times = [guest.scene.time + index / 30 for index in range(33)]
        pairs = [(seconds(headless.render, now), seconds(draw, now)) for now in times][3:]
    rendered, drawn = map(statistics.median, zip(*pairs, strict=True))
    print(f"{scene:10}{quality:8}{1000 * rendered:8.1f}{1000 * drawn:8.1f}{drawn / rendered:7.2f}")


def time_pytest():
    with tempfile.TemporaryDirectory() as folder:
        command, quietly = [sys.executable, "-m", "pytest"], {"capture_output": True, "cwd": folder}
        forms = [*command, "-p", "no:ocean"], command
        pairs = [[seconds(subprocess.run, each, **quietly) for each in forms] for _ in range(30)]
    added = statistics.median(used - unused for unused, used in pairs)
    print(f"The plugin adds {1000 * added:.0f} ms to pytest's start")


def main():
    ctx = moderngl.create_context(standalone=True, backend="egl", require=410)
    print("ms                  render    draw  ratio")
    for scene, quality in ("sunset", "low"), ("sunset", "medium"), ("regatta", "medium"):
        time_drawing(ctx, scene, quality)
    time_pytest()


if __name__ == "__main__":
    main()
