"""NumPy's FFT and the device's give the same sea."""

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from ocean.render.surface.cascade_source import CascadeSource
from ocean.render.surface.fft_gpu import GpuFft
from ocean.render.surface.fft_numpy import NumpyFft
from ocean.waves.sea_states import sea_states
from tests.helpers import UNIX_TIME, render

GALE = {"waves": [{"model": "wind", "speed": 17, "direction": 50}], "camera": {"pitch": -25}}


@pytest.fixture
def by_each_fft(monkeypatch):
    def by_each(work):
        for choice in ("cpu", "compute"):
            monkeypatch.setenv("OCEAN_FFT", choice)
            yield work()

    return by_each


@pytest.mark.slow
def test_both_ffts_make_the_same_picture_and_foam(by_each_fft, device):
    cpu, compute = by_each_fft(lambda: render(GALE, quality="medium", passes=("color", "foam")))
    assert cpu.foam.mean() > 0.01
    assert np.abs(cpu.foam - compute.foam).mean() < 0.02 * cpu.foam.mean()
    assert compare(cpu.color, compute.color).mean < 0.02  # What `ocean check` passes.


def test_an_unknown_fft_is_refused(monkeypatch, device):
    monkeypatch.setenv("OCEAN_FFT", "fast")
    with pytest.raises(ocean.SceneError, match="OCEAN_FFT must be"):
        render(GALE)


@pytest.mark.parametrize("fields", ["slopes", "displacements"])
def test_both_ffts_make_the_same_tiles(fields, device, resources):
    source = CascadeSource.of(sea_states(ocean.load_scene(GALE)))
    cascades = source.knot(0)

    def tiles(backend):
        texture = getattr(backend, fields)(resources, len(cascades))(UNIX_TIME)
        return np.frombuffer(texture.read(), texture.dtype).reshape(len(cascades), -1, 4)

    cpu, gpu = (
        tiles(NumpyFft(source)),
        tiles(resources.own(GpuFft(device, source, [each.tile for each in cascades]))),
    )
    # The device rounds twice to half floats, which step by up to a thousandth.
    assert ((cpu - gpu).std(axis=1)[:, :3] < 1e-3 * cpu.std(axis=1)[:, :3]).all()
