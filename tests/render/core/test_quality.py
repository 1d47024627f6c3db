"""The qualities draw one world, more or less finely."""

import numpy as np
import pytest

import ocean
from ocean.geometry.view import View
from ocean.render.core.bindings.sea import DisplacementBounds
from ocean.render.core.quality import QUALITIES
from ocean.render.surface.grid_layout import CELLS_PER_BONE, lay_out_grid
from ocean.waves.sea_states import wave_field
from tests.helpers import render

SCENE = {
    "waves": [{"model": "wind", "speed": 16}],
    "sky": {"cloud_cover": 0.35, "sun_azimuth": 160},
    "camera": {"position": [0, 25, 0], "pitch": 0, "fov": 60},
}


@pytest.mark.slow
def test_all_four_show_the_same_clouds_and_foam_in_the_same_places():
    def clouds_and_foam(quality):
        frame = render(SCENE, None, (320, 180), quality, passes=("hdr", "foam"))
        halves = frame.hdr[:90, :, 0] / frame.hdr[:90, :, 2], frame.foam[90:]
        return [each.reshape(30, 3, 80, 4).mean(axis=(1, 3)).ravel() for each in halves]

    *others, best = map(clouds_and_foam, QUALITIES)
    likenesses = [
        [np.corrcoef(*pair)[0, 1] for pair in zip(each, best, strict=True)] for each in others
    ]
    print(np.round(likenesses, 2))
    assert np.min(likenesses) > 0.85


def test_ultra_has_cells_about_two_pixels_wide():
    scene = ocean.load_scene("gale")
    view = View(scene.camera, (1280, 720))
    layout = lay_out_grid(
        view, DisplacementBounds.of(wave_field(scene)), QUALITIES["ultra"].cell_pixels
    )
    bearings = np.unique(np.arctan2(layout.bones[..., 0], layout.bones[..., 1]).round(5))
    assert np.median(np.diff(bearings)) * view.focal_length / CELLS_PER_BONE < 2.5


def test_clouds_that_are_marched_in_bands_are_the_same(monkeypatch):
    whole = render(SCENE, None, (96, 54), "low", passes="hdr").hdr
    monkeypatch.setattr("ocean.render.sky.cloud_march._MOST_RAYS", 500)
    assert np.array_equal(render(SCENE, None, (96, 54), "low", passes="hdr").hdr, whole)
