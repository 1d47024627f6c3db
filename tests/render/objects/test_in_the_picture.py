"""How an object and the sea show on each other."""

import numpy as np
import pytest
import trimesh

import ocean
from tests.helpers import render
from tests.render.terrain.beaches import coast_of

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


@pytest.mark.parametrize(("height", "fov"), [(60, 14), (150, 45)], ids=["large", "a few pixels"])
def test_a_boat_in_a_ships_shadow_is_under_half_as_bright(height, fov):
    """From the lower camera, the ship is out of the picture."""
    boat, ship = {"model": "motorboat", "position": [-34, 0]}, {"model": "ship"}
    camera = {"position": [-34, height, 0], "pitch": -90, "fov": fov}
    scene = {"sky": {"sun_elevation": 25, "sun_azimuth": 90}, "camera": camera}
    shaded, sunlit = (
        render(scene | {"objects": each}, None, (120, 240), passes=("hdr", "instance"))
        for each in ([boat, ship], [boat])
    )
    ratio = shaded.hdr[sunlit.instance == 1].mean() / sunlit.hdr[sunlit.instance == 1].mean()
    print(f"{ratio:.2f}")
    assert ratio < 0.5


def test_a_cliff_shades_a_boat_as_far_out_as_it_is_tall(tmp_path):
    """Under a sun 45° up, the shadow of a cliff 60 m high ends 60 m from it."""
    coast = coast_of(
        tmp_path / "cliff.npy", lambda x, _: np.where(x > 0, 60.0, -9.0), 400, 400, cell=2
    )
    boats = [{"model": "motorboat", "position": [x, 0]} for x in (-40, -80)]
    scene = {"objects": boats, "sky": {"sun_elevation": 45, "sun_azimuth": 90}}
    scene["camera"] = {"position": [-60, 80, 0], "pitch": -90, "fov": 20}
    shaded, sunlit = (
        render(scene | {"coasts": each}, None, (240, 120), passes=("hdr", "instance"))
        for each in ([coast], [])
    )
    near, far = (
        shaded.hdr[at].mean() / sunlit.hdr[at].mean() for at in map(sunlit.instance.__eq__, (1, 2))
    )
    assert near < 0.5
    assert far == pytest.approx(1, abs=0.05)


def test_a_tower_shades_land_beyond_it_and_not_a_cliff_that_is_nearer_the_sun(blocks, tmp_path):
    def heights(x, _):
        return np.where(x < -6, 1.0, np.where(x > 14, 14.0, -3.0))

    coast = coast_of(tmp_path / "coast.npy", heights, width=200, depth=200, cell=1)
    tower = blocks([(-1.5, -1, -1.5), (1.5, 13, 1.5)])
    scene = {"coasts": [coast], "sky": {"sun_elevation": 35, "sun_azimuth": 90}}
    scene["camera"] = ABOVE | {"fov": 35}
    places = (-12, 0), (-12, 5), (-21, 0), (20, 0)
    shaded, bare = (light_at(scene | {"objects": each}, *places) for each in ([tower], []))
    ratios = np.divide(shaded, bare)
    assert ratios[0] < 0.5
    assert ratios[1:] == pytest.approx(1, abs=0.03)


def test_the_floor_of_a_trench_gets_the_share_of_the_sky_that_its_form_factor_says(blocks):
    """In the middle of a long one that is as deep as it is wide, that is 1 / √5."""
    walls = [(-2, 1, -15), (-1, 3, 15)], [(1, 1, -15), (2, 3, 15)]
    trench = blocks([(-9, -1, -15), (9, 1, 15)], *walls, colour="#404040")
    scene = {"objects": [trench], "sky": {"sun_elevation": -3}, "camera": ABOVE}
    floor, deck = light_at(scene, (0, 0), (8, 0))
    assert floor / deck == pytest.approx(5**-0.5, abs=0.1)


def test_the_sea_lights_an_overhang_with_its_own_colour(blocks):
    roof = blocks([(-0.2, -1, -0.2), (0.2, 9, 0.2)], [(-9, 9, -9), (9, 10, 9)], colour="#ffffff")
    camera = ocean.Camera((4, 2, 4), pitch=90, fov=10)
    greenish, reddish = (
        render(
            {"objects": [roof], "water": {"colour": each}}, size=(8, 8), camera=camera, passes="hdr"
        ).hdr.mean(axis=(0, 1))
        for each in ([0, 0.2, 0], [0.2, 0, 0])
    )
    assert greenish[1] > 2 * reddish[1]
    assert reddish[0] > 2 * greenish[0]


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_a_stay_thinner_than_a_pixel_is_an_even_line_of_its_true_cover(tmp_path, quality):
    """It is black, and leans, against the sky. A pixel there is 10 cm wide."""
    stay = trimesh.creation.cylinder(radius=0.01, segment=[(0, 3, 0), (3, 19, 0)], sections=6)
    trimesh.util.concatenate(stay, trimesh.creation.box((8, 2, 8))).export(tmp_path / "stay.stl")
    mast = {"model": tmp_path / "stay.stl", "forward": "-z", "floats": False, "colour": "#000000"}
    camera = ocean.Camera((1.5, 1, 100), pitch=6, fov=np.degrees(0.1))
    with_it, without = (
        render({"objects": each}, None, (60, 100), quality, camera=camera, passes="hdr").hdr[..., 1]
        for each in ([mast | {"draft": 1}], [])
    )
    covers = (1 - with_it / without).sum(axis=1)
    assert covers == pytest.approx(np.full(100, 0.2), abs=0.04)


def test_a_panel_between_two_wires_stays_when_they_are_drawn_as_lines(tmp_path):
    posts = [trimesh.creation.cylinder(0.01, segment=[(x, 3, 0), (x, 7, 0)]) for x in (-2, 2)]
    mesh = trimesh.util.concatenate([*posts, trimesh.creation.box((8, 2, 8))])
    corners = [(-1.99, 3, 0), (1.99, 3, 0), (1.99, 7, 0)]
    panel = [np.linalg.norm(mesh.vertices - each, axis=1).argmin() for each in corners]
    trimesh.Trimesh(mesh.vertices, [*mesh.faces, panel]).export(tmp_path / "sign.obj")
    sign = {"model": tmp_path / "sign.obj", "forward": "-z", "floats": False, "colour": "#000000"}
    camera = ocean.Camera((0, 1, 100), pitch=2.3, fov=np.degrees(0.05))
    with_it, without = (
        render({"objects": each}, None, (60, 50), "medium", camera=camera, passes="hdr").hdr[..., 1]
        for each in ([sign | {"draft": 1}], [])
    )
    assert (with_it < 0.5 * without).sum() == pytest.approx(40 * 40 / 2, rel=0.1)


def test_a_far_log_is_in_the_picture_though_it_is_as_slender_as_a_wire(tmp_path):
    trimesh.creation.cylinder(0.4, segment=[(0, 0, 0), (0, 6, 0)]).export(tmp_path / "log.stl")
    log = {"model": tmp_path / "log.stl", "forward": "-z", "floats": False, "draft": 0.01}
    camera = ocean.Camera((0, 3, 1000), pitch=0, fov=np.degrees(0.02))
    with_it, without = (
        render({"objects": each}, None, (21, 20), "high", camera=camera, passes="hdr").hdr[..., 1]
        for each in ([log | {"colour": "#000000"}], [])
    )
    assert (1 - with_it / without)[7:10].sum(axis=1).min() > 0.4  # It is 0.8 of a pixel wide.


def test_a_yachts_sails_stay_downwind_after_it_has_turned():
    """The wind is from the north. The yacht is held upright, so only its sails can lean."""
    scene = {"base": "calm", "wind": {"speed": 6, "direction": 0}}
    scene |= {"objects": [{"model": "yacht", "name": "own", "heading": 90}]}
    camera = ocean.Camera((0, 8, 30), fov=40)
    for heading in (90, 270):
        poses = {"own": ocean.Pose((0, 0, 0), heading)}
        frame = render(scene, None, (96, 96), camera=camera, poses=poses, passes=("position",))
        assert frame.position[frame.position[..., 1] > 3][:, 2].mean() > 0.3
