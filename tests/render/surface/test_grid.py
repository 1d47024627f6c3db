import numpy as np
import pytest

import ocean
from ocean.geometry.view import View
from ocean.render.core.bindings.sea import DisplacementBounds
from ocean.render.surface.grid_layout import PATCH_BONES, lay_out_grid
from ocean.render.surface.grid_mesh import patch_vertices
from ocean.waves.sea_states import wave_field


def layout(**camera):
    view = View(ocean.Camera(**camera), (1280, 720))
    return lay_out_grid(
        view, DisplacementBounds.of(wave_field(ocean.load_scene("sunset"))), cell_pixels=12
    )


def test_rings_grow_exponentially_and_keep_cells_square():
    bones = layout().bones[..., :2]
    radii = np.linalg.norm(bones[:, :-1, 0], axis=-1)
    outward = np.linalg.norm(np.diff(bones[:, :, 0], axis=1), axis=-1)
    around = np.linalg.norm(bones[:, :-1, 1] - bones[:, :-1, 0], axis=-1)
    middle = (radii > 50) & (radii < 450)
    assert np.ptp(outward[middle] / radii[middle]) < 0.002
    assert outward[middle] / around[middle] == pytest.approx(1, abs=0.06)


def test_turning_picks_other_patches_of_the_same_lattice():
    ahead, turned = (
        {tuple(bone) for bone in layout(heading=heading).bones.reshape(-1, 4)}
        for heading in (0, 13)
    )
    assert 0.6 < len(ahead & turned) / len(ahead) < 1


def test_only_what_is_in_view_is_drawn():
    assert layout(pitch=60).triangles == 0
    assert (layout().bones[..., 1] < 0).all()


@pytest.mark.parametrize("height", [0, 2, 100, 20_000, 1e8])
@pytest.mark.parametrize("fov", [1, 40, 170])
def test_the_triangle_count_is_bounded(height, fov):
    for pitch in (0, -45, -90):
        assert 0 < layout(position=(0, height, 0), fov=fov, pitch=pitch).triangles < 3_000_000


def test_skin_weights_place_each_vertex_between_its_bones():
    indices, weights = np.split(patch_vertices(), 2, axis=1)
    assert (weights >= 0).all()
    assert weights.sum(axis=1) == pytest.approx(1)
    places = [np.vecdot(weights, part) for part in np.divmod(indices, PATCH_BONES)]
    assert np.array_equal(places, np.indices((17, 17)).reshape(2, -1) / 4)
