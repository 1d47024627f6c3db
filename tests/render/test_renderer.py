import functools
import gc
import io
import threading

import numpy as np
import pytest
from PIL import Image

import ocean
from ocean.render.outputs.aovs import AOVS
from tests.helpers import FAR, UNIX_TIME, render

PASSES = ("color", "hdr", "depth", "position", "normal", "mask")
SMALL = (96, 54)


def test_the_passes_have_their_documented_shapes_types_and_sky():
    frame = render("sunset", size=(33, 21), passes=PASSES)
    assert {name: (getattr(frame, name).shape, getattr(frame, name).dtype) for name in PASSES} == {
        "color": ((21, 33, 3), np.uint8),
        "hdr": ((21, 33, 3), np.float32),
        "depth": ((21, 33), np.float32),
        "position": ((21, 33, 3), np.float64),
        "normal": ((21, 33, 3), np.float32),
        "mask": ((21, 33), np.uint8),
    }
    sky = frame.mask == 0
    assert sky[0].all()
    assert (frame.mask[-1] == 1).all()
    assert np.array_equal(np.isposinf(frame.depth), sky)
    assert np.array_equal(np.isnan(frame.position).all(axis=-1), sky)
    assert np.array_equal(np.isnan(frame.normal).all(axis=-1), sky)
    assert np.linalg.norm(frame.normal[~sky], axis=-1) == pytest.approx(1, abs=1e-5)


def test_a_pass_is_the_same_alone_as_with_others():
    together = render("sunset", size=SMALL, passes=PASSES)
    for name in PASSES:
        alone = render("sunset", size=SMALL, passes=[name])
        assert np.array_equal(getattr(alone, name), getattr(together, name), equal_nan=True)


def test_positions_project_onto_their_own_pixels():
    camera = ocean.Camera((FAR, 30, -FAR), heading=123, pitch=-60, roll=25, fov=60)
    frame = render({}, size=SMALL, camera=camera, passes=("position", "depth"))
    assert frame.position[..., 1] == pytest.approx(0, abs=0.02)
    seen = frame.position @ frame.world_to_camera[:3, :3].T + frame.world_to_camera[:3, 3]
    pixels = seen @ frame.intrinsics.T
    rows, columns = np.indices(frame.depth.shape)
    assert pixels[..., :2] / pixels[..., 2:] == pytest.approx(np.dstack([columns, rows]), abs=1e-3)
    assert seen[..., 2] == pytest.approx(frame.depth)


def test_camera_angles_follow_the_compass():
    east = ocean.Camera((5, 10, 7), heading=90, pitch=-45, fov=90)
    frame = render({}, size=(21, 21), camera=east, passes="position")
    assert frame.position[10, 10] == pytest.approx([15, 0, 7], abs=0.01)
    assert frame.position[10, 20, 2] > 7  # South is on the right.
    assert frame.intrinsics == pytest.approx(np.array([[10.5, 0, 10], [0, 10.5, 10], [0, 0, 1]]))
    water = render({}, camera=ocean.Camera(roll=20), passes="mask").mask.sum(axis=0)
    assert water[-1] > water[0]  # The right side dips toward the sea.


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_a_frame_is_a_function_whatever_was_drawn_before_or_beside_it(quality):
    expected = render("open_sea", None, SMALL, quality, time=5).color
    with (
        ocean.Renderer("open_sea", SMALL, quality) as renderer,
        ocean.Renderer(ocean.load_scene("storm", {"grid.wireframe": True}), (40, 70)) as other,
    ):
        assert not np.array_equal(renderer.render(UNIX_TIME).color, expected)
        renderer.render(5, ocean.Camera((90, 3000, 0), pitch=-60), PASSES)
        renderer.render(5, ocean.Camera((0, -2, 0)))
        other.render(passes=PASSES)
        assert np.array_equal(renderer.render(5).color, expected)


def test_exposure_changes_the_picture_and_not_the_radiance():
    usual, brighter = (
        render("sunset", {"sky.exposure": stops}, SMALL, passes=("color", "hdr"))
        for stops in (0, 1)
    )
    assert np.array_equal(usual.hdr, brighter.hdr)
    assert brighter.color.mean() > usual.color.mean() + 20


def test_a_frame_saves_and_shows_inline(tmp_path):
    frame = render("calm", size=SMALL)
    frame.save(tmp_path / "new folder/sea.PNG")
    for file in (tmp_path / "new folder/sea.PNG", io.BytesIO(frame._repr_png_())):
        with Image.open(file) as image:
            assert np.array_equal(image, frame.color)


def test_a_pass_that_was_not_rendered_says_how_to_get_it():
    frame = render("calm", size=SMALL)
    assert not hasattr(frame, "depth")
    with pytest.raises(ocean.SceneError, match=r"passes=\('color', 'depth'\)"):
        _ = frame.depth


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"size": (8193, 10)}, "8192"),
        ({"size": (0, 10)}, "size"),
        ({"size": (10.5, 10)}, "whole pixels"),
        ({"size": 10}, "size"),
        ({"quality": "hihg"}, "did you mean 'high'"),
        ({"time": float("nan")}, "time must be"),
        ({"time": 1e12}, "100,000,000,000"),
        ({"time": [1, 2]}, "one number"),
        ({"camera": (0, 1, 0)}, "ocean.Camera"),
        ({"passes": ("colour",)}, "did you mean 'color'"),
        ({"passes": ()}, "no passes"),
    ],
)
def test_bad_arguments(arguments, expected):
    with pytest.raises(ocean.SceneError, match=expected):
        render("calm", **arguments)


def test_a_closed_renderer_says_so():
    with ocean.Renderer("calm", SMALL) as renderer:
        renderer.close()
    with pytest.raises(ocean.OceanError, match="closed"):
        renderer.render()


def test_another_thread_gets_an_error():
    errors = []

    def draw():
        with pytest.raises(ocean.GraphicsError) as caught:
            renderer.render()
        errors.append(str(caught.value))

    with ocean.Renderer("calm", SMALL) as renderer:
        thread = threading.Thread(target=draw)
        thread.start()
        thread.join()
    assert "thread" in errors[0]


def test_renderers_free_their_gl_objects_even_if_never_closed(device, monkeypatch):
    made = []

    def record(make, *arguments, **keywords):
        made.append(make(*arguments, **keywords))
        return made[-1]

    for kind in ("texture", "texture_array", "buffer", "framebuffer", "depth_renderbuffer"):
        monkeypatch.setattr(device.ctx, kind, functools.partial(record, getattr(device.ctx, kind)))
    ocean.Renderer("storm", SMALL).render(passes=PASSES)
    gc.collect()
    render("calm", size=SMALL, passes=PASSES)
    assert len(made) > 20
    assert {type(each.mglo).__name__ for each in made} == {"InvalidObject"}


def test_a_notebook_shows_the_data_passes_as_pictures():
    frame = render("buoy", size=(320, 180), passes=("mask", "normal", "instance"))
    sheet = np.asarray(Image.open(io.BytesIO(frame._repr_png_()))).astype(int)
    mask, normal, instance = sheet[22:202, :320], sheet[22:202, 326:], sheet[224:, :320]
    for kind in (0, 1, 3):
        assert len(np.unique(mask[frame.mask == kind], axis=0)) == 1
    assert len(np.unique(mask.reshape(-1, 3), axis=0)) == 3
    seen = frame.mask > 0
    assert normal[seen] == pytest.approx(127.5 * (frame.normal[seen] + 1), abs=0.6)
    assert np.array_equal(instance.any(axis=-1), frame.instance > 0)


@pytest.mark.parametrize("pitch", [-90, 90])
def test_every_pass_shows_in_a_notebook_even_with_no_sky_or_no_sea(pitch):
    frame = render("calm", size=(1, 2), camera=ocean.Camera(pitch=pitch), passes=AOVS)
    assert Image.open(io.BytesIO(frame._repr_png_())).height > 100 * len(AOVS)
