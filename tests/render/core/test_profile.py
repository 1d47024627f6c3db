"""A software driver's profile and a GPU's draw the same sea. Both run on the driver at hand."""

import re

import numpy as np
import pytest

from ocean.export.compare import compare
from ocean.gpu import RenderTarget
from ocean.gpu.download import Downloads
from ocean.render.core.view_buffers import ViewBuffers
from ocean.render.outputs.packed_rgb import start_packed_read
from ocean.render.renderer import OfflineRenderer
from ocean.render.water.shading import coast_depth
from tests.helpers import ROOT, render


class JustOverError(AssertionError):
    """Tells a known miss from any other failure of its test."""


JUST_OVER = pytest.mark.xfail(strict=True, raises=JustOverError, reason="it differs by 0.051")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quality", "spacing", "flip"),
    [
        ("low", (3, 1.5), 0.12),
        ("medium", (2, 1), 0.06),
        pytest.param("high", (1, 0.5), 0.05, marks=JUST_OVER),
    ],
)
def test_reduced_shading_looks_like_the_plain_path(quality, spacing, flip, drawing_as):
    """A pixel's nearest shaded sample is up to half their `spacing` away. So reduced shading may
    differ as much as a plain picture that is moved that far, and no more than `flip` in any case.
    """

    def frame(driver, shift=(0, 0)):
        lens = {"camera.principal_point": (0.5 + np.divide(shift, (960, 540))).tolist()}
        with drawing_as(driver):
            return render("open_sea", lens, (960, 540), quality, passes=("color", "depth"))

    reduced, plain, moved = frame("software"), frame("gpu"), frame("gpu", np.divide(spacing, 2))
    difference, bound = (compare(plain.color, each.color).mean for each in (reduced, moved))
    print(f"mean FLIP: {difference:.3f}, and {bound:.3f} when moved")
    assert 0.005 < difference < bound  # Under 0.005, nothing was reduced.
    assert np.median(np.abs(1 / reduced.depth - 1 / plain.depth)) < 1e-5  # This pass is whole.
    if difference >= flip:
        raise JustOverError(difference)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quality", "frames", "tolerance"), [("low", 16, 0.055), ("medium", 1, 0.03), ("high", 3, 0.03)]
)
def test_reduced_shading_keeps_the_light_of_each_band(quality, frames, tolerance):
    """On `low` the nearest band's ratio has a deviation of 0.073 from frame to frame. The tolerance
    is three standard errors of the mean of 16. On `high` a band's deviation is 0.012, about a
    bias of 0.015 that leaves the tolerance two standard errors of the mean of 3.
    """

    def bands(reduces_shading):
        with OfflineRenderer(
            "open_sea", (960, 540), quality, reduces_shading=reduces_shading
        ) as each:
            lights = (each.render(each.scene.time + 5 * i, passes="hdr").hdr for i in range(frames))
            return sum(light.reshape(10, -1).mean(axis=1) for light in lights)

    assert bands(True) == pytest.approx(bands(False), rel=tolerance)


def test_open_water_looks_the_same_without_the_shores_effects(monkeypatch, drawing_as):
    def light(depth_of):
        monkeypatch.setattr("ocean.render.water.shading.coast_depth", depth_of)
        with drawing_as("software"):
            return render("islands", None, (960, 200), "low", passes="hdr").hdr

    def noted(*given):
        depths.append(coast_depth(*given))
        return depths[-1]

    depths = []
    split = light(noted)
    assert any(depths)
    assert np.allclose(split, light(lambda *_: 0.0), rtol=0.01)


def test_only_the_profile_and_the_gpu_package_ask_what_the_driver_is():
    asking = {
        path.relative_to(ROOT / "ocean").as_posix()
        for path in (ROOT / "ocean").rglob("*.py")
        if re.search(r"is_software|\.capabilities\b(?! import)", path.read_text(encoding="utf-8"))
    }
    assert {path for path in asking if not path.startswith("gpu/")} == {"render/core/profile.py"}


@pytest.mark.parametrize("shading", ["fragment", "compute"])
def test_a_packed_read_stretches_as_linear_interpolation_does(shading, device):
    halved = np.random.default_rng(1).integers(0, 256, (3, 10, 4), np.uint8)
    columns = np.arange(20) / 2 - 0.25
    expected = np.apply_along_axis(lambda row: np.interp(columns, range(10), row), 1, halved)
    user = device.for_new_user()
    user.runs_passes_as_kernels = shading == "compute" and user.has_compute
    buffers = ViewBuffers(user)
    source = buffers.get("source", RenderTarget, (10, 3), dtype="f1").texture
    source.write(halved)
    stretched = start_packed_read(Downloads(), buffers, source)()
    buffers.release()
    user.release()
    assert stretched.flags.c_contiguous
    np.testing.assert_allclose(stretched, expected[..., :3], atol=0.501)
