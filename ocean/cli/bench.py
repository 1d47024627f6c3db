"""Time whole frames, with simulation and readback, and then each stage."""

import argparse
import json
import statistics
import time
from typing import Any

from ocean.cli.options import (
    add_device,
    add_quality,
    add_scene,
    add_size,
    number_between,
    overrides,
)
from ocean.cli.status import Status

_FRAME_SECONDS = 1 / 30
_WARM_UP_FRAMES = 3
_PASSES = ("color",)


def add_options(parser: argparse.ArgumentParser) -> None:
    add_scene(parser, default="sunset")
    add_size(parser)
    add_quality(parser, default="medium")
    parser.add_argument(
        "--frames",
        type=number_between(int, 1, 100_000),
        default=30,
        metavar="N",
        help="how many to time (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
    report = _measure(options)
    print(json.dumps(report, indent=2) if options.json else _as_text(report))
    return Status.DONE


def _measure(options: argparse.Namespace) -> dict[str, Any]:
    import numpy as np

    from ocean.geometry.view import View
    from ocean.gpu.download import Downloads
    from ocean.gpu.headless import headless_device
    from ocean.gpu.timing import StageTimer, Stopwatch
    from ocean.render.core.quality import quality_named
    from ocean.render.pipeline import Pipeline
    from ocean.render.renderer import checked_size
    from ocean.render.sensors.camera import CameraSensor
    from ocean.scene import load_scene
    from ocean.scene.sky import curvature_of
    from ocean.world.rig import Rig
    from ocean.world.state import Moment
    from ocean.world.world import World

    scene = load_scene(options.scene, overrides(options))
    size, quality = checked_size(options.size), quality_named(options.quality)
    device = headless_device(options.device)
    pipeline = Pipeline(device)
    camera, world = CameraSensor(pipeline), World(scene, pipeline)

    def frame_ms(index: int, stopwatch: Stopwatch) -> float:
        start = time.perf_counter()
        now, pipeline.device.stopwatch = scene.time + index * _FRAME_SECONDS, stopwatch
        pipeline.ripples(Moment(scene, now), near=np.empty((0, 2)))  # They are timed apart.
        with stopwatch.stage("bodies"):
            state = world.advance(now)
        view = View(Rig.of(scene).at(state), size, curvature_of(scene.earth))
        camera.start_frame(Downloads(), state, view, quality, _PASSES, Rig.of(scene))()
        return round((time.perf_counter() - start) * 1000, 2)

    first, *_ = [frame_ms(index, Stopwatch()) for index in range(-_WARM_UP_FRAMES, 0)]
    frames = [frame_ms(index, Stopwatch()) for index in range(options.frames)]
    timer = StageTimer(device.ctx)
    for index in range(options.frames, 2 * options.frames):
        frame_ms(index, timer)
    camera.release()
    pipeline.release()
    return {
        "scene": options.scene,
        "size": size,
        "quality": quality.name,
        "renderer": device.driver.renderer,
        "frames": options.frames,
        "first_frame_ms": first,
        "frame_ms": {"median": statistics.median(frames), "min": min(frames), "max": max(frames)},
        "stage_ms": {
            name: round(seconds * 1000 / options.frames, 2)
            for name, seconds in timer.seconds.items()
        },
    }


def _as_text(report: dict[str, Any]) -> str:
    (width, height), frame = report["size"], report["frame_ms"]
    lines = [
        f"{report['scene']} at {width}x{height} on {report['quality']}, with {report['renderer']}",
        f"frame      {frame['median']:7.1f} ms  (the median of {report['frames']}, "
        f"from {frame['min']:.1f} to {frame['max']:.1f}; {1000 / frame['median']:.0f} a second)",
        *(f"  {name:9}{ms:7.1f} ms" for name, ms in report["stage_ms"].items()),
        f"first frame{report['first_frame_ms']:7.1f} ms",
    ]
    return "\n".join(lines)
