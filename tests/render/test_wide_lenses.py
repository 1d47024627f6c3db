"""Rational and fisheye lenses, and the whole sphere."""

import json
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
import tomli_w
from PIL import Image
from pycocotools import mask as coco_masks

import ocean
from tests.helpers import THREE_METRE_SEA, pixel_errors, render

SIZE = (192, 108)
SPHERE = {"camera.projection": "equirectangular", "camera.pitch": 0}
RATIONAL = [0.9, 0.2, 0.001, -0.002, 0.01, 1.25, 0.4, 0.04]
FISHEYE = [-0.03, 0.01, -0.004, 0.0005]
POSE = {"position": (3, 9, -2), "heading": 40, "pitch": -25, "roll": 8}
ASTERN = {
    "camera": {"position": [0, 3, 0], "pitch": 0, "projection": "equirectangular"},
    "objects": [{"name": "own", "model": "motorboat", "position": [1, 12], "heading": 90}],
}


def in_camera_axes(frame):
    return frame.position @ frame.world_to_camera[:3, :3].T + frame.world_to_camera[:3, 3]


@pytest.mark.parametrize(
    ("lens", "project"),
    [
        ({"fov": 75, "distortion": RATIONAL}, cv2.projectPoints),
        ({"fov": 150, "distortion": FISHEYE, "projection": "fisheye"}, cv2.fisheye.projectPoints),
        ({"fov": 40, "distortion": FISHEYE, "projection": "fisheye"}, cv2.fisheye.projectPoints),
    ],
)
def test_opencv_takes_positions_back_to_their_pixels_and_they_are_on_the_sea(lens, project):
    camera = ocean.Camera(**POSE, **lens, principal_point=(0.48, 0.53), pixel_aspect=1.05)
    frame = render(THREE_METRE_SEA, size=SIZE, camera=camera, passes=("position", "depth", "mask"))
    rows, columns = np.nonzero(frame.mask)
    seen, zero = in_camera_axes(frame)[rows, columns], np.zeros(3)
    pixels = project(seen[None], zero, zero, frame.intrinsics, frame.distortion)[0].reshape(-1, 2)
    assert frame.distortion.tolist() == lens["distortion"]
    assert np.abs(pixels - np.column_stack([columns, rows])).max() < 0.01
    assert np.percentile(pixel_errors(frame, ocean.Sea(THREE_METRE_SEA).height, 5), 95) < 1.5

    again = ocean.Camera.from_opencv(
        frame.intrinsics, SIZE, frame.world_to_camera, frame.distortion, camera.projection
    )
    assert (again.fov, again.distortion) == (pytest.approx(camera.fov), camera.distortion)


def test_outside_a_fisheye_is_black_and_sky():
    camera = ocean.Camera(pitch=-90, fov=200, projection="fisheye")
    frame = render("sunset", {"sensor.noise": 0.05}, SIZE, camera=camera, passes=("color", "depth"))
    radii = np.hypot(*(np.indices(SIZE).T - frame.intrinsics[:2, 2]).T).T
    assert frame.intrinsics[1, 1] == pytest.approx(SIZE[1] / np.radians(200))
    assert not frame.color[radii > 54.1].any()
    assert np.isinf(frame.depth[radii > 54.1]).all()
    assert frame.color[(radii > 50) & (radii < 53.9)].any(axis=-1).all()


def test_a_sphere_has_every_direction_and_depths_along_the_rays():
    camera = ocean.Camera((0, 10, 0), heading=90, pitch=0, projection="equirectangular")
    frame = render({}, size=(120, 60), camera=camera, passes=("depth", "position"))
    dips, bearings = np.radians(3 * np.arange(30) + 1.5), 3 * np.arange(120) + 1.5 - 90
    assert frame.depth[30:] == pytest.approx(np.tile(10 / np.sin(dips), (120, 1)).T, rel=2e-3)
    assert np.isinf(frame.depth[:30]).all()
    x, _, z = frame.position[45].T
    assert np.degrees(np.arctan2(x, -z)) % 360 == pytest.approx(bearings % 360)
    assert frame.horizon == pytest.approx(29.5)


@pytest.mark.slow
@pytest.mark.parametrize(("scene", "heading"), [("sunset", 90), ("gale", 0)])
def test_a_sphere_is_the_same_wherever_its_seams_lie(scene, heading):
    """An eighth of a turn moves each seam to the middle of a face. `sunset` has the sun on one."""
    azimuth = ocean.load_scene(scene).sky.sun_azimuth + 180 * (heading > 0)
    first, second = (
        render(scene, SPHERE | {"camera.heading": (azimuth + turn) % 360}, (640, 320)).color
        for turn in (0, 45)
    )
    blocks = (first.astype(float) - np.roll(second, 80, axis=1)).reshape(10, 32, 160, 4, 3)
    errors = np.abs(blocks.mean(axis=(1, 3))).max(axis=-1)
    at_seams = errors[:, np.add.outer((0, 20, 40, 60, 80, 100, 120, 140), (-1, 0)).ravel()]
    assert at_seams.mean() < 1.5 * errors.mean() < 2
    steps = np.abs(np.diff(first.astype(float), axis=1, append=first[:, :1])).mean(axis=(0, 2))
    assert steps[-1] < 1.5 * max(steps[-2], steps[0])


def test_an_object_across_the_back_edge_has_a_box_at_each_side(ocean_command):
    Path("sea.toml").write_text(tomli_w.dumps(ASTERN))
    options = ("--size", "400x200", "--quality", "low", "--labels", "coco,yolo")
    assert ocean_command("render", "sea.toml", "-o", "a.png", *options).status == 0
    frame = render(ASTERN, size=(400, 200), quality="low", passes=("instance", "mask"))
    ahead = render(ASTERN, {"camera.heading": 180}, (400, 200), "low", passes="instance")
    (cut,), (whole,) = frame.objects, ahead.objects
    assert np.array_equal(frame.instance > 0, frame.mask == 3)
    assert (whole.wrapped_box, cut.visible_share) == (
        None,
        pytest.approx(whole.visible_share, abs=0.05),
    )
    assert (cut.box[2], cut.wrapped_box[0]) == (399.5, -0.5)
    assert (cut.box[0] - 200, cut.wrapped_box[2] + 200) == pytest.approx(whole.box[::2], abs=0.5)
    assert np.subtract(cut.full_box, whole.full_box) == pytest.approx((200, 0, 200, 0), abs=0.5)

    annotations = json.loads(Path("annotations.json").read_text())["annotations"]
    assert len(annotations) == len(Path("a.txt").read_text().splitlines()) == 2
    for each in annotations:
        drawn = coco_masks.toBbox(each["segmentation"])  # The box also holds an aerial, above it.
        assert drawn[::2] == pytest.approx(each["bbox"][::2], abs=2)


def test_a_sphere_carries_the_tags_that_players_look_for(ocean_command):
    options = ("calm", "--size", "32x16", "--quality", "low")
    sphere = (*options, "--set", "camera.projection=equirectangular")
    for name in ("a.jpg", "a.png"):
        ocean_command("render", *sphere, "-o", name)
        with Image.open(name) as image:
            assert b"<GPano:ProjectionType>equirectangular<" in image.info["xmp"]
    for name, arguments in (("a.mp4", sphere), ("flat.mp4", options)):
        ocean_command("render", *arguments, "-o", name, "--duration", 0.1)
        with av.open(name) as clip:
            frames = list(clip.decode(video=0))
        kinds = {each.name for each, _ in frames[0].side_data.items()}
        assert (len(frames), "SPHERICAL" in kinds) == (3, name == "a.mp4")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"projection": "fisheye", "fov": 180, "distortion": [-0.3, 0, 0, 0]}, "folds over.*120"),
        ({"fov": 120, "distortion": [0, 0, 0, 0, 0, 2, 0, 0]}, "folds over"),
        ({"projection": "fisheye", "distortion": [0, 0, 0, 0, 1]}, "k1 to k4"),
        ({"projection": "equirectangular", "distortion": [1, 0, 0, 0]}, "must be left out"),
        ({"distortion": [1, 2, 3]}, "4, 5 or 8 numbers"),
        ({"fov": 200}, "a fisheye may reach 360"),
        ({"projection": "fish"}, '"fisheye"'),
    ],
)
def test_an_impossible_lens_gets_one_line(keys, message):
    with pytest.raises(ocean.SceneError, match=message) as error:
        render({"camera": keys}, size=SIZE, passes="mask")
    assert "\n" not in str(error.value)
