"""One piece of work, in whichever Ocean is on the path.

For each line that it reads, it does the work once, and prints the milliseconds that this took.
"""

import itertools
import math
import os
import sys
import time

import moderngl
import numpy as np

import ocean

DRIVERS_WORK = [
    (moderngl.ComputeShader, "run"),
    (moderngl.VertexArray, "render"),
    (moderngl.Texture, "build_mipmaps"),
    (moderngl.TextureArray, "build_mipmaps"),
    (moderngl.Framebuffer, "clear"),
    (moderngl.Framebuffer, "read_into"),
]


def frame(scene, quality, shading="reduced"):
    renderer = ocean.Renderer(scene, quality=quality)
    for name, module in sys.modules.items() if shading == "whole" else ():
        if name.startswith("ocean.") and hasattr(module, "_LARGE_COLUMNS"):
            module._LARGE_COLUMNS = math.inf  # No picture is then large enough to be reduced.
    return lambda seconds: renderer.render(renderer.scene.time + seconds)


def turning_frame(scene, quality):
    renderer = ocean.Renderer(scene, quality=quality)
    start, camera = renderer.scene.time, renderer.scene.camera

    def draw(seconds):
        turned = ocean.Camera(camera.position, seconds, camera.pitch, camera.roll, camera.fov)
        renderer.render(start + seconds, turned)

    return draw


def python_alone(scene, boats=None):
    """All but the driver's drawing, dispatching and reading, on a GPU's code path."""
    os.environ["force_gl_renderer"] = "Pretend"  # noqa: SIM112 (Mesa's name)
    scene = ocean.load_scene(scene)
    if boats:
        chance, fleet = np.random.default_rng(0), scene.model_dump()["objects"]
        places = chance.uniform((-300, -500), (300, 0), (int(boats) - len(fleet), 2)).tolist()
        more = [
            boat | {"name": None, "position": place, "heading": chance.uniform(0, 360)}
            for boat, place in zip(itertools.cycle(fleet), places, strict=False)
        ]
        scene = ocean.load_scene(scene, {"objects": [*fleet, *more]})
    draw = turning_frame(scene, "medium")
    draw(0)
    for kind, method in DRIVERS_WORK:
        setattr(kind, method, lambda *_, **__: None)
    return draw


def under_water(points, query):
    """At the panels of a hull 40 m long."""
    sea = ocean.Sea("open_sea")
    x, y, z = np.random.default_rng(0).uniform((-5, -4, -20), (5, 0, 20), (int(points), 3)).T
    if query == "height":
        return lambda seconds: sea.height(x, z, seconds)
    return lambda seconds: (sea.pressure(x, y, z, seconds), sea.flow(x, y, z, seconds))


def heights(points, times):
    sea, later = ocean.Sea("sunset"), 0.1 * np.arange(int(times))
    x, z = np.random.default_rng(0).uniform(-1000, 1000, (2, int(points)))
    return lambda seconds: sea.height(x, z, seconds + later)


def main(kind, *arguments):
    kinds = frame, turning_frame, python_alone, heights, under_water
    work = {each.__name__: each for each in kinds}[kind](*arguments)
    for _, seconds in zip(sys.stdin, itertools.count(0, 1 / 30)):
        start = time.perf_counter()
        work(seconds)
        print((time.perf_counter() - start) * 1000, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
