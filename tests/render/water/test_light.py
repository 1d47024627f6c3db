"""The shading against optics."""

import functools

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from tests.helpers import radiance_toward, render

BLACK_WATER = {"water": {"colour": [0, 0, 0]}}


def fresnel(incidence):
    refracted = np.arcsin(np.sin(incidence) / 1.333)
    across = np.sin(incidence - refracted) / np.sin(incidence + refracted)
    along = np.tan(incidence - refracted) / np.tan(incidence + refracted)
    return (across**2 + along**2) / 2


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
        "wind": {"speed": 5, "gustiness": 0},
    }
    sun = flux(scene, 90, 1, (200, 200))
    assert 0.8 < sun < 0.9  # exp(-0.134), the optical depth of clean air for green.
    glitter = flux(scene, -90, 130, (400, 400))
    assert glitter / sun == pytest.approx(0.0204, rel=0.1)


@pytest.mark.parametrize("speed", [4, 14])
def test_glitter_shows_the_slopes_that_cox_and_munk_measured(speed):
    """By their own method: a photograph of the glitter gives the distribution of slopes."""
    clean_air = {"sun_elevation": 90, "visibility": 300_000}  # The sky's reflection biases it.
    wind = {"speed": speed, "direction": 90, "gustiness": 0}
    scene = {**BLACK_WATER, "sky": clean_air, "wind": wind}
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


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["calm", "sunset", "open_sea"])
def test_unresolved_waves_become_roughness_so_size_does_not_change_the_light(scene):
    """By tenths of the height, over the pixels that are wholly water at both sizes.

    A band of glitter holds few waves, and in one frame is up to 12% out. The mean of six frames
    divides that by √6, which gives the tolerance.
    """
    sums, blocks = np.zeros((2, 10)), (180, 4, 320, 4)
    with ocean.Renderer(scene, (320, 180)) as few, ocean.Renderer(scene, (1280, 720)) as many:
        for time in (3, 7, 12, 18, 25, 33):
            small, large = (each.render(time, passes=("hdr", "mask")) for each in (few, many))
            is_water = (large.mask == 1).reshape(blocks).all(axis=(1, 3)) & (small.mask == 1)
            lights = small.hdr.mean(axis=-1), large.hdr.mean(axis=-1).reshape(blocks).mean((1, 3))
            sums += (is_water * lights).reshape(2, 10, -1).sum(axis=-1)
    ratios = np.divide(*sums[:, sums[1] > 0])
    print(f"small against large: {ratios.round(2)}")
    assert len(ratios) > 5
    assert ratios == pytest.approx(1, abs=0.05)


@functools.cache
def single_frames_ratios(scene):
    """180 rows against 1080: of all the water, and by tenths of the height."""
    small, large = (
        render(scene, None, (320 * times, 180 * times), "high", passes=("hdr", "mask"))
        for times in (1, 6)
    )
    is_water = (large.mask == 1).reshape(180, 6, 320, 6).all(axis=(1, 3))
    lights = small.hdr.mean(axis=-1), large.hdr.reshape(180, 6, 320, -1).mean(axis=(1, 3))
    sums = (is_water * np.array(lights)).reshape(2, 10, -1).sum(axis=-1)
    return np.divide(*sums.sum(axis=1)), np.divide(*sums[:, sums[1] > 0])


@pytest.mark.slow
def test_a_single_frames_water_has_the_same_light_at_180_rows_and_1080():
    whole, bands = single_frames_ratios("sunset")
    print(f"{whole:.3f}, and by bands {bands.round(2)}")
    assert whole == pytest.approx(1, abs=0.05)


@pytest.mark.slow
@pytest.mark.xfail(strict=True, reason="a band of glitter holds few waves, which differ by size")
def test_and_so_has_each_band_of_it():
    assert single_frames_ratios("sunset")[1] == pytest.approx(1, abs=0.05)


def test_gusts_make_the_roughness_uneven():
    def unevenness(gustiness):
        scene = {"wind": {"speed": 6, "gustiness": gustiness}, "sky": {"sun_elevation": 90}}
        camera = ocean.Camera((0, 20_000, 0), pitch=-90, fov=3)
        hdr = render(scene, None, (64, 64), "low", camera=camera, passes="hdr").hdr
        return hdr[..., 0].std() / hdr[..., 0].mean()

    assert unevenness(0) < 0.01 < 0.1 < unevenness(0.8)


def test_a_backlit_crest_glows_green():
    swell = {"model": "gerstner", "amplitude": 1, "wavelength": 14, "steepness": 1.4}
    scene = {"waves": [swell], "sky": {"sun_elevation": 15, "sun_azimuth": 0}}
    camera = ocean.Camera((0, 1.5, 12), pitch=-12, fov=60)
    lit, black = (
        render(scene | water, quality="low", camera=camera, passes=("hdr", "position"))
        for water in ({}, BLACK_WATER)
    )
    body, heights = lit.hdr - black.hdr, lit.position[..., 1]
    is_near = lit.position[..., 2] > 0
    crest, trough = (body[is_near & part].mean(axis=0) for part in (heights > 0.6, heights < -0.5))
    assert crest[1] > 2 * trough[1]
    assert crest[1] / crest[2] > 1.5 * trough[1] / trough[2]


@pytest.mark.parametrize("speed", [8, 14, 22])
def test_resolved_and_unresolved_slopes_add_up_to_cox_and_munks(speed):
    """The glitter's spread over waves, against that over roughness alone, which is tested above."""

    def slope_variance(waves):
        scene = {
            "waves": waves,
            "wind": {"speed": speed, "gustiness": 0},
            "sky": {"sun_elevation": 90, "visibility": 300_000},
            "water": {"colour": [0, 0, 0], "foam": 0},
        }
        cameras = [ocean.Camera((900 * step, 60, 0), pitch=-90, fov=120) for step in range(8)]
        with ocean.Renderer(scene, (200, 200), "medium") as renderer:
            frames = [renderer.render(camera=camera, passes="hdr") for camera in cameras]
        radiance = np.mean([frame.hdr[..., 0] for frame in frames], axis=0)
        tangents = np.hypot(*(np.indices((200, 200)) - 99.5)) / frames[0].intrinsics[0, 0]
        secants = np.hypot(1, tangents)
        squared = (tangents / (1 + secants)) ** 2
        # The density of slopes, times the area of slopes that a pixel covers.
        weights = radiance / secants / (1 + squared) ** 2 / (secants * (1 + secants) ** 2)
        return np.average(squared, weights=weights / fresnel(np.arctan(np.sqrt(squared))))

    ratio = slope_variance([{"model": "wind", "speed": speed}]) / slope_variance([])
    print(f"slope variance against Cox and Munk: {ratio:.2f}")
    assert ratio == pytest.approx(1, abs=0.2)


def test_a_far_rough_sea_is_darker_than_the_sky_above_it():
    sea, sky = (radiance_toward("sunset", 90, pitch, height=10) for pitch in (-1, 1))
    assert sea.sum() < 0.6 * sky.sum()


def test_from_under_water_the_sky_shows_only_through_snells_window():
    frame = render(
        BLACK_WATER, None, (301, 301), camera=ocean.Camera((0, -1, 0), 0, 90, 0, 120), passes="hdr"
    )
    radius = np.count_nonzero(frame.hdr[150].sum(axis=-1)) / 2 / frame.intrinsics[0, 0]
    assert 2 * np.degrees(np.arctan(radius)) == pytest.approx(97.2, abs=1)


@functools.cache
def sunset_at(size, quality):
    return render("sunset", None, size, quality).color


STEEPER_CURVE = pytest.mark.xfail(strict=True, reason="0.11: contrast shows the far sea's grain")


@pytest.mark.parametrize(
    ("quality", "size", "flip"),
    [
        ("low", (640, 360), 0.15),
        ("medium", (640, 360), 0.15),
        pytest.param("medium", (640, 360), 0.1, marks=STEEPER_CURVE),
        pytest.param("medium", (1280, 720), 0.1, marks=STEEPER_CURVE),
    ],
)
@pytest.mark.slow
def test_lower_qualities_look_like_the_same_sea(quality, size, flip):
    difference = compare(sunset_at(size, "high"), sunset_at(size, quality)).mean
    print(f"mean FLIP from high: {difference:.3f}")
    assert 0 < difference < flip


@pytest.mark.slow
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
        passes = ("hdr", "normal", "mask", "foam")
        frame = render("sunset", overrides, (65, 37), "medium", passes=passes)
        assert ((frame.foam >= 0) & (frame.foam <= 1)).all(), overrides
        assert np.isfinite(frame.hdr).all(), overrides
        assert (frame.hdr >= 0).all(), overrides
        assert np.isfinite(frame.normal[frame.mask == 1]).all(), overrides


@pytest.mark.slow
def test_a_sweep_of_ordinary_views_has_no_black_speck_or_firefly():
    """No pixel is far darker than all around it, and none away from the sun far brighter."""
    random = np.random.default_rng(4)
    for _ in range(25):
        overrides = {
            "sky.sun_elevation": random.uniform(-3, 35),
            "sky.cloud_cover": random.choice([0, 0.4]),
            "waves.0.speed": random.uniform(4, 12),
            "camera.position.1": np.exp(random.uniform(1.5, 7)),
            "camera.pitch": random.uniform(-15, 10),
            "camera.heading": random.uniform(150, 210),
        }
        light = render("sunset", overrides, (160, 90), "medium", passes="hdr").hdr.sum(axis=-1)
        windows = np.lib.stride_tricks.sliding_window_view(light, (3, 3)).reshape(-1, 9)
        centres, around = windows[:, 4], np.delete(windows, 4, axis=1)
        assert (centres > 0.2 * around.min(axis=1)).all(), overrides
        assert (centres < 10 * around.max(axis=1)).all(), overrides


@pytest.mark.parametrize("speed", [4, 12])
def test_far_water_is_the_sum_over_the_facets_that_can_be_seen(speed):
    """Every slope that Cox and Munk give, weighted by the area that it shows, mirrors the sky."""
    sky = {"sun_elevation": 50, "sun_azimuth": 180, "visibility": 300_000}
    waves = [{"model": "wind", "speed": speed, "direction": 0}]
    scene = {"sky": sky, "waves": waves, "wind": {"gustiness": 0}}
    scene["water"] = {"colour": [0, 0, 0], "foam": 0}
    sines = np.linspace(0.03, 0.99, 12) ** 2
    skies = [radiance_toward({"sky": sky}, 0, each)[1] for each in np.degrees(np.arcsin(sines))]
    normal = np.random.default_rng(0).normal(size=(2, 200_000))
    along, across = normal * np.sqrt([[0.00316 * speed], [0.003 + 0.00192 * speed]])
    for dip in (1.5, 4, 8):
        sine, cosine = np.sin(np.radians(dip)), np.cos(np.radians(dip))
        areas, secants = np.maximum(sine + along * cosine, 0), np.sqrt(1 + along**2 + across**2)
        rises = 2 * areas / secants**2 - sine
        mirrored = fresnel(np.arccos(areas / secants)) * np.interp(abs(rises), sines, skies)
        summed = np.average(mirrored * np.where(rises < 0, 0.5, 1), weights=areas)
        cameras = [ocean.Camera((300 * step, 8, 0), 0, -dip, fov=1) for step in range(6)]
        with ocean.Renderer(scene, (400, 12), "medium") as renderer:
            drawn = np.mean([renderer.render(None, each, "hdr").hdr[..., 1] for each in cameras])
        print(f"{dip}° down: {drawn / summed:.2f} of the sum, {drawn / skies[1]:.2f} of the sky")
        assert drawn == pytest.approx(summed, rel=0.15)


def test_close_up_there_are_ripples_of_a_few_centimetres():
    scene = {"waves": [{"model": "wind", "speed": 6}], "wind": {"gustiness": 0}, **BLACK_WATER}
    camera = ocean.Camera((0, 1.5, 0), 200, -60, fov=20)
    frame = render(scene, None, (256, 256), "medium", camera=camera, passes=("hdr", "depth"))
    changes = np.diff(np.log(frame.hdr[..., 2])) * np.hanning(255)
    power = np.mean(np.abs(np.fft.rfft(changes, 256)) ** 2, axis=0)
    metres = frame.depth.mean() * 256 / frame.intrinsics[0, 0] / np.arange(1, 129)
    assert power[1:][(metres > 0.01) & (metres < 0.04)].sum() > 0.3 * power.sum()


def test_glints_are_sparse_where_a_pixel_holds_few_facets_and_keep_the_mean():
    def glitter(height):
        scene = {"waves": [{"model": "jonswap", "hs": 0.001, "tp": 9}], **BLACK_WATER}
        scene |= {"wind": {"speed": 6, "gustiness": 0}, "sky": {"sun_elevation": 90}}
        camera = ocean.Camera((0, height, 0), pitch=-90, fov=6)
        return render(scene, None, (200, 720), "medium", camera=camera, passes="hdr").hdr[..., 0]

    near, far = glitter(300), glitter(30_000)
    assert near.std() / near.mean() > 0.8 > 0.1 > far.std() / far.mean()
    sheen = radiance_toward(
        {"wind": {"speed": 6, "gustiness": 0}, "sky": {"sun_elevation": 90}, **BLACK_WATER},
        0,
        -90,
        300,
    )
    assert near.mean() == pytest.approx(sheen[0], rel=0.05)


def test_from_above_the_light_from_within_follows_the_waves():
    scene = {"waves": [{"model": "wind", "speed": 9}], "water": {"foam": 0}}
    scene["sky"] = {"sun_elevation": 25}
    camera = ocean.Camera((0, 200, 0), pitch=-90, fov=40)
    frame = render(scene, camera=camera, passes=("hdr", "position"))
    mirrored = render(scene, {"water.colour": [0, 0, 0]}, camera=camera, passes="hdr").hdr
    within = (frame.hdr - mirrored)[..., 1]
    assert np.corrcoef(within.ravel(), frame.position[..., 1].ravel())[0, 1] > 0.5
    assert frame.hdr[..., 1].std() > 0.12 * frame.hdr[..., 1].mean()
