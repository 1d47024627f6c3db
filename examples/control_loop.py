"""Steers a boat onto a new heading at 50 Hz, and films it."""

import ocean

STEP_S, STEPS, STEPS_A_PICTURE = 1 / 50, 300, 10
WANTED_HEADING = 40.0  # degrees

chase = {"mount": "boat", "stabilised": True, "position": [4, 5, 16], "heading": -12, "pitch": -12}
boat = {"model": "motorboat", "name": "boat", "speed": 5}
scene = ocean.load_scene("open_sea", {"objects": [boat], "camera": chase, "waves.0.speed": 5})

simulation = ocean.Simulation(scene, boats=["boat"])
with ocean.Renderer(scene, (480, 270), "medium") as renderer:
    for step in range(STEPS):
        if step % STEPS_A_PICTURE == 0:
            renderer.render(simulation.time, poses=simulation.poses).save(f"frames/{step:04d}.png")
        error = (WANTED_HEADING - simulation.poses["boat"].heading + 180) % 360 - 180
        simulation.step(STEP_S, {"boat": ocean.Controls(throttle=0.5, rudder=error / 10)})

pose = simulation.poses["boat"]
above = pose.position[1] - ocean.Sea(scene).height(*pose.position[::2], simulation.time)
print(f"heading {pose.heading:.1f}, afloat by {above:.2f} m")
