"""Coasts as they are drawn, with their woods and the clouds before them."""

import numpy as np
import pytest
from PIL import Image

import ocean
from tests.helpers import render
from tests.render.terrain.beaches import coast_of, needs_real_coasts, real_coast


def mapped(scene, middle=(0, 0), height=1000, size=(400, 400), passes=("position", "mask")):
    fov = np.degrees(2 * np.arctan(height / 2 / 2000))
    camera = ocean.Camera((middle[0], 2000, middle[1]), pitch=-90, fov=fov)
    return render(scene, size=size, quality="high", camera=camera, passes=passes)


def hill(x, z):
    return 12 - np.hypot(x - 150, z + 100) / 15


@pytest.mark.parametrize(("position", "tide"), [((0, 0), 0), ((70_000, -900), 4)])
def test_the_land_has_the_files_heights_and_its_shoreline_follows_the_tide(
    tmp_path, position, tide
):
    coast = coast_of(tmp_path / "a.npy", hill, 1000, 800) | {
        "position": position,
        "sea_level": tide,
    }
    frame = mapped({"coasts": [coast]}, position)
    x, y, z = np.moveaxis(frame.position - (position[0], 0, position[1]), -1, 0)
    is_land, expected = frame.mask == 2, hill(x, z) - tide
    assert np.abs(expected[is_land != (expected > 0)]).max(initial=0) < 10 / 15 / 2
    assert np.percentile(np.abs(y - expected)[is_land], 95) < 0.2


@pytest.mark.parametrize("depth", [5, 60])
def test_outside_the_file_the_bed_eases_to_the_seas_depth(tmp_path, depth):
    coast = coast_of(tmp_path / "a.npy", lambda x, z: np.where(x > 0, 3.0, -20), 800, 800)
    scene = {"coasts": [coast], "water": {"depth": depth, "clarity": 200}}
    with ocean.Renderer(scene, (9, 9)) as renderer:
        cameras = (ocean.Camera((-300, -1, z), pitch=-90, fov=1) for z in (390, 425, 448))
        beds = [renderer.render(0, each, "position").position[4, 4, 1] for each in cameras]
    assert beds[::2] == pytest.approx([-20, -depth], abs=0.3)
    assert min(beds[::2]) + 1 < beds[1] < max(beds[::2]) - 1


def test_holes_are_filled_and_land_that_was_surveyed_alone_gets_a_sea(tmp_path, caplog):
    def land_alone(x, z):
        is_hole = np.hypot(x - 150, z + 20) < 30
        return np.where((hill(x, z) < 0) | is_hole, np.nan, hill(x, z))

    frame = mapped({"coasts": [coast_of(tmp_path / "a.npy", land_alone, 1000, 800)]})
    x, y, z = np.moveaxis(frame.position, -1, 0)
    assert "missing cells are made sea" in caplog.text
    assert np.abs(hill(x, z)[(frame.mask == 2) != (hill(x, z) > 0)]).max() < 10 / 15
    assert np.abs(y - hill(x, z))[frame.mask == 2].max() < 1.2


def rocky_slope(tmp_path, cell):
    """What is drawn of a bare slope of 1 in 2, against its plane, and the slopes down its rows."""
    x = (np.arange(64) - 31.5) * cell
    np.save(tmp_path / "a.npy", np.tile(x / 2 + 2, (64, 1)))
    coast = {"file": str(tmp_path / "a.npy"), "cell_size": cell}
    camera = ocean.Camera((0, 18, 0), pitch=-90, fov=20)
    x, y, _ = render(
        {"coasts": [coast]}, size=(120, 120), camera=camera, passes="position"
    ).position.T
    return y - (x / 2 + 2), np.diff(y, axis=0) / np.diff(x, axis=0)


@pytest.mark.usefixtures("bare_ground")
def test_bare_rock_has_ledges_and_risers_within_about_a_metre_of_the_file(tmp_path):
    misses, slopes = rocky_slope(tmp_path, cell=5)
    assert np.abs(misses).max() < 1.5
    assert np.percentile(slopes, 25) < 0.25
    assert np.percentile(slopes, 92) > 1


def test_a_fine_survey_is_not_recut(tmp_path):
    misses, _ = rocky_slope(tmp_path, cell=0.5)
    assert np.abs(misses).max() < 0.25


def test_an_aerial_picture_colours_the_land(tmp_path):
    pixels = np.full((80, 100, 3), (200, 30, 30), np.uint8)
    pixels[:30] = (30, 30, 200)
    Image.fromarray(pixels).save(tmp_path / "air.jpg")
    coast = coast_of(tmp_path / "a.npy", hill, 1000, 800) | {"image": str(tmp_path / "air.jpg")}
    frame = mapped({"coasts": [coast]}, passes=("hdr", "position", "mask"))
    z, is_land = frame.position[..., 2], frame.mask == 2
    north, south = (frame.hdr[is_land & part].mean(axis=0) for part in (z < -120, z > -80))
    assert north[2] > 5 * north[0]
    assert south[0] > 5 * south[2]


@pytest.mark.usefixtures("bare_ground")
def test_an_island_can_stand_on_a_coast(tmp_path):
    coast = coast_of(tmp_path / "a.npy", hill, 1000, 800)
    island = {"position": [-250, 150], "radius": 60, "erosion": 0}
    both, alone = (mapped({"islands": [island]} | keys) for keys in ({"coasts": [coast]}, {}))
    on_island = alone.position[..., 1] > 1
    assert on_island.sum() > 500
    assert both.position[on_island] == pytest.approx(alone.position[on_island], abs=0.5)
    assert (both.mask == 2).sum() > 5 * on_island.sum()


def test_woods_make_a_ragged_skyline(tmp_path):
    def terrace(x, z):
        return np.clip(-z / 10, -5, 15)

    camera = ocean.Camera((0, 15, 100), pitch=0, fov=30)
    scene = {"coasts": [coast_of(tmp_path / "a.npy", terrace)]}
    frame = render(scene, size=(400, 200), camera=camera, passes=("mask", "position"))
    tops = frame.position[(frame.mask == 2).argmax(axis=0), np.arange(400), 1]
    assert 20 < np.median(tops) < 31
    assert np.ptp(tops) > 4


@pytest.mark.parametrize("kind", ["stratus", "cumulus"])
def test_clouds_stand_before_a_peak_and_leave_its_foot_clear(kind):
    def seen(erosion):
        island = {"position": [0, -3500], "radius": 1500, "height": 1200, "erosion": erosion}
        sky = {"cloud_cover": 1, "cloud_altitude": 400, "clouds": kind}
        scene = {"islands": [island], "sky": sky, "camera": {"pitch": 10}}
        return render(scene, size=(160, 90), quality="low", passes=("hdr", "position", "mask"))

    first, second = seen(0), seen(0.3)
    change = np.abs(first.hdr - second.hdr).sum(axis=-1) / first.hdr.sum(axis=-1)
    heights = np.where(first.mask == 2, first.position[..., 1], np.nan)
    assert np.median(change[heights > 700]) < 0.1 * np.median(change[heights < 250])


@needs_real_coasts
def test_ducks_shoreline_is_within_a_cell_of_the_files():
    import rasterio

    with rasterio.open(real_coast("duck.tif")) as file:
        heights = file.read(1)[-2:0:-1, 1:-1]  # North first, and without its rim of missing cells.
    x, z = 5 * (np.arange(177) - 88), 5 * (np.arange(420) - 209.5)
    shore = [np.interp(0, np.maximum.accumulate(row), x) for row in heights]
    frame = mapped({"coasts": [{"file": real_coast("duck.tif")}]}, (370, 0), 2080, (360, 2080))
    drawn = frame.position[np.arange(2080), (frame.mask == 2).argmax(axis=1)]
    misses = np.abs(drawn[:, 0] - np.interp(drawn[:, 2], z, shore))
    print(f"shoreline: {misses.max():.1f} m at worst, {misses.mean():.1f} m on average")
    assert misses.max() < 5
