"""The shading against optics."""

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from tests.helpers import render

BLACK_WATER = {"water": {"colour": [0, 0, 0]}}


def fresnel(incidence):
    refracted = np.arcsin(np.sin(incidence) / 1.333)
    across = np.sin(incidence - refracted) / np.sin(incidence + refracted)
    along = np.tan(incidence - refracted) / np.tan(incidence + refracted)
    return (across**2 + along**2) / 2


def radiance_toward(scene, heading, pitch, height=1):
    camera = ocean.Camera((0, height, 0), heading, pitch, fov=1)
    return render(scene, size=(1, 1), camera=camera, passes="hdr").hdr[0, 0]


@pytest.mark.parametrize("dip", [3, 10, 25, 45, 80])
def test_a_flat_sea_mirrors_the_sky_by_fresnels_law(dip):
    sky, water = (radiance_toward(BLACK_WATER, 130, pitch) for pitch in (dip, -dip))
    assert water / sky == pytest.approx([fresnel(np.radians(90 - dip))] * 3, rel=0.02)


def test_glitter_carries_the_light_that_the_sun_brings():
    """Under a sun overhead, all of the glitter together is the 2% that water reflects."""

    def flux(scene, pitch, fov, size):
        frame = render(
            scene, None, size, camera=ocean.Camera((0, 5, 0), 0, pitch, 0, fov), passes="hdr"
        )
        offsets = (np.indices(size) - (size[0] - 1) / 2) / frame.intrinsics[0, 0]
        cosines = 1 / np.sqrt(1 + np.sum(offsets**2, axis=0))
        return np.sum(frame.hdr[..., 1] * cosines**4) / frame.intrinsics[0, 0] ** 2

    scene = {
        **BLACK_WATER,
        "sky": {"sun_elevation": 90, "visibility": 300_000},
        "wind": {"speed": 5},
    }
    sun = flux(scene, 90, 1, (200, 200))
    assert 0.8 < sun < 0.9  # exp(-0.134), the optical depth of clean air for green.
    glitter = flux(scene, -90, 130, (400, 400))
    assert glitter / sun == pytest.approx(0.0204, rel=0.1)


@pytest.mark.parametrize("speed", [4, 14])
def test_glitter_shows_the_slopes_that_cox_and_munk_measured(speed):
    """By their own method: a photograph of the glitter gives the distribution of slopes."""
    clean_air = {"sun_elevation": 90, "visibility": 300_000}  # The sky's reflection biases it.
    scene = {**BLACK_WATER, "sky": clean_air, "wind": {"speed": speed, "direction": 90}}
    camera = ocean.Camera((0, 20, 0), pitch=-90, fov=60)
    frame = render(scene, None, (400, 400), camera=camera, passes="hdr")
    radiance = frame.hdr[..., 0].reshape(20, 20, 20, 20).mean(axis=(1, 3))
    south, east = (np.indices((20, 20)) - 9.5) * 20 / frame.intrinsics[0, 0]
    secant = np.sqrt(1 + south**2 + east**2)
    slopes = np.stack([east, south], axis=-1) / (1 + secant[..., None])
    density = radiance / secant / (1 + np.sum(slopes**2, axis=-1)) ** 2

    bright = density > 0.2 * density.max()
    terms = np.column_stack([-(slopes[bright] ** 2) / 2, np.ones(bright.sum())])
    fit = np.linalg.lstsq(terms, np.log(density[bright]))[0]
    assert 1 / fit[:2] == pytest.approx([0.00316 * speed, 0.003 + 0.00192 * speed], rel=0.1)


def test_unresolved_waves_become_roughness_so_size_does_not_change_the_light():
    """From 60 m, where waves hide little of each other: that part depends on the grid."""

    def bands(size):
        camera = ocean.Camera((0, 60, 0), pitch=-25)
        frame = render("sunset", {"sky.sun_elevation": 20}, size, camera=camera, passes="hdr")
        return np.array([band.mean() for band in np.array_split(frame.hdr, 10)])

    assert bands((320, 180)) == pytest.approx(bands((1280, 720)), rel=0.1)


def test_a_far_rough_sea_is_darker_than_the_sky_above_it():
    sea, sky = (radiance_toward("sunset", 90, pitch, height=10) for pitch in (-1, 1))
    assert sea.sum() < 0.6 * sky.sum()


def test_haze_leaves_two_percent_of_a_contrast_at_the_visibility():
    def contrast(distance):
        white, black = ({"water": {"colour": [c] * 3}, "sky": {"visibility": 2000}} for c in (1, 0))
        view = (180, -10, distance * np.sin(np.radians(10)))
        return (radiance_toward(white, *view) - radiance_toward(black, *view))[1]

    assert contrast(101) / contrast(1) == pytest.approx(0.02 ** (100 / 2000), rel=0.01)


def test_the_noon_sky_is_blue_and_a_setting_sun_is_red():
    red, green, blue = radiance_toward({"sky": {"sun_elevation": 60}}, 200, 40)
    assert blue > 1.5 * green > 2.2 * red
    red, green, blue = radiance_toward({"sky": {"sun_elevation": 1, "sun_azimuth": 70}}, 70, 1)
    assert red > 2 * green > 8 * blue


@pytest.mark.parametrize("elevation", [-6, 0, 10, 45, 90])
@pytest.mark.parametrize("cover", [0, 1])
def test_exposure_suits_every_sun(elevation, cover):
    overrides = {"sky.sun_elevation": elevation, "sky.cloud_cover": cover, "camera.heading": 40}
    assert 45 < render("sunset", overrides, (96, 54), "medium").color.mean() < 190


def test_from_under_water_the_sky_shows_only_through_snells_window():
    frame = render(
        BLACK_WATER, None, (301, 301), camera=ocean.Camera((0, -1, 0), 0, 90, 0, 120), passes="hdr"
    )
    radius = np.count_nonzero(frame.hdr[150].sum(axis=-1)) / 2 / frame.intrinsics[0, 0]
    assert 2 * np.degrees(np.arctan(radius)) == pytest.approx(97.2, abs=1)


@pytest.mark.parametrize(("quality", "flip"), [("low", 0.15), ("medium", 0.1)])
def test_lower_qualities_look_like_the_same_sea(quality, flip):
    best, cheaper = (render("sunset", None, (640, 360), each).color for each in ("high", quality))
    assert 0 < compare(best, cheaper).mean < flip


def test_a_sweep_of_extremes_gives_finite_light():
    random = np.random.default_rng(3)
    for _ in range(40):
        overrides = {
            "sky.sun_elevation": random.choice([-10, 0, 90, random.uniform(-10, 90)]),
            "sky.visibility": random.choice([100, 300_000, 20_000]),
            "sky.cloud_cover": random.choice([0, 0, 0.5, 1]),
            "wind.speed": random.choice([0, 10, 40]),
            "waves.0.speed": random.choice([0, 0.3, 10, 40]),
            "water.depth": random.choice([0.1, 11_000]),
            "camera.position.1": random.choice([-1e8, -3, 0, 1.5, 500, 20_000, 1e8]),
            "camera.pitch": random.choice([-90, -10, 0, 90]),
            "camera.fov": random.choice([5, 60, 170]),
        }
        frame = render("sunset", overrides, (65, 37), "medium", passes=("hdr", "normal", "mask"))
        assert np.isfinite(frame.hdr).all(), overrides
        assert (frame.hdr >= 0).all(), overrides
        assert np.isfinite(frame.normal[frame.mask == 1]).all(), overrides
