"""Compare scenes with stored screenshots, and write pictures of any that differ."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from ocean.checks.limits import USUAL_MEAN_FLIP, USUAL_REGION_LEVELS
from ocean.cli.options import (
    add_device,
    add_overrides,
    add_quality,
    add_size,
    number_between,
    overrides,
)
from ocean.cli.status import Status
from ocean.errors import SceneError

if TYPE_CHECKING:
    from ocean.checks.outcome import Outcome
    from ocean.checks.screenshot import Screenshot
    from ocean.scene import Scene


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenes", nargs="*", metavar="SCENE", help="names or files (default: every built-in scene)"
    )
    parser.add_argument(
        "--against", type=_path, required=True, metavar="DIR", help="the folder of NAME.png files"
    )
    parser.add_argument("--update", action="store_true", help="store the screenshots instead")
    parser.add_argument(
        "--threshold",
        type=number_between(float, 0, 1),
        default=USUAL_MEAN_FLIP,
        metavar="FLIP",
        help="the largest mean FLIP difference that passes (default: %(default)s)",
    )
    parser.add_argument(
        "--region-threshold",
        type=number_between(float, 0, 255),
        metavar="LEVELS",
        help="the largest difference in any small region that passes, of 255 "
        f"(default: {USUAL_REGION_LEVELS}, or more with a looser --threshold)",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=_path,
        default=Path("ocean-check"),
        metavar="DIR",
        help="where pictures of failures go (default: %(default)s)",
    )
    parser.add_argument(
        "--report", type=_path, metavar="FILE.html", help="also write one page that shows it all"
    )
    parser.add_argument("--junit", type=_path, metavar="FILE.xml", help="also write JUnit XML")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_overrides(parser)
    add_size(parser, otherwise="the stored screenshot's, else 640x360")
    add_quality(parser)
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
    from ocean.checks.outcome import INDENT
    from ocean.checks.screenshot import write_failure

    scenes, outcomes = _scenes_by_name(options), []
    _prepare_outputs(scenes, options)
    for name, scene in scenes.items():
        screenshot = _screenshot(name, options)
        outcome = screenshot.store(scene) if options.update else screenshot.check(scene, "--update")
        outcomes.append(outcome)
        paths = [screenshot.path] if options.update else [*write_failure(outcome, options.output)]
        if not options.json:
            print(outcome, *paths, sep=f"\n{INDENT}", flush=True)
    _report(outcomes, options)
    return Status.DONE if all(each.ok for each in outcomes) else Status.CHECK_FAILED


def _scenes_by_name(options: argparse.Namespace) -> dict[str, "Scene"]:
    """Loads them all first, so that a mistake shows before anything is rendered or stored."""
    from ocean.scene import load_scene
    from ocean.scene.files import built_in_scenes, find_scene

    paths: dict[str, Path] = {}
    for path in map(find_scene, options.scenes or built_in_scenes()):
        earlier = paths.setdefault(path.stem.lower(), path)
        if not earlier.samefile(path):
            raise SceneError(f"{earlier} and {path} would share {path.stem}.png; rename one")
    return {path.stem: load_scene(path, overrides(options)) for path in paths.values()}


def _prepare_outputs(scenes: dict[str, "Scene"], options: argparse.Namespace) -> None:
    """No picture may take the place of a file that any of the scenes reads."""
    from ocean.checks.reports import check_report_path
    from ocean.checks.screenshot import FAILURE_KINDS, failure_path
    from ocean.export.atomic import clear_abandoned_drafts
    from ocean.export.inputs import Inputs
    from ocean.scene.loading import files_read, read_documents

    documents = [each for source in options.scenes for each in read_documents(source)]
    read = set().union(*(files_read(documents, scene) for scene in scenes.values()))
    outputs = [_screenshot(name, options).path for name in scenes]
    if not options.update:
        read.update(outputs)
        outputs = [
            failure_path(options.output, name, kind) for name in scenes for kind in FAILURE_KINDS
        ]
    for path, suffixes in ((options.report, (".html", ".htm")), (options.junit, (".xml",))):
        if path:
            check_report_path(path, *suffixes)
            outputs.append(path)
    inputs = Inputs(read)
    for output in outputs:
        inputs.protect(output)
    clear_abandoned_drafts(outputs[0].parent)


def _report(outcomes: list["Outcome"], options: argparse.Namespace) -> None:
    from ocean.checks.outcome import tally
    from ocean.checks.reports import html_report, junit_report
    from ocean.export.atomic import write_whole

    lines = [tally(outcomes)]
    for path, make in ((options.report, html_report), (options.junit, junit_report)):
        if path:
            write_whole(path, make(outcomes))
            lines.append(f"Saved {path.absolute()}")
    scenes = [each.for_json() for each in outcomes]
    summary = {"ok": all(each.ok for each in outcomes), "scenes": scenes}
    print(json.dumps(summary, indent=2) if options.json else "\n".join(lines))


def _screenshot(name: str, options: argparse.Namespace) -> "Screenshot":
    from ocean.checks.comparison import checked_limits
    from ocean.checks.screenshot import Screenshot

    limits = checked_limits(options.threshold, options.region_threshold)
    return Screenshot(name, options.against, limits, options.size, options.quality, options.device)


def _path(text: str) -> Path:
    return Path(text).expanduser()
