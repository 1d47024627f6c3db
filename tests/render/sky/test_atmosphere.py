"""The air against optics."""

import colorsys

import numpy as np
import pytest

import ocean
from tests.helpers import radiance_toward, render
from tests.render.sky.spectral_sky import sky_radiance

TOO_DIM = pytest.mark.xfail(strict=True, reason="with the sun on the horizon, it is up to 30% dim")


def test_haze_leaves_two_percent_of_a_contrast_at_the_visibility():
    def contrast(distance):
        white, black = ({"water": {"colour": [c] * 3}, "sky": {"visibility": 2000}} for c in (1, 0))
        view = (180, -10, distance * np.sin(np.radians(10)))
        return (radiance_toward(white, *view) - radiance_toward(black, *view))[1]

    assert contrast(101) / contrast(1) == pytest.approx(0.02 ** (100 / 2000), rel=0.01)


@pytest.mark.parametrize(
    ("sun", "visibility"),
    [pytest.param(0.5, 50_000, marks=TOO_DIM), (2, 100_000), (10, 40_000), (40, 100_000)],
)
def test_a_clear_sky_is_as_a_spectral_path_tracer_has_it(sun, visibility):
    sky = {"sun_elevation": sun, "sun_azimuth": 0, "visibility": visibility}
    ratios = []
    with ocean.Renderer({"sky": sky}, (1, 1), "high") as renderer:
        for view in [(25, 1), (25, 20), (90, 5), (180, 1), (180, 20)]:
            drawn = renderer.render(0, ocean.Camera((0, 5, 0), *view, fov=1), "hdr").hdr[0, 0]
            ratios.append(drawn / sky_radiance(sun, visibility, *view))
    greens = np.array(ratios)[:, 1]
    hues = np.array(ratios)[:, ::2] / greens[:, None]
    print(
        f"green {greens.min():.2f} to {greens.max():.2f}, hue {hues.min():.2f} to {hues.max():.2f}"
    )
    assert greens == pytest.approx(1, abs=0.18)
    assert hues == pytest.approx(1, abs=0.13)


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


@pytest.mark.parametrize("elevation", [5, 12, 20])
def test_a_view_away_from_a_low_hazy_sun_is_about_as_bright_as_at_noon(elevation):
    def brightness(sun):
        sky = {"sun_elevation": sun, "sun_azimuth": 180, "visibility": 40_000}
        return render({"sky": sky}, camera=ocean.Camera(pitch=21), quality="low").color.mean()

    assert brightness(elevation) > 0.8 * brightness(60)


@pytest.mark.parametrize("sun", [30, 45, 60])
@pytest.mark.parametrize("heading", [110, 180])
def test_a_clear_horizon_away_from_the_sun_is_as_blue_as_in_photographs(sun, heading):
    """From half a degree to two degrees up."""
    camera = ocean.Camera((0, 3, 0), heading, 1.25, fov=1.5)
    picture = render(
        {"sky": {"sun_elevation": sun, "sun_azimuth": 0}}, size=(16, 16), camera=camera
    )
    hue, saturation, _ = colorsys.rgb_to_hsv(*picture.color[..., :3].mean(axis=(0, 1)))
    print(f"hue {360 * hue:.0f}, saturation {saturation:.2f}")
    assert saturation >= 0.2
    assert 196 <= 360 * hue <= 209


def test_a_white_wall_is_golden_in_a_low_sun_and_white_in_a_high_one():
    def warmth(sun):
        wall = {"start": [-50, -10], "end": [50, -10], "height": 30}
        scene = {"ripples": {"walls": [wall]}, "sky": {"sun_elevation": sun, "sun_azimuth": 180}}
        picture = render(
            scene, size=(16, 16), camera=ocean.Camera((0, 9, 0), pitch=0, fov=10)
        ).color
        return picture[..., 0].mean() / picture[..., 2].mean()

    assert warmth(6) > 1.3 * warmth(50)
