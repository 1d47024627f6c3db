"""The built-in models, and their variants."""

import numpy as np
import pytest

import ocean
from ocean.bodies.models import built_in
from ocean.bodies.shape import ResizedShape, shape_of
from ocean.scene.objects import BUILT_IN_LABELS, FIXED_MODELS
from tests.helpers import render


@pytest.mark.parametrize("model", [each for each in BUILT_IN_LABELS if each not in FIXED_MODELS])
def test_each_variant_is_its_own_and_floats_upright(model):
    vessels = [built_in(model, variant) for variant in range(4)]
    assert len({vessel.design.model.extents for vessel in vessels}) == 4
    assert not any(shape_of(vessel.design).is_unstable for vessel in vessels)


@pytest.mark.parametrize("model", FIXED_MODELS)
def test_a_structure_stands_still_at_its_position(model):
    scene = {"waves": [{"model": "gerstner"}], "objects": [{"model": model, "position": [3, -40]}]}
    assert ocean.Sea(scene).pose(0, [0, 1.3]).position.tolist() == 2 * [[3, 0, -40]]
    frame = render(
        scene, camera=ocean.Camera((3, 1.5, 60), fov=10), passes=("instance", "position")
    )
    piles = frame.position[(frame.instance == 1) & (frame.position[..., 1] < 1.5)]
    assert np.median(piles[:, 0]) == pytest.approx(3, abs=0.7)


def test_a_yacht_with_furled_sails_shows_less_and_does_not_heel():
    def seen(sails):
        yacht = {"model": "yacht", "position": [0, -40], "heading": 90, "sails": sails}
        frame = render({"objects": [yacht], "wind": {"speed": 10}}, passes="instance")
        return frame.instance.sum(), abs(frame.objects[0].pose.roll)

    (set_pixels, heel), (furled_pixels, no_heel) = seen(True), seen(False)
    assert furled_pixels < set_pixels / 3
    assert no_heel < 0.1 < 10 < heel


def test_a_resized_shape_moves_as_one_that_was_built_at_that_length():
    vessel = built_in("tug")
    built, resized = shape_of(vessel.scaled_to(45)), ResizedShape(shape_of(vessel.design), 45, None)
    k, angles = np.geomspace(0.02, 0.4, 12), np.full(12, 2.4)
    waves = k, angles, np.sqrt(9.81 * k), np.sqrt(9.81 * k)
    assert resized.hull.volume == pytest.approx(built.hull.volume, rel=1e-3)
    assert resized.response.to_waves(*waves) == pytest.approx(
        built.response.to_waves(*waves), abs=2e-3
    )
