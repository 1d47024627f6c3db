"""Say which OpenGL was found, whether it draws the sea correctly, and what to fix."""

import argparse
import json
import platform
from typing import Any

from ocean.cli.options import add_device
from ocean.cli.status import Status
from ocean.errors import GraphicsError
from ocean.version import __version__

_TRIAL_SIZE = (320, 180)
_TRIAL_TOLERANCE_PIXELS = 1.5
_FIND_THE_GPU = (
    "If this machine has a GPU, install its OpenGL driver, or try another --device. In an NVIDIA "
    "container, add 'graphics' to NVIDIA_DRIVER_CAPABILITIES and check that "
    "/usr/share/glvnd/egl_vendor.d/10_nvidia.json exists."
)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--require-gpu", action="store_true", help="exit with 3 if the driver draws on the CPU"
    )
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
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
    print(json.dumps(report, indent=2) if options.json else _as_text(report))
    return Status.DONE if report["ok"] else Status.NO_GRAPHICS


def _examine(report: dict[str, Any], options: argparse.Namespace) -> None:
    from ocean.gpu.headless import headless_device
    from ocean.render.core.profile import Profile

    device = headless_device(options.device)
    driver, profile = device.driver, Profile.of(device)
    report.update(vendor=driver.vendor, renderer=driver.renderer, gl_version=driver.version)
    report["software"] = profile.draws_on_cpu
    if profile.draws_on_cpu:
        finding = f"{driver.renderer} draws on the CPU, which is slow. {_FIND_THE_GPU}"
        if options.require_gpu:
            raise GraphicsError(finding)
        report["notes"].append(finding)
    _draw_trial_frame()


def _draw_trial_frame() -> None:
    """A driver can make a context and still get compute shaders wrong."""
    import numpy as np

    from ocean.render.renderer import OfflineRenderer

    with OfflineRenderer("sunset", _TRIAL_SIZE) as renderer:
        frame = renderer.render(passes=("hdr", "position", "depth", "mask"))
        water = frame.mask == 1
        x, y, z = frame.position[water].T
        metres = np.abs(y - renderer.height(x, z, frame.time))
    pixels = metres / frame.depth[water] * frame.intrinsics[0, 0]
    is_true = water.any() and np.percentile(pixels, 95) < _TRIAL_TOLERANCE_PIXELS
    if not (is_true and np.isfinite(frame.hdr).all() and frame.hdr.max() > 0):
        raise GraphicsError("this driver drew a trial frame wrongly; try updating it")


def _as_text(report: dict[str, Any]) -> str:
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
    return "\n".join(lines)
