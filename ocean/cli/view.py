"""Open the viewer and fly around."""

import argparse
from pathlib import Path
from typing import Any

from ocean.cli.options import add_quality, add_scene, add_size, overrides, report_records
from ocean.cli.status import Status
from ocean.errors import SceneError


def add_options(parser: argparse.ArgumentParser) -> None:
    add_scene(parser, also=", or a model, panorama, height map, track or AIS file for open_sea")
    add_size(parser)
    add_quality(parser, default=None)
    parser.add_argument(
        "--clock",
        default="local",
        metavar="CLOCK",
        help="local, or to share one sea between machines, utc or ntp:HOST[:PORT] (default: local)",
    )


def run(options: argparse.Namespace) -> Status:
    from ocean.clock import Clock
    from ocean.viewer.launch import show
    from ocean.viewer.live_scene import LiveScene

    scene = LiveScene(*_source_and_overrides(options))
    is_shared = options.clock.strip().lower() != "local"
    if is_shared and options.time is not None:
        raise SceneError("--time cannot be given with a shared --clock, which is the time")
    report_records(scene.scene)
    with Clock(options.clock) as clock:
        show(scene, options.size, options.quality, clock if is_shared else None)
    return Status.DONE


def _source_and_overrides(options: argparse.Namespace) -> tuple[str, dict[str, Any]]:
    """A file that is no scene is taken as if it were dropped on the default one."""
    from ocean.scene import load_scene
    from ocean.scene.files import DEFAULT_SCENE
    from ocean.viewer.drops import addition, is_addition
    from ocean.viewer.flight import Obstruction

    if not is_addition(path := Path(options.scene)):
        return options.scene, overrides(options)
    sea, given = load_scene(DEFAULT_SCENE), overrides(options)
    added = addition(path, sea, sea.camera, Obstruction())
    return DEFAULT_SCENE, {key: added[key] for key in added if key not in given} | given
