"""Ships' and buoys' lights against the collision regulations and the inverse square law."""

import numpy as np
import pytest

import ocean
from ocean.bodies import lamps as lighting
from ocean.bodies.scene_bodies import body_of
from tests.formats.model_files import write_box
from tests.helpers import render

NIGHT = {"sun_elevation": -40, "visibility": 300_000}
SUN_LUX = 128_000


def light_from(scene, time=0, **keys):
    """(H, W, 3): what the lamps add, in lux a pixel, and where there is water."""
    camera = ocean.Camera((0, 2, 0), pitch=0, fov=14)
    scene = {"sky": NIGHT, "wind": {"speed": 3}} | scene | keys
    frame = render(scene, size=(120, 120), camera=camera, passes=("hdr", "mask"), time=time)
    return SUN_LUX * frame.hdr / frame.intrinsics[0, 0] ** 2, frame.mask == 1


@pytest.mark.parametrize(
    ("heading", "colours"),
    [(270, {"red"}), (90, {"green"}), (180, {"red", "green"}), (0, {"white"})],
)
def test_a_yacht_shows_the_light_of_the_side_that_it_turns(heading, colours):
    yacht = {"model": "yacht", "position": [0, -60], "heading": heading, "speed": 1}
    light, _ = light_from({"objects": [yacht]})
    bright = light[light.max(axis=-1) > 2e-5]
    red, green = bright[:, 0], bright[:, 1]
    assert (
        set(np.where(red > 5 * green, "red", np.where(green > 5 * red, "green", "white")))
        >= colours
    )
    assert ("red" in colours) == (red > 5 * green).any()
    assert ("green" in colours) == (green > 5 * red).any()


@pytest.mark.parametrize("distance", [150, 400])
def test_a_buoys_lantern_is_as_bright_as_its_candelas_give(distance):
    buoys = {"buoys": [{"position": [0, -distance], "colour": [0.8, 0.6, 0], "flag": False}]}
    (lit, _), (dark, _) = (light_from(buoys, time, wind={"speed": 0}) for time in (1, 3.5))
    lux = (lit - dark)[:60] @ (0.2126, 0.7152, 0.0722)
    assert lux.sum() == pytest.approx(12 / distance**2, rel=0.15)


def test_it_draws_a_streak_on_the_water_toward_the_camera():
    buoys = {"buoys": [{"position": [5, -100]}]}
    (lit, is_water), (dark, _) = (light_from(buoys, time) for time in (1, 3.5))
    streak = np.where(is_water, (lit - dark)[..., 0], 0)[80:]
    assert streak.max(axis=1).min() > 10 * dark[80:, :, 0].mean()
    assert np.median(streak.argmax(axis=1)) == pytest.approx(59.5 + 0.05 * 489, abs=3)


def test_they_are_out_by_day_and_hidden_by_land():
    buoys = {"buoys": [{"position": [0, -1500], "flag": False}], "wind": {"speed": 0}}
    island = {"position": [0, -700], "radius": 200, "height": 60, "erosion": 0}
    for keys in ({"sky": {"sun_elevation": 1}}, {"islands": [island]}):
        (lit, _), (dark, _) = (light_from(buoys, time, **keys) for time in (1, 3.5))
        assert lit[:62] == pytest.approx(dark[:62], rel=0.02)


def lamps_of(**keys):
    scene = ocean.load_scene({"objects": [{"speed": 1} | keys]})
    lamps = lighting.lamps_of(body_of(scene, 0).looks)
    return [
        np.array([each.place for each in lamps if each.arc == arc])
        for arc in (225, 112.5, 135, 360)
    ]


def test_a_ships_lights_stand_as_annex_i_says():
    length, deck = 180, 7
    (forward, after), (port, starboard), (stern,), others = lamps_of(model="ship")
    assert np.abs([forward[0], after[0], stern[0]]).max() < 0.1
    assert forward[1] - deck >= 12
    assert after[1] - forward[1] >= 4.5
    assert after[2] - forward[2] >= length / 2
    assert forward[2] <= -length / 4
    assert 0 < port[1] - deck <= 0.75 * (forward[1] - deck)
    assert port * (-1, 1, 1) == pytest.approx(starboard, abs=0.1)
    assert starboard[0] >= 14
    assert starboard[2] >= forward[2]
    assert stern[2] == pytest.approx(length / 2, abs=0.5)
    assert others[:, 1].max() < forward[1]


@pytest.mark.parametrize(("length", "least"), [(6, 1), (15, 2.5), (30, 6), (80, 12)])
def test_a_model_with_no_mast_has_its_masthead_light_over_the_hull(tmp_path, length, least):
    box = write_box(tmp_path / "a.stl", (length / 4, 2, length))
    mastheads, sides, (stern,), _ = lamps_of(model=str(box), draft=1)
    assert len(mastheads) == 1 + (length >= 50)
    assert mastheads[0, 1] - 1 >= least
    assert mastheads[0, 1] - sides[:, 1].max() >= 1
    assert stern[0] == pytest.approx(0, abs=0.01)


def test_a_yachts_sidelights_are_on_its_rail():
    assert lamps_of(model="yacht")[1][:, 1].max() < 2
