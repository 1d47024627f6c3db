"""How a breaker and its swash look."""

import numpy as np

import ocean
from tests.helpers import render
from tests.render.terrain.beaches import OPEN_DEPTH, PERIOD, coast_of, swell

LUMA = np.array([0.299, 0.587, 0.114])
THROUGH_A_LONG_LENS = {
    "time": 21,
    "camera": {"position": [0, 3.2, -160], "heading": 214, "pitch": -0.9, "fov": 7},
    "water": {"colour": [0.002, 0.06, 0.065], "clarity": 25},
    "sky": {
        "sun_azimuth": 265,
        "sun_elevation": 42,
        "cloud_cover": 0,
        "visibility": 100_000,
        "exposure": -0.1,
    },
}


def beach_of(tmp_path, slope, sea):
    """It faces south, from z = 0."""

    def bed(x, z):
        return np.clip(-slope * z, -OPEN_DEPTH, 3)

    return sea | {"coasts": [coast_of(tmp_path / "beach.npy", bed, 900, 900, 3)]}


def test_a_roller_has_bright_tops_and_dark_hollows():
    frame = render("surf", THROUGH_A_LONG_LENS, (640, 320), "high", passes=("color", "foam"))
    dark, bright = np.percentile(frame.color[frame.foam > 0.9][:, :3] @ LUMA, (5, 95))
    print(f"full foam: luma {dark:.0f} to {bright:.0f}")
    assert bright - dark >= 110


def test_a_lip_arches_over_a_tube_on_a_steep_bed_and_only_spills_on_a_gentle_one(tmp_path):
    def overhang(slope):
        """How far the water above is ahead of that below, at the most, as seen from the shore."""
        camera = ocean.Camera((0, 1, 2.4 / slope - 16), heading=180, pitch=-1, fov=20)
        with ocean.Renderer(beach_of(tmp_path, slope, swell(0.8, 0)), (96, 200), "high") as sea:
            times = np.arange(0, PERIOD, 0.25)
            times = times[sea.height(0, camera.position[2], times) < 0.3]
            frames = [sea.render(time, camera, ("depth", "mask")) for time in times]
        columns = np.array([np.where(each.mask == 1, each.depth, np.nan)[:, 48] for each in frames])
        return np.nanmax(columns - np.fmin.accumulate(columns, axis=1))

    steep, gentle = overhang(1 / 12), overhang(1 / 100)
    print(f"overhang: {steep:.2f} m and {gentle:.2f} m")
    assert steep > 1 > gentle  # The wave is about 2 m high.


def test_swash_has_a_scalloped_front_and_leaves_the_sand_dark(tmp_path):
    sea = {"waves": [{"model": "jonswap", "hs": 1.5, "tp": PERIOD, "direction": 180}]}
    scene = beach_of(tmp_path, 1 / 20, sea) | {"sky": {"cloud_cover": 0, "sun_elevation": 35}}
    camera = ocean.Camera((0, 600, -10), pitch=-90, fov=5)
    with ocean.Renderer(scene, (400, 130), "medium") as renderer:
        frames = [renderer.render(time, camera, ("mask", "hdr")) for time in range(12)]
    wet = np.array([each.mask == 1 for each in frames])
    fronts = wet.argmax(axis=1)
    highest = fronts[fronts.mean(axis=1).argmin()] * 0.4  # m
    lobes = highest - np.convolve(highest, np.ones(61) / 61, "same")
    print(f"scallops: {np.ptp(lobes[30:-30]):.1f} m")
    assert np.ptp(lobes[30:-30]) > 1.5

    drained = fronts.mean(axis=1)[4:].argmax() + 4
    sand = np.where(wet[drained], np.nan, frames[drained].hdr @ LUMA)
    just_left = wet[drained - 4 : drained].any(axis=0)
    assert np.nanmedian(sand[just_left]) < 0.75 * np.nanmedian(sand[:15])
