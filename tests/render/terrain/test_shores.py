"""What lies on a coast, and beyond its map."""

import numpy as np
import pytest

import ocean
from ocean.render.terrain.occlusion import are_hidden
from tests.helpers import render
from tests.render.terrain.beaches import coast_of

MIDDLE = 4


def mainland(x, z):
    return np.clip(-z / 20, -15, 12)


def ground_under(scene, places):
    """The mask and the height at each, from above."""
    with ocean.Renderer(scene, (9, 9), "medium") as renderer:
        cameras = (ocean.Camera((x, 300, z), pitch=-90, fov=1) for x, z in places)
        frames = [renderer.render(0, each, ("mask", "position")) for each in cameras]
    return np.array([(f.mask[MIDDLE, MIDDLE], f.position[MIDDLE, MIDDLE, 1]) for f in frames]).T


@pytest.mark.usefixtures("bare_ground")
def test_land_that_reaches_a_maps_edge_goes_on_and_so_does_its_sea(tmp_path):
    scene = {"coasts": [coast_of(tmp_path / "a.npy", mainland, 1000, 1000)]}
    inland = [(0, -700), (0, -20_000), (9000, -1500), (-40_000, -1500)]
    masks, heights = ground_under(scene, [*inland, (9000, 1500), (0, 20_000)])
    assert masks.tolist() == [2, 2, 2, 2, 1, 1]
    assert ((heights[:4] > 2) & (heights[:4] < 12.5)).all()


def test_the_sea_beyond_a_map_feels_the_land_that_is_drawn_there(tmp_path):
    scene = {"coasts": [coast_of(tmp_path / "a.npy", mainland, 1000, 1000)]}
    scene["waves"] = [{"model": "gerstner", "wavelength": 60, "amplitude": 0.6, "direction": 180}]
    camera = ocean.Camera((4000, 3000, 0), pitch=-90, fov=30)
    with ocean.Renderer(scene, (60, 400), "medium") as renderer:
        frame = renderer.render(0, camera, ("mask", "position"))
        shore = frame.position[(frame.mask[:, 30] == 1).argmax(), 30, 2]
        near, far = np.ptp(renderer.height(4000, [shore + 8, shore + 600], np.c_[0:7:0.2]), axis=0)
    assert 0 < (frame.mask == 2).mean() < 1
    assert far == pytest.approx(1.2, rel=0.1)
    assert near < 0.5 * far


@pytest.mark.usefixtures("bare_ground")
def test_it_gives_way_to_another_map(tmp_path):
    lagoon = coast_of(tmp_path / "b.npy", lambda x, z: np.full(x.shape, -5.0), 800, 800)
    coasts = [coast_of(tmp_path / "a.npy", mainland, 1000, 1000), lagoon | {"position": [0, -3000]}]
    masks, _ = ground_under({"coasts": coasts}, [(0, -3000), (350, -2700), (0, -900)])
    assert masks.tolist() == [1, 1, 2]


def test_a_spit_that_the_edge_cuts_does_not_become_a_causeway(tmp_path):
    def spit(x, z):
        return np.where((np.abs(x) < 40) & (z < 0), 2.0, -10)

    scene = {"coasts": [coast_of(tmp_path / "a.npy", spit, 1000, 1000)]}
    assert ground_under(scene, [(0, -480), (0, -900)])[0].tolist() == [2, 1]


@pytest.mark.parametrize(("slope", "is_strewn"), [(0.7, True), (0.05, False)])
def test_boulders_lie_at_the_foot_of_a_steep_shore_only(tmp_path, monkeypatch, slope, is_strewn):
    coast = coast_of(tmp_path / "a.npy", lambda x, z: np.clip(-slope * z, -9, 25), 400, 400, 4)
    camera = ocean.Camera((0, 70, -5), pitch=-90, fov=40)
    seen = {"quality": "high", "camera": camera, "passes": "position"}
    strewn = render({"coasts": [coast]}, **seen).position[..., 1]
    monkeypatch.setattr("ocean.render.terrain.boulders.Boulders.draw", lambda *_: None)
    bare = render({"coasts": [coast]}, **seen).position[..., 1]
    is_boulder = strewn > bare + 0.1
    assert (is_boulder[(bare > 0.2) & (bare < 3)].mean() > 0.15) == is_strewn
    assert not is_boulder[bare > 8].any()


def test_a_wood_closes_its_canopy(tmp_path):
    coast = coast_of(tmp_path / "a.npy", lambda x, z: np.clip(-z / 10, -5, 15))
    camera = ocean.Camera((0, 150, -500), pitch=-90, fov=60)
    heights = render({"coasts": [coast]}, quality="high", camera=camera, passes="position").position
    is_crown = heights[..., 1] > 15 + 3
    patches = is_crown.reshape(6, 30, 8, 40).mean(axis=(1, 3))
    print(f"canopy: {np.percentile(patches, 75):.2f}")
    assert np.percentile(patches, 75) > 0.7  # Foresters call that closed. The rest has glades.


def test_leaving_out_hidden_land_changes_no_pixel(monkeypatch):
    random = np.random.default_rng(0)
    places = random.uniform((-900, 6, -400), (900, 60, 600), (8, 3))
    cameras = [ocean.Camera(tuple(each), random.uniform(-90, 90), 0) for each in places]
    hidden = []

    def depths(are_hidden):
        monkeypatch.setattr("ocean.render.terrain.cdlod.are_hidden", are_hidden)
        with ocean.Renderer("surf", (320, 180), "medium") as renderer:
            return np.array([renderer.render(0, each, "depth").depth for each in cameras])

    culled = depths(lambda *squares: hidden.append(are_hidden(*squares)) or hidden[-1])
    assert np.concatenate(hidden).sum() > 100
    assert np.array_equal(culled, depths(lambda centres, *_: np.zeros(len(centres), bool)))
