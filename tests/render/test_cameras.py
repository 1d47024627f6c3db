"""Lenses and mounts, against OpenCV and `Sea.pose`."""

import cv2
import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from tests.helpers import render

SIZE = (320, 200)
INTRINSICS = np.array([[345.0, 0, 171.3], [0, 320.0, 92.8], [0, 0, 1]])
BARREL, PINCUSHION = (-0.25, 0.04, 0.003, -0.002, 0.01), (0.3, 0, 0, 0, 0)
AT_SEA = {
    "waves": [{"model": "jonswap", "hs": 1.5, "tp": 5, "direction": 50}],
    "objects": [{"model": "motorboat", "name": "own", "speed": 4, "heading": 30}],
}


def calibrated(distortion, height=12.0):
    turn = cv2.Rodrigues(np.array([0.3, 0.2, -0.1]))[0] @ np.diag([1, -1, -1])
    matrix = np.column_stack([turn, -turn @ (3, height, 25)])
    return ocean.Camera.from_opencv(INTRINSICS, SIZE, matrix, distortion), matrix


@pytest.mark.parametrize("distortion", [None, (-0.25, 0, 0, 0), BARREL, PINCUSHION])
def test_opencv_takes_each_position_back_to_its_own_pixel(distortion):
    camera, matrix = calibrated(distortion)
    frame = render(AT_SEA, None, SIZE, camera=camera, passes=("position", "mask"))
    assert frame.intrinsics == pytest.approx(INTRINSICS)
    assert frame.world_to_camera[:3] == pytest.approx(matrix)
    rows, columns = np.nonzero(frame.mask)
    turn, lens = cv2.Rodrigues(matrix[:, :3])[0], np.array(distortion or [0.0] * 4, float)
    pixels = cv2.projectPoints(frame.position[rows, columns], turn, matrix[:, 3], INTRINSICS, lens)
    miss = np.abs(pixels[0][:, 0] - np.column_stack([columns, rows])).max()
    print(f"{distortion}: {miss:.1e} px")
    assert miss < 0.1


@pytest.mark.parametrize("distortion", [None, BARREL, PINCUSHION])
def test_through_any_lens_a_flat_sea_is_flat(distortion):
    frame = render({}, None, SIZE, camera=calibrated(distortion)[0], passes=("position", "depth"))
    in_pixels = frame.position[..., 1] / frame.depth * INTRINSICS[1, 1]
    assert np.nanpercentile(np.abs(in_pixels), 99) < 0.02


@pytest.mark.parametrize("scene", ["regatta", "rain"])
@pytest.mark.slow
def test_an_off_centre_picture_is_a_part_of_a_larger_one(scene):
    keys = dict(ocean.load_scene(scene).camera) | {"fov": 40}
    whole = render(scene, None, (400, 200), "medium", camera=ocean.Camera(**keys)).color
    shifted = ocean.Camera(**keys | {"principal_point": (0.2, 0.5)})
    part = render(scene, None, (250, 200), "medium", camera=shifted).color
    assert compare(part, whole[:, 150:]).mean < 0.03


@pytest.mark.parametrize("name", ["color", "hdr", "normal", "foam", "mask", "instance"])
@pytest.mark.slow
def test_every_pass_is_bent_as_opencv_would_bend_it(name):
    spots = [(x, z) for x in range(-12, 24, 6) for z in range(-6, 22, 7)]
    rafts = {"objects": [{"model": "liferaft", "position": each, "speed": 3} for each in spots]}
    rafts["waves"] = AT_SEA["waves"]

    def drawn(camera, size):
        frame = render(rafts, None, size, camera=camera, passes=name)
        return np.nan_to_num(getattr(frame, name)).astype(np.float32)

    camera, matrix = calibrated(BARREL, height=5)
    wide = INTRINSICS + np.array([[0, 0, 60], [0, 0, 40], [0, 0, 0]])
    pinhole = drawn(ocean.Camera.from_opencv(wide, (440, 280), matrix), (440, 280))
    places = cv2.initInverseRectificationMap(INTRINSICS, np.array(BARREL), None, wide, SIZE, 5)
    filtering = cv2.INTER_LINEAR if name in ("color", "hdr") else cv2.INTER_NEAREST
    wanted, unbent = cv2.remap(pinhole, *places, filtering), pinhole[40:240, 60:380]

    def miss(other):
        return np.abs(cv2.blur(drawn(camera, SIZE) - other, (5, 5))).mean()

    assert miss(wanted) < 0.6 * miss(unbent)


@pytest.mark.parametrize("stabilised", [False, True])
def test_a_mounted_camera_rides_its_object(stabilised):
    local = {"position": (0.5, 2, -1), "heading": 20, "pitch": -8, "roll": 3}
    scene = AT_SEA | {"camera": local | {"mount": "own", "stabilised": stabilised}}
    frame = render(scene, None, (8, 8), time=4.2, passes="depth")
    pose = ocean.Sea(scene).pose("own", 4.2)
    assert abs(pose.pitch) + abs(pose.roll) > 2
    carrier = ocean.Pose(pose.position, pose.heading) if stabilised else pose
    wanted = carrier.matrix @ ocean.Pose(**local).matrix @ np.diag([1, -1, -1, 1])
    assert np.linalg.inv(frame.world_to_camera) == pytest.approx(wanted, abs=1e-5)
    assert frame.camera.mount is None
    assert ocean.load_scene(scene, {"camera": frame.camera}).camera == frame.camera


def test_a_mount_follows_given_poses_keyframes_and_buoys():
    keyframes = [{"time": 0, "position": [0, 2, 0]}, {"time": 2, "position": [0, 4, 0]}]
    scene = AT_SEA | {"camera": {"mount": 0}, "keyframes": keyframes, "waves": []}
    with ocean.Renderer(scene | {"buoys": [{"position": [7, 8]}]}, (8, 8)) as renderer:
        poses = {"own": ocean.Pose((50, 0, 9), heading=90)}
        camera = renderer.render(1, passes="mask", poses=poses).camera
        assert (*camera.position, camera.heading) == pytest.approx((50, 3, 9, 90))
        camera = renderer.render(1, ocean.Camera((0, 7, 0), mount="buoy-0"), "mask").camera
        assert camera.position == pytest.approx((7, 7, 8))


@pytest.mark.parametrize("pitch", [-90, -89.999, 0, 90])
def test_a_camera_comes_back_from_its_own_matrices(pitch):
    camera = ocean.Camera((1, 2, 3), 200, pitch, -35, 55, pixel_aspect=1.1)
    frame = render({}, None, (16, 9), camera=camera, passes="mask")
    copy = ocean.Camera.from_opencv(
        frame.intrinsics, (16, 9), frame.world_to_camera, np.zeros((1, 5))
    )
    again = render({}, None, (16, 9), camera=copy, passes="mask")
    assert again.world_to_camera == pytest.approx(frame.world_to_camera, abs=1e-6)
    assert again.intrinsics == pytest.approx(frame.intrinsics)


def from_opencv(intrinsics=INTRINSICS, pose=None, distortion=None):
    return ocean.Camera.from_opencv(
        intrinsics, SIZE, np.eye(4) if pose is None else pose, distortion
    )


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: ocean.load_scene(AT_SEA, {"camera.mount": "onw"}), "mount.*did you mean 'own'"),
        (lambda: render({}, camera=ocean.Camera(mount="own")), "mount.*no object"),
        (lambda: render({"camera": {"distortion": [-0.9, 0, 0, 0, 0]}}), "distortion.*folds"),
        (lambda: render({"camera": {"distortion": [0, 0, 0.9, 0, 0]}}), "distortion.*folds"),
        (lambda: from_opencv(pose=np.diag([2, 2, 2, 1])), "no rotation"),
        (lambda: from_opencv(pose=np.diag([1, 1, -1, 1])), "no rotation.*mirrors"),
        (lambda: from_opencv(pose=ocean.Pose((1, 2, 3)).matrix.T), "transposed"),
        (lambda: from_opencv(pose=np.eye(3)), "4×4"),
        (lambda: from_opencv(INTRINSICS.T), "intrinsics"),
        (lambda: from_opencv(distortion=[0.1] * 12), "prism"),
        (lambda: from_opencv(distortion=[0.1] * 2), "distortion.*5 or 8 numbers"),
    ],
)
def test_a_mistake_gets_one_line(mistake, words):
    with pytest.raises(ocean.SceneError, match=words) as caught:
        mistake()
    assert "\n" not in str(caught.value)
