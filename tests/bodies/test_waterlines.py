"""Where a model with no `draft` meets the water, and what counts as inside it."""

import numpy as np
import pytest
import trimesh

import ocean
from ocean.bodies.scene_bodies import body_of
from tests.helpers import render

HULL, KEEL = ((3, 1.4, 10), (0, 2.3, 0)), ((0.15, 1.6, 1.5), (0, 0.8, 0))
PIER = [((6, 1, 40), (0, 4.5, 0)), ((1, 24, 1), (0, -8, -18)), ((1, 24, 1), (0, -8, 18))]


@pytest.fixture
def shape(tmp_path):
    def shape(*boxes, **keys):
        meshes = [trimesh.creation.box(size).apply_translation(middle) for size, middle in boxes]
        trimesh.util.concatenate(meshes).export(tmp_path / "a.stl")
        return body_of(
            ocean.load_scene({"objects": [{"model": tmp_path / "a.stl", **keys}]}), 0
        ).shape

    return shape


def test_a_keel_adds_its_depth_to_the_hulls_own_draft(shape):
    assert shape(HULL, KEEL).draft == pytest.approx(shape(HULL).draft + 1.6, abs=0.1)


def test_a_fixed_model_that_straddles_its_zero_keeps_it_as_the_waterline(shape, caplog):
    assert shape(*PIER, floats=False).draft == pytest.approx(20)
    assert shape(*PIER, floats=False, length=20).draft == pytest.approx(10)
    assert shape(*PIER, floats=False, up="-y").draft == pytest.approx(5)
    assert not caplog.text
    assert shape(*PIER, floats=False, draft=3).draft == 3
    assert 0 < shape(HULL, floats=False).draft < 1


def test_only_what_is_walled_all_round_is_dry(shape):
    pontoons = [((1, 1, 10), (x, 0.5, 0)) for x in (-2, 2)]
    platform = shape(*pontoons, ((5, 1, 10), (0, 4, 0)), draft=3)
    assert platform.keeps_dry(np.array([2, -2.5, 0]))
    assert not any(
        platform.keeps_dry(np.array(each)) for each in [(0, -2.5, 0), (2, -1, 0), (2, -4, 0)]
    )
    assert not shape(HULL, draft=9, floats=False).keeps_dry(np.array([0, -8.3, 0]))


@pytest.mark.parametrize("kind", ["software", "gpu"])
@pytest.mark.parametrize(("height", "pitch"), [(-4, 20), (3, -30)])
def test_a_camera_inside_a_ship_sees_no_sea(drawing_as, kind, height, pitch):
    def frame(waves):
        ship = {"model": "ship", "floats": False}
        camera = ocean.Camera((0, height, 0), 30, pitch, fov=90)
        with drawing_as(kind):
            scene = {"objects": [ship], "waves": waves, "water": {"clarity": 2}}
            return render(scene, None, (48, 27), "low", camera=camera, passes=("mask", "hdr"))

    seen = frame([{"model": "gerstner"}])
    assert (seen.mask == 3).all()
    assert seen.hdr[..., 0].mean() > 0.2 * seen.hdr[..., 2].mean()  # Water would leave no red.
