"""Times the optical flow, a sphere, defocus and a lidar's scan, each beside a plain frame."""

import statistics
import time

import numpy as np

import ocean

SPHERE = {"camera.projection": "equirectangular", "camera.pitch": 0}
DEFOCUS = {"camera.f_stop": 1.4, "camera.focus": 2}
LIDAR = ocean.Lidar((0, 4, 0), elevations=np.linspace(-16, 16, 64), columns=1024)


def beside_a_frame(name, quality, work, overrides=None, size=(1280, 720)):
    """Return the plain frame's milliseconds, and the work's time against that."""
    with (
        ocean.Renderer(name, size, quality) as plain,
        ocean.Renderer(ocean.load_scene(name, overrides), size, quality) as other,
    ):
        pairs = []
        for index in range(12 if quality == "medium" else 6):
            now, start = plain.scene.time + index / 30, time.perf_counter()
            plain.render(now)
            middle = time.perf_counter()
            work(other, now)
            pairs.append((middle - start, time.perf_counter() - middle))
    frame, worked = map(statistics.median, zip(*pairs[2:], strict=True))
    return 1000 * frame, worked / frame


def main():
    render = ocean.Renderer.render
    jobs = {
        "flow": (lambda renderer, now: renderer.render(now, passes=("color", "optical_flow")),),
        "sphere": (render, SPHERE, (1344, 672)),
        "defocus": (render, DEFOCUS),
        "scan": (lambda renderer, now: renderer.scan(LIDAR, now),),
    }
    for job, arguments in jobs.items():
        for name in ("sunset", "regatta"):
            for quality in ("medium", "high")[: 1 if job == "scan" else 2]:
                frame_ms, ratio = beside_a_frame(name, quality, *arguments)
                print(f"{job:9}{name:9}{quality:8}{ratio:5.2f} times a frame of {frame_ms:.0f} ms")


if __name__ == "__main__":
    main()
