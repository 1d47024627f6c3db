"""Python's own time in a `sunset` frame: all but the driver's drawing, dispatching and reading."""

import itertools
import os

import moderngl

import ocean
from tests.benchmarks.timing import take_turns, timer

DRIVERS_WORK = [
    (moderngl.ComputeShader, "run"),
    (moderngl.VertexArray, "render"),
    (moderngl.Texture, "build_mipmaps"),
    (moderngl.TextureArray, "build_mipmaps"),
    (moderngl.Framebuffer, "clear"),
    (moderngl.Framebuffer, "read_into"),
]


def main():
    os.environ["OCEAN_FFT"] = "compute"  # As on a GPU, where Python's time is what could matter.
    renderer, times = ocean.Renderer("sunset", quality="medium"), itertools.count(12, 1 / 30)
    renderer.render()
    for kind, method in DRIVERS_WORK:
        setattr(kind, method, lambda *_, **__: None)

    def flying():
        time = next(times)
        renderer.render(time, ocean.Camera((0, 10, -time)))

    def turning():
        time = next(times)
        renderer.render(time, ocean.Camera(heading=time))

    frames = {"still": lambda: renderer.render(next(times)), "flying": flying, "turning": turning}
    for name, ms in take_turns(
        {name: timer(each) for name, each in frames.items()}, 10, 50
    ).items():
        print(f"Python's own time with the camera {name}: {ms:.2f} ms")


if __name__ == "__main__":
    main()
