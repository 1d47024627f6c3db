"""The sun, the moon and the stars against an almanac, and the night's light against photometry."""

import numpy as np
import pytest

import ocean
from tests.helpers import render

SUN_LUX = 128_000
GOLDEN = {"latitude": 39.742476, "longitude": -105.1786}
NIGHT = {"sun_elevation": -40, "sun_azimuth": 90}


def seen_at(scene, heading, pitch, fov, **arguments):
    """The elevation and the bearing of the brightest thing near there."""
    camera = ocean.Camera((0, 2, 0), heading, pitch, fov=fov)
    frame = render(scene, None, (200, 200), "low", camera=camera, passes="hdr", **arguments)
    light = frame.hdr[..., 1]
    rows, columns = np.nonzero(light > 0.3 * light.max())
    ray = np.linalg.solve(frame.intrinsics, [columns.mean(), rows.mean(), 1])
    east, up, south = ray @ frame.world_to_camera[:3, :3]
    return np.degrees(
        [np.arctan2(up, np.hypot(east, south)), np.arctan2(east, -south) % (2 * np.pi)]
    )


@pytest.mark.parametrize(
    ("utc", "time"),
    [("2003-10-17T19:30:30", 0), ("2003-10-17T12:30-07:00", 30), ("1970-01-01", 1_066_419_030)],
)
def test_the_sun_stands_where_nrel_has_it(utc, time):
    scene = {"earth": GOLDEN, "sky": {"utc": utc, "sun_elevation": 5}}
    place = seen_at(scene, 194, 40, 3, time=time)
    print(f"the sun is at {place.round(3)}")
    assert place == pytest.approx([39.89, 194.34], abs=0.02)


def test_the_moon_covers_the_sun_in_a_known_eclipse():
    """At Carbondale, totality was at 18:21 on 21 August 2017, with the sun 63.7° high."""
    from ocean.environment.ephemeris import ephemeris_at

    place = {"latitude": 37.727, "longitude": -89.217}
    ephemeris = ephemeris_at(
        ocean.load_scene({"earth": place, "sky": {"utc": "2017-08-21T18:21:25"}}), 0
    )
    assert ephemeris.sun_elevation == pytest.approx(63.7, abs=0.1)
    assert np.degrees(np.linalg.norm(np.subtract(ephemeris.sun, ephemeris.moon))) < 0.03
    assert ephemeris.moon_phase < 0.001


def test_sirius_crosses_the_meridian_at_midnight_on_new_years_eve():
    scene = {"earth": {"latitude": 51.48, "longitude": 0}, "sky": {"utc": "2006-01-01T00:04"}}
    assert seen_at(scene, 180, 22, 12) == pytest.approx([90 - 51.48 - 16.72, 180], abs=0.3)


def test_a_moment_needs_a_place():
    with pytest.raises(ocean.SceneError, match=r"sky\.utc.*earth\.latitude"):
        ocean.load_scene({"sky": {"utc": "2026-06-21T19:30"}})


def lux(sky):
    camera = ocean.Camera(pitch=90, fov=150)
    frame = render({"sky": sky}, None, (48, 48), "low", camera=camera, passes="hdr")
    offsets = (np.indices((48, 48)) - 23.5) / frame.intrinsics[0, 0]
    weights = (1 + np.sum(offsets**2, axis=0)) ** -2
    return SUN_LUX * np.pi * np.average(frame.hdr[..., 1], weights=weights)


@pytest.mark.parametrize(("sun", "measured"), [(0, 750), (-6, 3.4), (-12, 0.008), (-18, 0.0007)])
def test_twilight_fades_as_it_was_measured(sun, measured):
    found = lux({"sun_elevation": sun})
    print(f"{found:.2g} lux")
    assert 0.5 < found / measured < 2


def test_twilight_ends():
    assert lux({"sun_elevation": -20}) == pytest.approx(lux({"sun_elevation": -90}), rel=0.1)


@pytest.mark.parametrize("phase", [0.2, 0.5, 0.8, 1])
def test_the_moon_is_lit_over_its_phase_on_the_side_of_the_sun(phase):
    sky = NIGHT | {"moon_elevation": 30, "moon_phase": phase}
    camera = ocean.Camera(pitch=30, fov=1)
    frame = render({"sky": sky}, None, (200, 200), "low", camera=camera, passes="hdr")
    is_lit = frame.hdr[..., 1] > 0.01 * frame.hdr[..., 1].max()
    assert is_lit.sum() / (np.pi * (0.00465 * frame.intrinsics[0, 0]) ** 2) == pytest.approx(
        phase, abs=0.05
    )
    assert phase == 1 or np.nonzero(is_lit)[1].mean() > 105


def test_the_moon_draws_the_path_that_the_sun_would_half_a_million_times_fainter():
    def path(sky):
        scene = {"wind": {"speed": 5, "gustiness": 0}, "sky": sky}
        camera = ocean.Camera(heading=40, pitch=-20, fov=5)
        return render(scene, None, (16, 16), "low", camera=camera, passes="hdr").hdr[..., 1].mean()

    moon = path(NIGHT | {"moon_elevation": 20, "moon_azimuth": 40})
    assert path({"sun_elevation": 20, "sun_azimuth": 40}) / moon == pytest.approx(475_000, rel=0.1)


def test_a_setting_sun_is_flattened_and_red():
    sky = {"sun_elevation": 0.3, "sun_azimuth": 0, "visibility": 35_000, "exposure": -1}
    camera = ocean.Camera((0, 2, 0), pitch=0.3, fov=1)
    frame = render({"sky": sky}, None, (200, 200), camera=camera, passes="hdr")
    rows, columns = np.nonzero(frame.hdr[:155, :, 0] > 3 * frame.hdr[:155, :1, 0])
    assert np.ptp(rows) / np.ptp(columns) == pytest.approx(0.85, abs=0.04)
    red, green, blue = frame.hdr[130, 100]
    assert red > 5 * green > 50 * blue


def test_clouds_and_daylight_hide_the_stars():
    def stars(**sky):
        light = render({"sky": sky}, camera=ocean.Camera(pitch=60), passes="hdr").hdr[..., 1]
        return np.count_nonzero(light[:, 1:] > 1.5 * light[:, :-1])

    assert stars(**NIGHT) > 50
    assert stars(**NIGHT, cloud_cover=1, clouds="stratus") == stars(sun_elevation=-2) == 0
