"""What a software driver does differently gives what a GPU's way gives."""

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from ocean.gpu.shader import Filler
from ocean.gpu.source import Source
from ocean.render.quality import QUALITIES
from ocean.render.sparing import _coast_depth
from ocean.render.waves import WaveStage
from ocean.waves.field import wave_field
from tests.helpers import UNIX_TIME, render

GALE = {"waves": [{"model": "wind", "speed": 17, "direction": 50}], "camera": {"pitch": -25}}


@pytest.fixture
def by_each_fft(monkeypatch):
    def by_each(work):
        for choice in ("cpu", "compute"):
            monkeypatch.setenv("OCEAN_FFT", choice)
            yield work()

    return by_each


@pytest.mark.parametrize("name", ["slope_tiles", "displacement_tiles"])
def test_both_ffts_make_the_same_tiles(name, by_each_fft, device, resources):
    field = wave_field(ocean.load_scene(GALE))

    def tiles():
        stage = resources.own(WaveStage(device, field))
        texture = stage.update(UNIX_TIME, np.zeros(2), 1e-3, 1e-3, QUALITIES["high"])[name]
        return np.frombuffer(texture.read(), texture.dtype).reshape(len(field.cascades), -1, 4)

    cpu, compute = by_each_fft(tiles)
    assert (cpu.dtype, compute.dtype) == (np.float32, np.float16)  # So they are two ways.
    # Compute rounds twice to half floats, which step by up to a thousandth.
    assert ((cpu - compute).std(axis=1)[:, :3] < 1e-3 * cpu.std(axis=1)[:, :3]).all()


def test_both_ffts_make_the_same_picture_and_foam(by_each_fft, device):
    cpu, compute = by_each_fft(lambda: render(GALE, quality="medium", passes=("color", "foam")))
    assert cpu.foam.mean() > 0.01
    assert np.abs(cpu.foam - compute.foam).mean() < 0.02 * cpu.foam.mean()
    assert compare(cpu.color, compute.color).mean < 0.02  # What `ocean check` passes.


def test_an_unknown_fft_is_refused(monkeypatch, device):
    monkeypatch.setenv("OCEAN_FFT", "fast")
    with pytest.raises(ocean.SceneError, match="OCEAN_FFT must be"):
        render(GALE)


WEIGHED = """#version 430 core
uniform float unused;
uniform int count;
uniform ivec2 pair;
uniform mat3 turn;
uniform vec4 many[40];
out vec4 result;
void main() {
    result = vec4(turn * vec3(pair, count), many[int(gl_FragCoord.x)].w);
}
"""


@pytest.mark.parametrize("is_relayed", [False, True])
def test_uniforms_arrive_whether_or_not_the_varyings_hold_them_all(is_relayed, device, resources):
    target = resources.framebuffer([resources.texture((40, 1))])
    target.use()
    device.ctx.enable_only(0)
    turn, many = np.arange(9.0).reshape(3, 3), np.arange(160.0).reshape(40, 4)
    filler = Filler(device.ctx, Source(WEIGHED, ("weighed",) * 10), is_relayed)
    filler.fill({"count": -7, "pair": (3, 8191), "turn": turn, "many": many}, depth=0.5)
    pixels = np.frombuffer(target.read(components=4, dtype="f4"), np.float32).reshape(40, 4)
    assert (pixels[:, :3] == (3, 8191, -7) @ turn).all()
    assert (pixels[:, 3] == many[:, 3]).all()


def test_open_water_looks_the_same_without_the_shores_effects(monkeypatch, device):
    def light(coast_depth):
        monkeypatch.setattr("ocean.render.sparing._coast_depth", coast_depth)
        return render("islands", None, (960, 200), "low", passes="hdr").hdr

    def noted(*given):
        depths.append(_coast_depth(*given))
        return depths[-1]

    depths = []
    split = light(noted)
    assert any(depths) == device.driver.is_software
    assert np.allclose(split, light(lambda *_: 0.0), rtol=0.01)
