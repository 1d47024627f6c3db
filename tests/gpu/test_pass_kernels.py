"""Full-screen passes as compute shaders, against the same ones through the rasteriser."""

import subprocess

import numpy as np
import pytest

from ocean.gpu.capabilities import Driver
from ocean.gpu.download import read_pixels
from ocean.gpu.pass_kernel import PassForm, kernel_source
from ocean.gpu.resources import Resources
from ocean.gpu.shader import FullscreenPass
from ocean.gpu.source import switch_names
from ocean.gpu.state import OVER, OVERWRITE
from tests.helpers import render


@pytest.mark.parametrize("source", ["sunset", "buoy"])
@pytest.mark.slow
def test_a_picture_is_the_same_and_only_classes_are_rasterised(source, monkeypatch):
    def draw(shading):
        monkeypatch.setenv("OCEAN_SHADING", shading)
        return render(source, None, (75, 43), passes=("color", "hdr"))

    plain, written = draw("fragment"), []
    rasterise = FullscreenPass.draw

    def noting(self, target, *rest):
        written.append(target.color_attachments)
        rasterise(self, target, *rest)

    monkeypatch.setattr(FullscreenPass, "draw", noting)
    in_kernels = draw("compute")
    assert not any(written)
    assert np.abs(in_kernels.color - 1.0 * plain.color).mean() < 0.5
    assert np.median(np.abs(in_kernels.hdr / plain.hdr - 1)) < 0.005


@pytest.mark.parametrize("fragment", ["water/water.frag", "terrain/land.frag", "post/tonemap.frag"])
def test_a_kernel_is_standard_glsl(fragment):
    defines = dict.fromkeys(switch_names((fragment,)), 0)
    source = kernel_source(fragment, defines, PassForm("f4", OVER, tests_depth=True))
    command = ["glslangValidator", "--stdin", "-S", "comp"]
    result = subprocess.run(command, input=source.text, capture_output=True, text=True)
    assert not result.returncode, source.locate(result.stdout)


def test_a_kernel_keeps_to_the_scissor(device):
    user = device.for_new_user()
    user.runs_passes_as_kernels = True
    resources = Resources(user)
    source = resources.texture((16, 16), data=np.ones((16, 16, 4), np.float32))
    target = resources.framebuffer([resources.texture((16, 16))])
    target.clear()
    target.scissor = (3, 5, 4, 2)
    copy = {"ADDS_ROWS": False, "source": source, "source_size": (16, 16), "source_scale": (1, 1)}
    user.draw_fullscreen(target, "post/upscale.frag", OVERWRITE, **copy)
    expected = np.zeros((16, 16), bool)
    expected[5:7, 3:7] = True
    assert np.array_equal(read_pixels(target, 4, np.float32)[..., 0] > 0, expected)
    resources.release()
    user.release()


def test_only_compute_cards_ask_for_it():
    cards = ["NVIDIA H100 80GB HBM3/PCIe/SSE2", "NVIDIA A100-SXM4-40GB/PCIe/SSE2", "NVIDIA GH200"]
    others = ["NVIDIA RTX A1000/PCIe/SSE2", "NVIDIA GeForce RTX 4090", "NVIDIA L40S", "Apple M2"]
    assert [name for name in cards + others if Driver("", name, "").is_compute_card] == cards
