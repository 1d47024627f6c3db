"""Poses against closed forms, and the sum of modes against the FFT."""

import numpy as np
import pytest

import ocean
from ocean.bodies.buoyancy import float_discs
from ocean.waves.field import wave_field
from ocean.waves.snapshot import SurfaceSnapshot
from tests.helpers import FAR, GRAVITY, THREE_METRE_SEA, UNIX_TIME


def surface(scene, time, shortest_wave=1.25):
    return SurfaceSnapshot(wave_field(ocean.load_scene(scene)), time, shortest_wave=shortest_wave)


@pytest.mark.parametrize("time", [0, 1.3, 5.9])
def test_a_disc_heaves_and_leans_with_a_long_swell(time):
    swell = {
        "model": "gerstner",
        "amplitude": 2,
        "wavelength": 120,
        "direction": 270,
        "steepness": 0,
    }
    (pose,) = float_discs(surface({"waves": [swell]}, time), np.array([[17.0, 4.0]]), radius=1.25)
    k = 2 * np.pi / 120
    phase = k * 17 - np.sqrt(GRAVITY * k) * time
    assert pose.position == pytest.approx([17, 2 * np.cos(phase), 4], abs=0.003)
    slope = -2 * k * np.sin(phase)
    assert pose.axes[1] == pytest.approx(np.array([-slope, 1, 0]) / np.hypot(1, slope), abs=1e-4)
    assert pose.axes @ pose.axes.T == pytest.approx(np.eye(3))
    assert np.linalg.det(pose.axes) == pytest.approx(1)


@pytest.mark.parametrize(("offset", "time"), [(0, 12.0), (FAR, UNIX_TIME)])
def test_summing_the_modes_gives_the_ffts_surface(offset, time):
    rest = offset + np.random.default_rng(0).uniform(-500, 500, (2, 40))
    summed, transformed = (surface(THREE_METRE_SEA, time, least) for least in (1e-3, 0))
    assert transformed.displacement(rest).std() > 0.3
    assert np.abs(summed.displacement(rest) - transformed.displacement(rest)).max() < 0.005


def test_a_hull_does_not_feel_waves_shorter_than_itself():
    chop = {"waves": [{"model": "jonswap", "hs": 0.02, "tp": 0.5}]}  # They are 0.4 m long.
    rest = np.random.default_rng(0).uniform(-50, 50, (2, 200))
    felt, whole = (surface(chop, 0, least).displacement(rest)[1].std() for least in (1.25, 0))
    assert felt < 0.01 * whole
