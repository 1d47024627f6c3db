"""The viewer, run by a script: a boat circles, the camera follows, and the wind gets up.

python examples/scripted_viewer.py [SECONDS]
"""

import math
import sys

import ocean

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 60
RADIUS_M, SPEED = 40, 7  # m/s

scene = {
    "base": "open_sea",
    "time": 0,
    "water": {"tile_size": 700},  # Large enough for the strongest wind, so that no wave jumps.
    "objects": [{"name": "own", "model": "motorboat"}],
    "overlays": {"motes": {}},
}
laps = []


def on_frame(viewer):
    angle = SPEED * viewer.time / RADIUS_M
    x, z = RADIUS_M * math.sin(angle), -RADIUS_M * math.cos(angle)
    y = ocean.Sea(viewer.scene).height(x, z, viewer.time)
    viewer.poses["own"] = ocean.Pose((x, y, z), heading=90 + math.degrees(angle), pitch=2, roll=6)
    viewer.camera = ocean.Camera((1.6 * x, 7, 1.6 * z), 180 + math.degrees(angle), pitch=-12)

    wind = 6 + round(6 * min(viewer.time / SECONDS, 1))
    if wind != viewer.scene.waves[0].speed:
        viewer.update({"waves.0.speed": wind})

    if angle >= math.tau * len(laps):  # Each lap starts with a splash, and adds a mote.
        laps.append({"id": len(laps), "scale": 3})
        viewer.overlays.motes.source = lambda: laps
        viewer.splash(1.2 * x, 1.2 * z)

    if viewer.time >= SECONDS:
        print(f"The wind rose to {viewer.scene.waves[0].speed:.1f} m/s")
        viewer.close()


ocean.view(scene, size=(960, 540), on_frame=on_frame)
