"""Fog with a `fog_height`, measured by the contrast that a distant block keeps."""

import numpy as np
import pytest
import trimesh

import ocean
from tests.helpers import radiance_toward, render


@pytest.fixture
def contrast(tmp_path):
    """Gives that of a black cliff 400 m high against the sky beside it, at some height up it."""
    trimesh.creation.box(bounds=[(0, -1, -1), (900, 400, 1)]).export(tmp_path / "cliff.stl")
    cliff = {"model": tmp_path / "cliff.stl", "forward": "-z", "draft": 1, "length": 2}

    def measure(sky, away, height):
        objects = [cliff | {"position": [450, -away], "colour": "#000000"}]
        camera = ocean.Camera((0, 2, 0), pitch=np.degrees(np.arctan2(height - 2, away)), fov=1)
        scene = {"objects": objects, "sky": sky | {"sun_azimuth": 0}}
        beside, on_it = render(scene, None, (9, 3), "low", camera=camera, passes="hdr").hdr[1, ::8]
        return 1 - on_it[1] / beside[1]

    return measure


@pytest.mark.parametrize("visibility", [100, 400, 5000])
def test_under_its_top_it_keeps_koschmieders_contrast(contrast, visibility):
    sky = {"visibility": visibility, "fog_height": 300}
    assert abs(contrast(sky, visibility, min(290, visibility / 2))) < 0.03
    assert contrast(sky, visibility / 4, 3) == pytest.approx(0.02**0.25, abs=0.05)


def test_a_tall_thing_stands_out_of_low_fog(contrast):
    sky = {"visibility": 400, "fog_height": 10}
    assert contrast(sky, 800, 300) > 0.3 > 0.01 > abs(contrast(sky, 800, 5))


def test_the_sky_is_grey_in_deep_fog_and_blue_over_it():
    scene = {"sky": {"visibility": 100, "fog_height": 200}}
    inside, above = (radiance_toward(scene, 180, 60, height) for height in (2, 500))
    assert inside[2] / inside[0] < 1.3 < 2.5 < above[2] / above[0]


def test_transmittance_follows_the_fog_from_above_it():
    scene = {"sky": {"visibility": 200, "fog_height": 40}, "objects": [{"model": "ship"}]}
    camera = ocean.Camera((0, 300, 400), pitch=-37)
    (seen,) = render(scene, None, (32, 18), camera=camera, passes="instance").objects
    assert seen.transmittance == pytest.approx(0.02 ** (1.15 * 40 * 500 / 300 / 200), rel=0.03)
