"""What a camera under water, or half under it, sees close by."""

import numpy as np

import ocean
from tests.helpers import render

SHOAL = {"water": {"depth": 4, "clarity": 60}, "sky": {"sun_elevation": 60}}


def test_the_waterline_is_a_bright_bead_and_no_dark_line():
    """In deep water, since a bed and its mirror image make dark bands of their own. The bead is
    7 px to each side. Farther down, the surface mirrors less deep water and grows lighter.
    """
    camera = ocean.Camera((0, 0, 0), 200, 0, fov=70)
    frame = render(
        "underwater", {"water.depth": None}, (600, 400), camera=camera, passes=("color", "hdr")
    )
    line = np.argmax(frame.hdr[..., 0] < 0.2 * frame.hdr[..., 1], axis=0)
    across = np.take_along_axis(frame.color[..., 1], line + np.arange(-14, 10)[:, None], axis=0)
    above, *_, below = profile = np.median(across, axis=1)
    assert profile.min() > 0.85 * below
    assert profile.max() > 1.05 * above


def test_the_surface_mirrors_the_bed_outside_snells_window():
    def underside(depth):
        camera = ocean.Camera((0, -0.5, 0), 200, 30, fov=15)
        return render(SHOAL, {"water.depth": depth}, (64, 64), camera=camera, passes="hdr").hdr[
            ..., 1
        ]

    assert underside(2).mean() > 1.5 * underside(1000).mean()


def test_reefs_stand_up_from_the_bed_so_that_they_shift_against_it():
    def bed_from(x):
        """The same patch of the level bed, seen from one side of it."""
        lens = {"principal_point": (0.5 + x / 40, 0.5)}
        camera = ocean.Camera(
            (x, -0.5, 0), pitch=-90, fov=2 * np.degrees(np.arctan(20 / 19.5)), **lens
        )
        scene = {"water": {"depth": 20, "clarity": 200}}
        light = render(scene, size=(400, 400), camera=camera, passes="hdr").hdr[..., 1]
        return light < 0.55 * np.median(light)

    left, right = bed_from(-10), bed_from(10)
    overlaps = [np.sum(left & np.roll(right, shift, axis=1)) for shift in range(-12, 13)]
    assert left.mean() > 0.02
    # A reef's edge is at 0.07 of its height of 0.9 m, and 20 m of baseline at 19.5 m shifts that
    # by 0.65 px. A flat bed would give the same overlap either way.
    assert np.argmax(overlaps) - 12 >= 1
    assert overlaps[12 + 4] > 1.05 * overlaps[12 - 4]


def test_specks_drift_by_in_the_water_alone():
    def specks(height, time):
        camera = ocean.Camera((0, height, 0), pitch=0 if height < 0 else 45)
        light = render(
            {"wind": {"speed": 8}}, size=(640, 360), camera=camera, passes="hdr", time=time
        ).hdr
        return light[:, 3:, 1] > 1.3 * light[:, :-3, 1]

    now, later = specks(-8, 0), specks(-8, 2)
    assert now.sum() > 30 > 5 > np.sum(now & later)
    assert not specks(0.05, 0)[:, :200].any()


def test_light_falls_off_from_the_surface_into_darkness():
    """In two photographs toward the sun, the top of the frame is 22 and 46 times its bottom."""
    scene = {"waves": [{"model": "wind", "speed": 3.5}], "sky": {"sun_azimuth": 0}}
    camera = ocean.Camera((0, -1, 0), pitch=-16, fov=62)
    light = render(scene, size=(160, 90), camera=camera, passes="hdr").hdr @ (
        0.2126,
        0.7152,
        0.0722,
    )
    tenths = light.reshape(10, -1).mean(axis=1)
    print(f"{tenths[0] / tenths[-1]:.0f}")
    assert (np.diff(tenths[1:]) < 0).all()
    assert 15 < tenths[0] / tenths[-1] < 50
