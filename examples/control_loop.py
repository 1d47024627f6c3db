"""Steers a boat onto a new heading at 50 Hz, by physics of its own, while the wind rises."""

import numpy as np

import ocean

STEP_S, STEPS, STEPS_A_PICTURE, STEPS_A_GUST = 1 / 50, 300, 10, 50
SPEED, WANTED_HEADING = 4.0, 40.0  # m/s, degrees
TURN_GAIN, TURN_LAG_S, MOST_RUDDER = 0.6, 0.8, 30.0  # Nomoto's model of steering
# The hull is six flat panels, placed to starboard, up and aft of its origin.
PANELS = np.array([(x, -0.25, z) for x in (-0.7, 0.7) for z in (-2.0, 0, 2.0)])
PANEL_M2, DRAG = 2.0, 2500.0  # m², N per m/s
MASS = 1025 * PANEL_M2 * -PANELS[:, 1].sum()
# How far each panel rises for a unit of heave, of pitch and of roll.
LEVERS = np.array([np.ones(6), -PANELS[:, 2], -PANELS[:, 0]])
INERTIAS = 1.5 * MASS * np.array([1, 1.75**2, 0.85**2])  # With the water that moves along.

overrides = {"objects": [{"model": "motorboat", "name": "boat"}], "waves.0.speed": 5}
chase = {"mount": "boat", "stabilised": True, "position": [4, 5, 16], "heading": -12, "pitch": -12}
scene = ocean.load_scene("open_sea", overrides | {"camera": chase, "water.tile_size": 600})

place, heading, turn_rate = np.zeros(2), 0.0, 0.0
motion, rates = np.zeros(3), np.zeros(3)  # Heave in metres, and pitch and roll in radians.
with ocean.Renderer(scene, (480, 270), "medium") as renderer:
    for step in range(STEPS):
        time = step * STEP_S
        if step % STEPS_A_GUST == 0:
            renderer.update({"waves.0.speed": 5 + 0.25 * time})
            sea = ocean.Sea(renderer.scene)
        pose = ocean.Pose((place[0], motion[0], place[1]), heading, *np.degrees(motion[1:]))
        if step % STEPS_A_PICTURE == 0:
            renderer.render(time, poses={"boat": pose}).save(f"frames/{step:04d}.png")

        x, y, z = (PANELS @ pose.matrix[:3, :3].T + pose.position).T
        pressures, rising = sea.pressure(x, y, z, time), sea.flow(x, y, z, time)[:, 1]
        lifts = PANEL_M2 * pressures + DRAG * (rising - rates @ LEVERS) * (pressures > 0)
        rates += STEP_S * (LEVERS @ lifts - (9.81 * MASS, 0, 0)) / INERTIAS
        motion += STEP_S * rates

        rudder = np.clip(2 * (WANTED_HEADING - heading) - turn_rate, -MOST_RUDDER, MOST_RUDDER)
        turn_rate += STEP_S * (TURN_GAIN * rudder - turn_rate) / TURN_LAG_S
        heading += STEP_S * turn_rate
        bearing = np.radians(heading)
        place += STEP_S * SPEED * np.array([np.sin(bearing), -np.cos(bearing)])

above_m = motion[0] - sea.height(*place, time)
print(f"heading {heading:.1f}, wind {renderer.scene.waves[0].speed} m/s, afloat by {above_m:.2f} m")
