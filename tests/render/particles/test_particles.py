"""Spray and rain."""

import numpy as np
import pytest

import ocean
from tests.helpers import render


def test_spray_rises_against_the_sky_in_a_storm_only():
    def sky_change(speed):
        scene = {"waves": [{"model": "wind", "speed": speed, "fetch": 50_000}]}
        camera = ocean.Camera((0, 0.16 * speed, 0), pitch=0, heading=200)
        white, bare = (
            render(
                scene, {"water.foam": foam}, quality="low", camera=camera, passes=("hdr", "mask")
            )
            for foam in (1, 0)
        )
        return np.abs(white.hdr / bare.hdr - 1)[white.mask == 0].max()

    assert sky_change(10) == 0
    assert sky_change(26) > 0.01


def rain_against_the_sky(wind):
    """The share by which rain changes each pixel, looking level at a clear sky to the north."""
    scene = {
        "wind": {"speed": wind, "direction": 270},
        "camera": {"position": [0, 3, 0], "pitch": 25},
    }
    wet, dry = (
        render(
            scene | {"ripples": {"rain": rain, "cells": 32}},
            None,
            (400, 300),
            "medium",
            passes="hdr",
        ).hdr
        for rain in (20, 0)
    )
    return np.abs(wet / dry - 1).max(axis=-1)


@pytest.mark.parametrize("wind", [0, 8])
def test_rain_falls_in_streaks_that_lean_with_the_wind(wind):
    streaks = rain_against_the_sky(wind)
    assert np.mean(streaks > 0.02) > 0.02
    # Differences across lines one pixel wide misjudge their angle, so they are blurred first.
    frequencies = np.hypot(*np.meshgrid(*map(np.fft.fftfreq, streaks.shape), indexing="ij"))
    blurred = np.fft.ifft2(np.fft.fft2(streaks) * np.exp(-((frequencies / 0.15) ** 2))).real
    down, right = np.gradient(blurred)
    # Across a streak the picture changes most. Drops fall at 7 m/s, in 0.6 of the wind.
    across = np.angle(np.sum((right + 1j * down) ** 2)) / 2
    expected = np.arctan2(max(0.6 * wind, 0.3), 7 * np.cos(np.radians(25)))
    assert -across == pytest.approx(expected, abs=0.08)
