"""What `ocean doctor --report` learns by drawing every built-in scene."""

import base64
import statistics
import time
from typing import Any

from ocean.assets import REFERENCES
from ocean.checks.comparison import compare
from ocean.errors import GraphicsError
from ocean.export.images import encode_image, load_image
from ocean.gpu.headless import headless_device
from ocean.render.renderer import OfflineRenderer

_TIMED_SIZE, _TIMED_QUALITY, _TIMED_FRAMES = (1280, 720), "medium", 5
_FRAME_S = 1 / 30

TIMING = f"{_TIMED_SIZE[0]}x{_TIMED_SIZE[1]} on {_TIMED_QUALITY}, with readback"


def examine_scene(name: str) -> dict[str, Any]:
    """For JSON. Whatever goes wrong is recorded as its `problem`, so that the others still run."""
    findings: dict[str, Any] = {"name": name, "problem": None}
    try:
        findings |= _compare_with_reference(name)
        findings |= _time_frames(name)
        if (error := headless_device().ctx.error) != "GL_NO_ERROR":
            raise GraphicsError(f"OpenGL reported {error}")
    except Exception as error:  # An unknown driver's failure can take any form.
        findings["problem"] = f"{type(error).__name__}: {error}"
    return findings


def _compare_with_reference(name: str) -> dict[str, Any]:
    expected = load_image(path := REFERENCES / f"{name}.png")
    with OfflineRenderer(name, expected.shape[1::-1]) as renderer:
        actual = renderer.render()
    found = compare(path, actual)
    findings: dict[str, Any] = {
        "mean_flip": round(found.mean_flip, 4),
        "worst_region_levels": round(found.worst_region, 2),
    }
    if not found.matches:
        encoded = base64.b64encode(encode_image(actual.color)).decode()
        findings.update(problem=found.reason, picture=f"data:image/png;base64,{encoded}")
    return findings


def _time_frames(name: str) -> dict[str, float]:
    seconds, start = [], time.perf_counter()
    with OfflineRenderer(name, _TIMED_SIZE, _TIMED_QUALITY) as renderer:
        for index in range(1 + _TIMED_FRAMES):
            renderer.render(renderer.scene.time + index * _FRAME_S)
            seconds.append(time.perf_counter() - start)
            start = time.perf_counter()
    return {
        "first_frame_s": round(seconds[0], 2),
        "frame_ms": round(1000 * statistics.median(seconds[1:]), 1),
    }
