"""Say which OpenGL was found, whether it draws the sea correctly, and what to fix."""

import argparse
import json
import platform
from pathlib import Path
from typing import Any

from ocean.cli.options import add_device
from ocean.cli.status import Status
from ocean.errors import GraphicsError
from ocean.version import __version__


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--require-gpu", action="store_true", help="exit with 3 if the driver draws on the CPU"
    )
    parser.add_argument(
        "--report",
        type=Path,
        metavar="FILE",
        help="also check and time every built-in scene, and write JSON to attach to a bug report",
    )
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
    from ocean.export.atomic import check_writable, write_whole

    path = options.report and options.report.expanduser()
    if path:
        check_writable(path)
    report = _findings(options)
    if path:
        if report["renderer"]:
            _examine_scenes(report)
        write_whole(path, json.dumps(report, indent=2).encode())
    print(json.dumps(report, indent=2) if options.json else _as_text(report, path))
    if not report["ok"]:
        return Status.NO_GRAPHICS
    has_failures = any(scene["problem"] for scene in report.get("scenes", ()))
    return Status.CHECK_FAILED if has_failures else Status.DONE


def _findings(options: argparse.Namespace) -> dict[str, Any]:
    from ocean.viewer.window import display_name

    report: dict[str, Any] = {
        "ok": False,
        "ocean": __version__,
        "python": platform.python_version(),
        "platform": platform.platform(),
        "display": display_name(),
        "vendor": None,
        "renderer": None,
        "gl_version": None,
        "software": None,
        "compute": None,
        "problem": None,
        "notes": [],
    }
    if not report["display"]:
        report["notes"].append("With no display the viewer cannot open, but rendering works.")
    try:
        _examine(report, options)
        report["ok"] = True
    except GraphicsError as error:
        report["problem"] = str(error)
    return report


def _examine(report: dict[str, Any], options: argparse.Namespace) -> None:
    from ocean.checks.trial import draw_trial_frames
    from ocean.gpu.advice import draws_on_cpu
    from ocean.gpu.headless import headless_device
    from ocean.render.core.profile import Profile

    device = headless_device(options.device)
    driver, profile = device.driver, Profile.of(device)
    report.update(vendor=driver.vendor, renderer=driver.renderer, gl_version=driver.version)
    report.update(software=profile.draws_on_cpu, compute=device.has_compute)
    if profile.draws_on_cpu:
        if options.require_gpu:
            raise GraphicsError(draws_on_cpu(driver))
        report["notes"].append(draws_on_cpu(driver))
    draw_trial_frames()


def _examine_scenes(report: dict[str, Any]) -> None:
    from ocean.checks.driver_report import TIMING, examine_scene
    from ocean.gpu.headless import headless_device
    from ocean.progress import with_progress
    from ocean.scene.files import built_in_scenes

    report["limits"] = headless_device().ctx.info
    report["timing"] = TIMING
    names = with_progress(list(built_in_scenes()), "report", "scenes")
    report["scenes"] = [examine_scene(name) for name in names]


def _scene_line(scene: dict[str, Any]) -> str:
    if scene["problem"]:
        return f"FAILED   {scene['name']}: {scene['problem']}"
    return f"ok       {scene['name']}: mean FLIP {scene['mean_flip']:.4f}, {scene['frame_ms']} ms"


def _as_text(report: dict[str, Any], path: Path | None) -> str:
    lines = [
        f"Ocean    {report['ocean']}, Python {report['python']}, {report['platform']}",
        f"Display  {report['display'] or 'none'}",
        f"OpenGL   {report['gl_version'] or 'none'}",
    ]
    if report["renderer"]:
        lines.append(f"Driver   {report['renderer']} ({report['vendor']})")
    lines += [f"Note     {note}" for note in report["notes"]]
    lines.append(
        "Ready: a trial frame was right." if report["ok"] else f"Problem  {report['problem']}"
    )
    lines += map(_scene_line, report.get("scenes", ()))
    if path:
        lines.append(f"Saved    {path.absolute()}")
    return "\n".join(lines)
