"""How many times faster than real time a `Simulation` runs: python -m tests.benchmarks.sailing"""

import time

import ocean

FLEET = ("motorboat", "yacht", "tug", "fishing_boat", "rib")
SECONDS = 30


def regatta(count, wind):
    """Boats in a row, near enough to meet one another's wakes."""
    boats = [
        {"model": FLEET[i % 5], "position": [40 * i, -30 * (i % 3)], "speed": 3}
        for i in range(count)
    ]
    return {"waves": [{"model": "wind", "speed": wind}], "objects": boats}


def pace(stepped, count, wind):
    """A control loop at 50 Hz, which gives controls and reads the poses at every step."""
    simulation = ocean.Simulation(regatta(count, wind), range(stepped))
    simulation.step(1)
    start = time.process_time()
    for _ in range(50 * SECONDS):
        orders = {name: ocean.Controls(0.6, 0.05) for name in simulation.poses}
        simulation.step(0.02, orders)
    return SECONDS / (time.process_time() - start)


if __name__ == "__main__":
    for wind in (8, 14):
        for stepped, count in ((1, 6), (10, 10), (100, 100)):
            speed = pace(stepped, count, wind)
            print(f"wind {wind} m/s, {stepped} stepped of {count}: {speed:.1f} times real time")
    resting = ocean.Simulation({"objects": [{"model": "yacht"}]}, [0])
    resting.step(3600)
    print(f"after an hour at rest: {resting.poses['0']}")
