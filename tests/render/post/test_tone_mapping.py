"""A camera's finish, and what it makes of a bad pixel."""

import numpy as np
import pytest

from ocean.render.post.passes import Bloom, tone_map
from tests.helpers import render

FACING_SUN = {
    "sky": {"sun_elevation": 40, "sun_azimuth": 0, "exposure": -3},
    "camera": {"pitch": 40, "fov": 20},
}
SUNS_VEIL_OFF = "ocean.render.post.passes._sun_margin", lambda ctx: -1


def test_bloom_spreads_a_halo_around_the_sun_that_the_radiance_does_not_have(monkeypatch):
    def without_glare(*arguments):
        texels = np.frombuffer((texture := blurred(*arguments)).read(), "f2").reshape(-1, 4)
        texture.write(texels * np.array([0, 0, 0, 1], "f2"))
        return texture

    monkeypatch.setattr(*SUNS_VEIL_OFF)
    bloomed, blurred = render(FACING_SUN, None, (180, 180), passes=("color", "hdr")), Bloom.of
    monkeypatch.setattr(Bloom, "of", without_glare)
    plain = render(FACING_SUN, None, (180, 180), passes=("color", "hdr"))
    assert np.array_equal(bloomed.hdr, plain.hdr)
    halo = bloomed.color[..., 1].astype(int) - plain.color[..., 1]
    radii = np.hypot(*(np.indices(halo.shape) - 89.5))
    near, middle, far = (halo[np.abs(radii - radius) < 2].mean() for radius in (8, 20, 80))
    assert near > 3
    assert near > middle > far
    assert far < 0.5


@pytest.mark.parametrize(("cover", "is_veiled"), [(0, True), (1, False)])
def test_the_lens_spreads_a_wide_veil_from_a_sun_that_it_can_see(monkeypatch, cover, is_veiled):
    sky = {"sky.cloud_cover": cover}
    veiled = render(FACING_SUN, sky, (90, 90)).color[..., 1].astype(int)
    monkeypatch.setattr(*SUNS_VEIL_OFF)
    veil = veiled - render(FACING_SUN, sky, (90, 90)).color[..., 1]
    radii = np.hypot(*(np.indices(veil.shape) - 44.5))
    middle, far = (veil[np.abs(radii - radius) < 2].mean() for radius in (20, 40))
    assert middle > far > 5 if is_veiled else middle < 1


def test_fxaa_brings_a_slanting_edge_nearer_to_its_true_coverage():
    wall = {"start": [-50, -10], "end": [50, -10], "height": 3}
    scene = {
        "ripples": {"walls": [wall]},
        "camera": {"position": [0, 3, 0], "pitch": 0, "roll": 20, "fov": 5},
    }
    frame = render(scene, None, (200, 200), "medium", passes=("color", "mask"))
    green = frame.color[..., 1].astype(float)

    def wander(wall_share):
        """How far the edge strays from a straight line, in pixels."""
        edge = wall_share.sum(axis=0)
        return np.std(edge - np.polyval(np.polyfit(np.arange(200), edge, 1), np.arange(200)))

    first = (frame.mask == 3).argmax(axis=0)
    rows = first + np.arange(-3, 4)[:, None]
    across = green[rows, np.arange(200)]
    shares = (across - across[0]) / (across[-1] - across[0])
    smoothed = wander(np.vstack([shares, -first]))
    assert smoothed < 0.7 * wander(frame.mask == 3)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, -1e30])
def test_one_bad_pixel_stays_one_pixel(bad, monkeypatch):
    def tone_map_with_a_bad_pixel(device, film, exposure):
        film.radiance.write(np.full(4, bad, np.float32), (100, 120, 1, 1))
        tone_map(device, film, exposure)

    clean = render("calm", quality="medium").color
    monkeypatch.setattr("ocean.render.sensors.darkroom.tone_map", tone_map_with_a_bad_pixel)
    changes = np.abs(render("calm", quality="medium").color.astype(int) - clean).max(axis=-1)
    assert np.argwhere(changes > 1).tolist() == [[120, 100]]


def test_a_sea_far_steeper_than_its_pixels_gives_finite_light():
    scene = {"waves": [{"model": "sincos", "scale": 0.01}], "camera": {"position": [0, 0.01, 0]}}
    assert np.isfinite(render(scene, None, (640, 360), "medium", time=10, passes="hdr").hdr).all()


@pytest.mark.parametrize("elevation", [0.1, 0.6, 2, 6])
@pytest.mark.parametrize("visibility", [30_000, 100_000])
def test_a_setting_sun_is_no_darker_than_its_glow(elevation, visibility):
    sky = {"sun_elevation": elevation, "sun_azimuth": 0, "visibility": visibility}
    scene = {"sky": sky, "camera": {"pitch": elevation, "fov": 10}}
    luma = render(scene, None, (200, 200)).color[..., :3] @ (0.2126, 0.7152, 0.0722)
    sun, beside = luma[97:100, 98:102].mean(), luma[97:100, 109:130].mean(axis=0)
    assert sun >= beside.max() - 1  # The dither's step.


@pytest.mark.parametrize("quality", ["medium", "high"])
@pytest.mark.parametrize("sun", [25, 45])
def test_glitter_under_a_high_sun_keeps_its_texture(quality, sun):
    scene = {
        "waves": [{"model": "wind", "speed": 6}],
        "sky": {"sun_elevation": sun, "sun_azimuth": 0},
    }
    scene["camera"] = {"position": [0, 30, 0], "pitch": -15, "fov": 40}
    column = render(scene, None, (80, 720), quality).color[120:, :, 1].reshape(10, -1)
    print(np.mean(column > 245, axis=1).round(2))
    assert column.max() == 255
    assert np.mean(column > 245, axis=1).max() < 0.6
