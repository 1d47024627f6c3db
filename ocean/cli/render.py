"""Render a still, a clip or numbered frames, with no display."""

import argparse
import sys
from pathlib import Path

from ocean.cli.options import (
    add_device,
    add_labels,
    add_passes,
    add_quality,
    add_scene,
    add_size,
    labelling,
    load_and_report,
    number_between,
)
from ocean.cli.status import Status


def add_options(parser: argparse.ArgumentParser) -> None:
    add_scene(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="a .png, .jpg, .exr, .npz or .mp4, or a pattern such as frames/%%04d.png",
    )
    add_passes(parser, "for .exr (default: hdr) and .npz (default: color)")
    parser.add_argument(
        "--duration",
        type=number_between(float, 0.001, 1_000_000),
        metavar="SECONDS",
        help="of a clip or of numbered frames (default: up to the last keyframe)",
    )
    parser.add_argument(
        "--fps", type=number_between(float, 0.001, 1000), metavar="N", help="(default: 30)"
    )
    parser.add_argument(
        "--poses",
        type=Path,
        metavar="FILE.csv",
        help="also write how the camera and each object lie and move in every frame",
    )
    parser.add_argument(
        "--imu",
        type=Path,
        metavar="FILE.csv",
        help="also write what an accelerometer and a gyroscope in the camera would measure",
    )
    parser.add_argument(
        "--imu-rate", type=number_between(float, 0.001, 10_000), metavar="HZ", help="(default: 200)"
    )
    add_labels(parser)
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace labels that were written or changed by hand",
    )
    add_size(parser)
    add_quality(parser)
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
    from ocean.export.inputs import Inputs
    from ocean.recording import Recording
    from ocean.render.renderer import OfflineRenderer
    from ocean.scene.loading import files_read, read_documents

    scene = load_and_report(options.scene, options)
    recording = Recording.plan(
        scene,
        options.output,
        options.passes,
        options.duration,
        options.fps,
        options.poses,
        options.imu,
        options.imu_rate,
    )
    scene = recording.for_flow(scene)
    recording.spare(inputs := Inputs(files_read(read_documents(options.scene), scene)))
    recording = recording.with_labels(labelling(options), inputs, options.overwrite)
    with OfflineRenderer(scene, options.size, options.quality, device=options.device) as renderer:
        recording.shoot(renderer)
    print(f"Saved {recording}")
    for table in recording.tables.values():
        print(f"Saved {table.absolute()}")
    if leftover := recording.leftover():
        print(f"ocean: the frames from {leftover} on are from an earlier run", file=sys.stderr)
    return Status.DONE
