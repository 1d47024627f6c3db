import itertools

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from tests.helpers import UNIX_TIME, render

UP = ocean.Camera(pitch=90, fov=60)
BANK = {"position": [0, -6000], "radius": 1500, "altitude": 500}


def cloudiness(cover, **arguments):
    scene = {
        "sky": {"cloud_cover": cover, "sun_elevation": 30},
        "wind": {"speed": 8, "direction": 270},
    }
    hdr = render(scene, size=(96, 96), quality="medium", passes="hdr", **arguments).hdr
    return hdr[..., 0] / hdr[..., 2]


@pytest.mark.parametrize("cover", [0, 0.1, 0.3])
def test_clouds_cover_their_share_of_the_sky_overhead(cover):
    cameras = [ocean.Camera((7000 * index, 10, 3000 * index), pitch=90) for index in range(12)]
    share = np.mean([cloudiness(cover, camera=camera) > 0.6 for camera in cameras])
    assert share == pytest.approx(cover, abs=0.1)


@pytest.mark.parametrize("start", [0, UNIX_TIME])
def test_they_drift_with_the_wind(start):
    first, later = (cloudiness(0.4, camera=UP, time=start + time) for time in (0, 20))
    following = ocean.Camera((1.5 * 8 * 20, 10, 0), pitch=90, fov=60)
    followed = cloudiness(0.4, camera=following, time=start + 20)
    assert np.abs(followed - first).mean() < 0.01 * np.abs(later - first).mean()


def test_they_shade_the_sea_in_patches_and_hide_the_sun_when_overcast():
    def glitter(cover):
        scene = {"wind": {"speed": 20, "gustiness": 0}, "sky": {"sun_elevation": 90}}
        camera = ocean.Camera((0, 1700, 0), pitch=-90, fov=70)
        overrides = {"sky.cloud_cover": cover, "seed": 2}
        return render(scene, overrides, (48, 48), "low", camera=camera, passes="hdr").hdr[..., 0]

    clear = glitter(0)
    assert (glitter(0.4) / clear).min() < 0.4 < 0.9 < (glitter(0.4) / clear).max()
    assert (glitter(1) / clear).max() < 0.4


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
