"""Whatever a renderer has done, and whatever others do, it gives the bytes that a new one would."""

import numpy as np
import pytest

import ocean

SIZE = (64, 36)
BOATS = [
    {"model": "rib", "name": "rib", "position": [-4, -22], "speed": 9, "heading": 80, "start": 2},
    {"model": "yacht", "position": [9, -45]},
]
SCENE = ocean.load_scene("open_sea", {"objects": BOATS, "water.tile_size": 600})
PASSES = ("color", "hdr", "depth", "position", "normal", "foam", "mask", "instance", "optical_flow")
CAMERAS = [
    None,
    ocean.Camera((20, 25, 0), heading=-30, pitch=-30),
    ocean.Camera((0, -3, -12), pitch=15),
    ocean.Camera((0, 3, 9), mount="rib"),
    ocean.Camera((0, 4, 0), focus=20, f_stop=1, fov=10),
    ocean.Camera((0, 6, 0), projection="fisheye", fov=120),
]
UPDATES = {
    "waves.0.speed": (6, 9),
    "sky.sun_elevation": (8, 40),
    "sky.cloud_cover": (0.2, 0.8),
    "objects.1.heading": (0, 120),
    "objects.1.variant": (0, 1),
    "current.speed": (0, 1),
    "sensor.noise": (0, 0.02),
    "seed": (1, 2),
}
LIDAR = ocean.Lidar(position=(0, 3, 0), columns=32)


def pick(chance, options):
    return options[chance.integers(len(options))]


def any_request(chance):
    """Return what asks a renderer for something, and gives its arrays."""
    time, camera = pick(chance, (2, 2, 2 + 1 / 30, 2 + 2 / 30, 40)), pick(chance, CAMERAS)
    passes = [str(each) for each in chance.choice(PASSES, chance.integers(1, 4), replace=False)]

    def frame(renderer):
        drawn = renderer.render(time, camera, passes)
        return [getattr(drawn, name) for name in passes]

    def scan(renderer):
        return [renderer.scan(LIDAR, time).range]

    return pick(chance, (frame, frame, frame, scan, lambda each: [each.height(-9, -21, time)]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_passes_sensors_updates_and_renderers_gives_the_same_bytes(device, seed):
    chance = np.random.default_rng(seed)
    with ocean.Renderer(SCENE, SIZE, "low") as first, ocean.Renderer(SCENE, SIZE, "low") as second:
        for step in range(20):
            renderer, request = pick(chance, (first, first, second)), any_request(chance)
            if chance.random() < 0.3:
                key = pick(chance, list(UPDATES))
                renderer.update({key: pick(chance, UPDATES[key])})
            given = request(renderer)
            with ocean.Renderer(renderer.scene, SIZE, "low") as new:
                for own, wanted in zip(given, request(new), strict=True):
                    assert own.tobytes() == wanted.tobytes(), f"step {step}"
