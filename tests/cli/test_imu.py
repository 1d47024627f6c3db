from pathlib import Path

import numpy as np
import pytest
import tomli_w
from scipy.spatial.transform import Rotation

import ocean
from ocean.geometry.view import View
from ocean.world.rig import Rig
from ocean.world.world import World

SEA = {"waves": [{"model": "jonswap", "hs": 2, "tp": 6, "direction": 40}]}
TRACK = [{"time": 10 * i - 5, "position": [40 * i, 9 * (i % 2)]} for i in range(5)]


@pytest.fixture
def readings(ocean_command):
    def read(scene, *options):
        Path("sea.toml").write_text(tomli_w.dumps(scene))
        small = ("-o", "a.npz", "--passes", "mask", "--size", "8x8", "--imu", "imu.csv")
        assert ocean_command("render", "sea.toml", *small, *options).status == 0
        assert Path("imu.csv").read_text().startswith("time,ax,ay,az,wx,wy,wz\n")
        return np.loadtxt("imu.csv", delimiter=",", skiprows=1, ndmin=2)

    return read


def test_a_level_camera_at_rest_feels_gravity_alone(readings):
    rows = readings(
        {"time": 3, "camera": {"pitch": 0, "heading": 70}}, "--duration", 1, "--imu-rate", 50
    )
    assert rows[:, 0] == pytest.approx(np.linspace(3, 4, 51))
    assert rows[:, 1:] == pytest.approx(np.tile((0, -9.81, 0, 0, 0, 0), (51, 1)), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("course", [{"speed": 5}, {"track": TRACK}], ids=["straight", "track"])
def test_integrating_it_for_20_s_on_a_boat_gives_the_camera_s_pose(course, readings):
    camera = {"mount": "0", "position": [0.5, 2, -1], "heading": 20}
    source = SEA | {"camera": camera, "objects": [{"model": "motorboat"} | course]}
    rows, scene = readings(source, "--duration", 20), ocean.load_scene(source)
    world, step = World(scene), 1 / 200
    start, end, before, after = (
        View(Rig.of(scene).at(world.advance(time)), (1, 1)) for time in (0, 20, -step, step)
    )

    # The trapezium rule, as a strapdown integrator has it.
    turns = [Rotation.from_matrix(start.axes.T)]
    for turn in Rotation.from_rotvec((rows[:-1, 4:] + rows[1:, 4:]) * step / 2):
        turns.append(turns[-1] * turn)
    accelerations = Rotation.concatenate(turns).apply(rows[:, 1:4]) - (0, 9.81, 0)
    first = np.subtract(after.camera.position, before.camera.position) / (2 * step)
    velocities = np.cumsum([first, *(accelerations[:-1] + accelerations[1:]) * step / 2], axis=0)
    position = start.camera.position + np.trapezoid(velocities, dx=step, axis=0)

    metres = np.linalg.norm(position - end.camera.position)
    degrees = np.degrees((turns[-1] * Rotation.from_matrix(end.axes)).magnitude())
    print(f"{metres:.4f} m, {degrees:.4f}°")
    assert (metres < 0.05, degrees < 0.05) == (True, True), (metres, degrees)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--imu", "a.txt"), "must end in .csv"),
        (("--imu-rate", 100), "needs --imu"),
        (("--imu", "a.csv", "--poses", "./a.csv"), "a file of their own"),
    ],
)
def test_mistakes_are_named(options, message, ocean_command):
    result = ocean_command("render", "-o", "a.png", *options)
    assert (result.status, message in result.err) == (2, True)


def test_a_camera_on_a_steady_course_feels_no_noise_on_a_unix_clock(readings):
    ship = {"model": "ship", "floats": False, "speed": 20, "start": 1.8e9}
    scene = {"time": 1.8e9, "waves": [], "objects": [ship], "camera": {"mount": "0", "pitch": 0}}
    assert readings(scene, "--duration", 0.2)[:, [1, 3]] == pytest.approx(0, abs=1e-4)
