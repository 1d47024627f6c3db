"""Replay an AIS file from behind its fastest vessel, and plot the spectrum of its sea.

    python examples/replay_traffic.py ais.csv

It needs the `geo` extra, and matplotlib. It writes traffic-0.png to traffic-2.png, and
spectrum.png.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import ocean

START_S = 300  # By now, even the vessels at anchor have reported.

scene = ocean.load_scene(
    {
        "traffic": [{"file": sys.argv[1]}],
        "waves": [{"model": "wind", "speed": 6, "direction": 220, "fetch": 8000}],
        "time": START_S,
    }
)
sea = ocean.Sea(scene)
speeds = {name: np.linalg.norm(sea.pose(name, START_S).velocity) for name in sea.names}
fastest = max(speeds, key=lambda name: np.nan_to_num(speeds[name]))  # NaN: it is not there.
camera = ocean.Camera(mount=fastest, stabilised=True, position=(25, 18, 90), look_at=fastest)

with ocean.Renderer(scene, size=(960, 540), quality="medium") as renderer:
    for index in range(3):
        frame = renderer.render(START_S + 20 * index, camera, passes=("color", "instance"))
        frame.save(f"traffic-{index}.png")
        latitude, longitude = scene.to_lat_lon(*frame.camera.position[::2])
        seen = [each.vessel_name or each.name for each in frame.objects]
        print(f"From {latitude:.4f}, {longitude:.4f}: {len(seen)} vessels, such as {seen[0]}")

spectrum = sea.spectrum(START_S)
axes = plt.figure().add_subplot(projection="polar", theta_direction=-1, theta_offset=np.pi / 2)
axes.pcolormesh(np.radians(spectrum.direction), spectrum.frequency, spectrum.density)
axes.set(rlim=(0, 3 / spectrum.tp), title=f"Hs {spectrum.hs:.2f} m, Tp {spectrum.tp:.1f} s")
plt.savefig("spectrum.png")
