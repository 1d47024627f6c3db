import itertools

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from tests.helpers import UNIX_TIME, render

UP = ocean.Camera(pitch=90, fov=60)
BANK = {"position": [0, -6000], "radius": 1500, "altitude": 500}


def cloudiness(cover, *cameras, time=0):
    scene = {
        "sky": {"cloud_cover": cover, "sun_elevation": 30},
        "wind": {"speed": 8, "direction": 270},
    }
    with ocean.Renderer(scene, (96, 96), "medium") as renderer:
        hdr = np.array([renderer.render(time, camera, "hdr").hdr for camera in cameras])
    return hdr[..., 0] / hdr[..., 2]


@pytest.mark.parametrize("cover", [0, 0.1, 0.3])
def test_clouds_cover_their_share_of_the_sky_overhead(cover):
    cameras = [ocean.Camera((17_000 * index, 10, 7000 * index), pitch=90) for index in range(60)]
    share = np.mean(cloudiness(cover, *cameras) > 0.6)
    assert share == pytest.approx(cover, abs=0.1)


@pytest.mark.parametrize("start", [0, UNIX_TIME])
def test_they_drift_with_the_wind(start):
    first, later = (cloudiness(0.4, UP, time=start + time) for time in (0, 20))
    following = ocean.Camera((1.5 * 8 * 20, 10, 0), pitch=90, fov=60)
    followed = cloudiness(0.4, following, time=start + 20)
    assert np.abs(followed - first).mean() < 0.01 * np.abs(later - first).mean()


def test_they_shade_the_sea_in_patches_and_hide_the_sun_when_overcast():
    def glitter(cover):
        scene = {"wind": {"speed": 20, "gustiness": 0}, "sky": {"sun_elevation": 90}}
        cameras = [ocean.Camera((9000 * step, 1500, 0), pitch=-90, fov=70) for step in range(6)]
        scene["sky"]["cloud_cover"] = cover
        with ocean.Renderer(scene, (48, 48), "low") as renderer:
            return np.array([renderer.render(None, each, "hdr").hdr[..., 0] for each in cameras])

    clear = glitter(0)
    assert (glitter(0.4) / clear).min() < 0.4 < 0.9 < (glitter(0.4) / clear).max()
    # The glitter is at the middle. Around it the sea mirrors the sky, and an overcast is bright.
    assert (glitter(1) / clear)[:, 20:28, 20:28].max() < 0.4


def test_far_clouds_stand_upright_in_every_direction():
    """If they leaned, the picture's gradients across and down would be correlated."""
    leans, sky = [], {"cloud_cover": 0.2, "sun_elevation": 90}  # Light from one side would too.
    with ocean.Renderer({"seed": 3, "sky": sky}, (1280, 80)) as renderer:
        for heading in range(0, 360, 45):
            camera = ocean.Camera(heading=heading, pitch=3.5, fov=4)
            red = renderer.render(None, camera, "hdr").hdr[..., 0]
            down, across = np.gradient(red - red.mean(axis=1, keepdims=True))
            leans.append(np.corrcoef(down.ravel(), across.ravel())[0, 1])
    print(f"leans: {np.round(leans, 2)}")
    assert np.abs(leans).max() < 0.2


@pytest.mark.slow
def test_consecutive_frames_of_a_slow_flight_do_not_pop():
    with ocean.Renderer("open_sea", (320, 180), "medium") as renderer:
        cameras = [ocean.Camera((0, 7 + 0.02 * step, -0.1 * step)) for step in range(24)]
        frames = [renderer.render(12 + step / 30, each).color for step, each in enumerate(cameras)]
    changes = [compare(*pair).mean for pair in itertools.pairwise(frames)]
    assert max(changes) < 1.3 * np.median(changes)


def test_a_bank_stands_at_its_place_is_mirrored_and_shades_the_sea():
    sky = {"sun_elevation": 90}

    def change(camera, wind=0):
        scene = {"sky": sky, "wind": {"speed": wind, "gustiness": 0}}
        banked, clear = (
            render(
                scene | {"cloud_banks": banks},
                None,
                (160, 90),
                "medium",
                camera=camera,
                passes="hdr",
            )
            for banks in ([BANK], [])
        )
        return banked.hdr[..., 0] / clear.hdr[..., 0], banked.intrinsics[0, 0]

    for x in (0, 2000):
        ratios, focal = change(ocean.Camera((x, 5, 0), pitch=0))
        for half in (ratios[:45], ratios[45:]):
            column = np.nonzero(half > 1.5)[1].mean()
            assert (column - 79.5) / focal == pytest.approx(-x / 6000, abs=0.07)
    under, _ = change(ocean.Camera((0, 300, -6000), pitch=-90), wind=5)
    assert under[45, 80] < 0.5


def sky_under(clouds, cover=0.4, size=(160, 90), camera=None, **sky):
    scene = {"sky": {"cloud_cover": cover, "clouds": clouds, "sun_azimuth": 180} | sky}
    return render(scene, size=size, quality="medium", camera=camera, passes="hdr").hdr


@pytest.mark.parametrize("kind", ["cumulus", "stratocumulus", "stratus", "towering"])
def test_each_kind_covers_its_share_of_a_wide_region(kind):
    camera = ocean.Camera((0, 150_000, 0), pitch=-90, fov=90)
    clear, cloudy = (
        sky_under(kind, cover, (200, 200), camera, cloud_altitude=900) for cover in (0, 0.4)
    )
    assert np.mean(cloudy[..., 0] > 3 * clear[..., 0]) == pytest.approx(0.4, abs=0.15)


def test_the_weather_leaves_some_places_clear_and_others_covered():
    cameras = [ocean.Camera((9000 * index, 10, 4000 * index), pitch=90) for index in range(16)]
    shares = np.mean(cloudiness(0.3, *cameras) > 0.6, axis=(1, 2))
    assert min(shares) < 0.02 < 0.6 < max(shares)


def test_the_sun_shines_through_cirrus_and_not_through_stratus():
    camera = ocean.Camera(heading=180, pitch=30, fov=1)
    clear = sky_under("cirrus", 0, (9, 9), camera).mean()
    assert 0.05 < sky_under("cirrus", 0.9, (9, 9), camera).mean() / clear < 0.95
    assert sky_under("stratus", 1, (9, 9), camera).mean() / clear < 1e-3


def test_towers_stand_higher_than_cumulus_and_cirrus_above_both():
    def is_seen_above(kind, height):
        camera = ocean.Camera((0, height, 0), pitch=46, fov=90)
        clear, cloudy = (
            sky_under(kind, each, camera=camera, cloud_altitude=800) for each in (0, 0.3)
        )
        return (cloudy[..., 0] > 1.5 * clear[..., 0]).any()

    assert [is_seen_above(kind, 2000) for kind in ("cumulus", "towering")] == [False, True]
    assert [is_seen_above(kind, 7000) for kind in ("towering", "cirrus")] == [False, True]


def test_kinds_may_be_one_name_a_list_or_a_cell_of_a_table():
    forms = (["cumulus", "cirrus"], "Cumulus, cirrus", ["cumulus", "CIRRUS", "cumulus"])
    assert {ocean.load_scene({"sky": {"clouds": each}}).sky.clouds for each in forms} == {
        ("cumulus", "cirrus")
    }
    with pytest.raises(ocean.SceneError, match=r"sky\.clouds.*cirrus"):
        ocean.load_scene({"sky": {"clouds": "cirus"}})


def luminances(scene, camera, size=(192, 108), quality="medium"):
    hdr = render(scene, None, size, quality, camera=camera, passes="hdr").hdr
    return hdr @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_backlit_cloud_is_dark_with_a_bright_rim_and_shades_the_air_under_it(quality):
    sky = {"sun_elevation": 9, "sun_azimuth": 0, "visibility": 60_000}
    banks = [{"position": [0, -9000], "radius": 2500, "altitude": 900}]
    camera = ocean.Camera((0, 5, 0), pitch=10, fov=30)
    cloudy, clear = (
        luminances({"sky": sky, "cloud_banks": each}, camera, quality=quality)
        for each in (banks, [])
    )
    ratios = cloudy / clear
    body, beneath = ratios[52:62, 86:106].mean(), ratios[78:84, 86:106].mean()
    print(f"the cloud has {body:.2f} of the clear sky's light, and the air under it {beneath:.2f}")
    assert body < 0.35
    assert ratios[:50].max() > 1.3
    assert beneath < 0.8


def test_a_cumulus_in_a_high_sun_has_a_base_far_darker_than_its_top():
    scene = {"sky": {"sun_elevation": 70}, "cloud_banks": [BANK]}
    under, over = (
        render(scene, None, (96, 96), camera=camera, passes="hdr").hdr
        for camera in (
            ocean.Camera((0, 5, -6000), pitch=90, fov=130),
            ocean.Camera((0, 8000, -6000), pitch=-90, fov=25),
        )
    )
    bases, tops = (each[each[..., 0] > 0.5 * each[..., 2], 1] for each in (under, over))
    # Light comes through the low parts of a bank, so its darkest tenth lies under its towers.
    assert 0.08 < np.percentile(bases, 10) / np.median(tops) < 0.45


@pytest.mark.parametrize("heading", [0, 133])
@pytest.mark.parametrize(("quality", "least"), [("medium", 0.35), ("high", 0.6)])
def test_calm_water_mirrors_their_outlines(quality, least, heading):
    """Details under a degree wide are compared, between the sky and its image. A blur of a
    degree would leave them no likeness."""
    scene = {"sky": {"cloud_cover": 0.3, "sun_azimuth": heading + 150}, "wind": {"speed": 0}}
    camera = ocean.Camera((0, 2, 0), heading, 0, fov=30)
    light = np.log(luminances(scene, camera, (320, 180), quality))
    details = light[:, 3:-3] - (light[:, 6:] + light[:, :-6]) / 2
    likeness = np.corrcoef(details[:65].ravel(), details[:-66:-1].ravel())[0, 1]
    print(f"{likeness:.2f}")
    assert likeness > least


def test_they_are_reprojected_to_where_they_are_as_the_camera_turns():
    """Each picture is turned back by its whole pixels. The steps cross two changes of the march."""
    scene, tops = {"sky": {"cloud_cover": 0.3, "sun_azimuth": 150}}, []
    with ocean.Renderer(scene, (200, 600), "medium") as renderer:
        focal = 300 / np.tan(np.radians(10))
        for shift in range(0, 40, 5):
            camera = ocean.Camera((0, 5, 0), np.degrees(shift / focal), 0, fov=20)
            light = renderer.render(0, camera, "hdr").hdr[:250, :, 0]
            tops.append(light[:, 70 - shift : 170 - shift])
    one_pixel = np.abs(np.diff(tops[0], axis=1)).mean()
    assert max(np.abs(a - b).mean() for a, b in itertools.pairwise(tops)) < one_pixel
