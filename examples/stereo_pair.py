"""A calibrated stereo pair from a boat under way, and the range that it gives to another."""

import json
from pathlib import Path

import numpy as np

import ocean

SIZE, BASELINE_M, TIME_S = (640, 360), 1.2, 3.0
INTRINSICS = np.array([[700, 0, 324.5], [0, 702, 176.0], [0, 0, 1]])
DISTORTION = [-0.12, 0.03, 0, 0, 0]

objects = [
    {"model": "motorboat", "name": "own", "speed": 5},
    {"model": "yacht", "name": "other", "position": [0, -75], "heading": 70, "speed": 3},
]
scene = ocean.load_scene("open_sea", {"objects": objects, "waves.0.speed": 5})


def camera_at(starboard_m):
    """OpenCV's axes are right, down and forward. The boat's are starboard, up and aft."""
    boat_to_camera = np.diag([1.0, -1, -1, 1])
    boat_to_camera[:3, 3] = -boat_to_camera[:3, :3] @ (starboard_m, 2.2, -1.0)
    calibrated = ocean.Camera.from_opencv(INTRINSICS, SIZE, boat_to_camera, DISTORTION)
    return ocean.Camera(**(dict(calibrated) | {"mount": "own"}))


# The second camera draws the moment that was simulated for the first.
with ocean.Renderer(scene, SIZE) as renderer:
    left, right = (
        renderer.render(TIME_S, camera_at(side * BASELINE_M / 2), ("color", "depth", "instance"))
        for side in (-1, 1)
    )
left.save("left.png")
right.save("right.png")
left.save("left.npz")

left_to_right = right.world_to_camera @ np.linalg.inv(left.world_to_camera)
calibration = {
    "K": left.intrinsics.tolist(),
    "D": left.distortion.tolist(),
    "R": left_to_right[:3, :3].tolist(),
    "T": left_to_right[:3, 3].tolist(),
}
Path("calibration.json").write_text(json.dumps(calibration, indent=2))

seen_left, seen_right = (frame.objects[-1] for frame in (left, right))
disparity = np.mean(seen_left.box[::2]) - np.mean(seen_right.box[::2])
by_disparity = INTRINSICS[0, 0] * BASELINE_M / disparity
print(f"{seen_left.name}: {by_disparity:.1f} m by disparity, {seen_left.distance:.1f} m in truth")
