"""How an object and the sea show on each other."""

import numpy as np
import pytest
import trimesh

import ocean
from tests.helpers import render

SUN_IN_THE_EAST = {"sun_elevation": 45, "sun_azimuth": 90}
ABOVE = {"position": [0, 100, 0], "pitch": -90, "fov": 20}


@pytest.fixture
def blocks(tmp_path):
    """Gives an object of boxes, each between two corners. Its waterline is y = 0."""

    def write(*bounds, **keys):
        mesh = trimesh.util.concatenate([trimesh.creation.box(bounds=each) for each in bounds])
        mesh.export(path := tmp_path / "blocks.stl")
        draft = -float(mesh.bounds[0, 1])
        return {"model": path, "forward": "-z", "floats": False, "draft": draft, **keys}

    return write


def light_at(scene, *places):
    frame = render(scene, None, (200, 200), "medium", passes=("hdr", "position"))
    level = frame.position[..., ::2]
    return [frame.hdr[np.linalg.norm(level - place, axis=-1) < 0.4].mean() for place in places]


def test_a_tower_shades_its_own_deck_and_the_sea_as_far_as_it_is_tall(blocks):
    tower = blocks([(-4, -1, -5), (4, 1, 5)], [(-1, 1, -1), (1, 10, 1)])
    scene = {"objects": [tower], "sky": SUN_IN_THE_EAST, "camera": ABOVE}
    deck_shade, deck, sea_shade, sea, beyond = light_at(
        scene, (-3, 0), (-3, 3), (-10, 0), (-10, 3), (-12, 0)
    )
    assert deck_shade < 0.4 * deck
    assert sea_shade < 0.85 * sea
    assert beyond == pytest.approx(sea, rel=0.05)


def test_it_blocks_the_suns_glitter(blocks):
    sail = blocks([(-5, -1, -6), (-4.9, 40, 6)], position=[30, 0])
    camera = {"position": [-20, 20, 0], "heading": 90, "pitch": -45, "fov": 10}
    scene = {"sky": SUN_IN_THE_EAST, "camera": camera, "waves": [{"model": "wind", "speed": 4}]}
    lit, shaded = (
        render(scene | {"objects": each}, None, (40, 40), passes=("hdr",)).hdr
        for each in ([], [sail])
    )
    assert shaded.mean() < 0.2 * lit.mean()


def test_a_hull_shows_through_clear_water_and_fades_in_murky(blocks):
    shelf = blocks([(-5, -2, -6), (5, -1, 6)], [(-0.1, -1, -0.1), (0.1, 1, 0.1)], colour="#ffffff")
    scene = {"objects": [shelf], "sky": SUN_IN_THE_EAST, "camera": ABOVE}
    clear, murky = (
        light_at(scene | {"water": {"clarity": each}}, (3, 3), (9, 3)) for each in (25, 0.5)
    )
    assert clear[0] > 3 * clear[1]
    assert murky[0] == pytest.approx(murky[1], rel=0.1)


def test_no_sea_shows_inside_an_open_boat(blocks):
    sides = [[(x, -1, -5), (x + 0.3, 1, 5)] for x in (-2, 1.7)]
    ends = [[(-2, -1, z), (2, 1, z + 0.3)] for z in (-5, 4.7)]
    boat = blocks([(-2, -1, -5), (2, -0.8, 5)], *sides, *ends)
    frame = render(
        {"objects": [boat], "camera": ABOVE}, None, (200, 200), passes=("mask", "position")
    )
    x, y, z = np.moveaxis(frame.position, -1, 0)
    assert y[(np.abs(x) < 1.5) & (np.abs(z) < 4.5)] == pytest.approx(-0.8, abs=0.01)
    assert (frame.mask[np.abs(x) > 2.1] == 1).all()


def test_a_post_is_dark_as_high_as_the_waves_have_just_been(blocks):
    wave = {"model": "gerstner", "amplitude": 0.6, "wavelength": 15, "steepness": 0}
    post = blocks([(-1, -3, -0.5), (1, 3, 0.5)], length=1)
    scene = {"objects": [post], "waves": [wave], "camera": {"position": [0, 2.5, 8], "pitch": -12}}
    scene["sky"] = {"sun_elevation": 40, "sun_azimuth": 130}
    times = np.arange(0, 3.2, 0.05)
    trough = times[ocean.Sea(scene).height(0, 0.5, times).argmin()]
    frame = render(scene, None, (160, 160), time=trough, passes=("hdr", "mask", "position"))
    y, light = frame.position[frame.mask == 3][:, 1], frame.hdr[frame.mask == 3]
    assert light[(y > 0) & (y < 0.4)].mean() < 0.7 * light[(y > 0.9) & (y < 1.5)].mean()


def test_the_drawn_pose_is_the_seas_by_playing_or_by_a_jump(blocks):
    barge = blocks([(-2, -0.5, -5), (2, 2, 5)], floats=True, speed=2, heading=30)
    scene = {
        "objects": [barge],
        "waves": [{"model": "jonswap", "hs": 1.5, "tp": 6}],
        "camera": ABOVE,
    }
    with ocean.Renderer(scene, (100, 100), "low") as renderer:
        frames = [renderer.render(time, passes=("mask", "position")) for time in (3, 0, 1, 2, 3)]
    jumped, played = (frame.position[frame.mask == 3] for frame in frames[::4])
    assert np.array_equal(jumped, played)
    matrix = ocean.Sea(scene).pose(0, 3).matrix
    on_barge = (played - matrix[:3, 3]) @ matrix[:3, :3]
    assert np.median(on_barge[:, 1]) == pytest.approx(2, abs=0.002)
    assert np.abs(on_barge[:, ::2]).max(axis=0) == pytest.approx((2, 5), abs=0.15)
