"""`Sea.pose`, against a boundary-element solver's table and closed forms."""

import pickle

import numpy as np
import pytest

import ocean
from ocean.geometry.view import camera_axes
from tests.bodies.hulls import barge, wigley
from tests.helpers import FAR, GRAVITY, UNIX_TIME

# From Capytaine 3.0, for head seas at rest: heave per amplitude and pitch per slope, by λ / L.
TABLE = {
    (barge, 20, 0.15): {
        1: (0.153, 0.479),
        1.5: (0.514, 0.735),
        2: (0.736, 0.806),
        3: (0.884, 0.888),
        5: (0.955, 0.947),
    },
    (wigley, 30, 0.08): {
        1: (0.304, 0.547),
        1.5: (0.629, 0.799),
        2: (0.782, 0.891),
        3: (0.901, 0.957),
        5: (0.964, 0.99),
    },
}
AMPLITUDE = 0.05


def in_a_wave(item, wavelength, direction=0):
    wave = {"model": "gerstner", "amplitude": AMPLITUDE, "wavelength": wavelength}
    return ocean.Sea({"waves": [wave | {"direction": direction}], "objects": [item]})


def swing(values):
    return np.ptp(values) / 2


@pytest.mark.parametrize(("hull", "length", "tolerance"), list(TABLE))
def test_heave_and_pitch_are_the_tables(hull, length, tolerance, tmp_path):
    misses, item = [], hull(tmp_path)
    for lengths, expected in TABLE[hull, length, tolerance].items():
        pose = in_a_wave(item, lengths * length).pose(0, np.arange(0, 12, 0.1))
        slope = AMPLITUDE * 2 * np.pi / (lengths * length)
        found = swing(pose.position[:, 1]) / AMPLITUDE, np.radians(swing(pose.pitch)) / slope
        misses.append(np.subtract(found, expected))
    print(f"{hull.__name__}: {np.round(misses, 3).T.tolist()}")
    assert np.abs(misses).max() < tolerance


def test_roll_peaks_at_the_period_that_the_metacentric_height_gives(tmp_path):
    item = barge(tmp_path) | {"center_of_gravity": 0.5, "roll_gyradius": 2.4}
    height = 6**2 / (12 * 1.5) - 0.75 - 0.5
    periods = 2 * np.pi * 2.4 / np.sqrt(GRAVITY * height) * np.linspace(0.7, 1.3, 25)
    seas = (in_a_wave(item, GRAVITY * period**2 / (2 * np.pi), 90) for period in periods)
    rolls = [swing(sea.pose(0, np.arange(0, 8, 0.1)).roll) for sea in seas]
    assert np.argmax(rolls) == pytest.approx(12, abs=1)


@pytest.mark.parametrize(("direction", "key", "sign"), [(0, "pitch", 1), (90, "roll", -1)])
def test_in_a_long_wave_it_lies_along_the_surface(direction, key, sign, tmp_path):
    sea, times = in_a_wave(barge(tmp_path), 900, direction), np.arange(0, 24.0)
    x, z = np.sin(np.radians(direction)), -np.cos(np.radians(direction))
    slopes = (sea.height(x, z, times) - sea.height(-x, -z, times)) / 2
    pose = sea.pose(0, times)
    assert sign * np.radians(getattr(pose, key)) == pytest.approx(slopes, abs=0.08 * slopes.max())
    assert pose.position[:, 1] == pytest.approx(sea.height(0, 0, times), abs=0.002)


def test_under_way_it_moves_at_the_encounter_frequency(tmp_path):
    k, times = 2 * np.pi / 90, np.arange(0, 200, 0.25)
    heave = in_a_wave(wigley(tmp_path) | {"speed": 4}, 90).pose(0, times).position[:, 1]
    found = 2 * np.pi * np.fft.rfftfreq(len(times), 0.25)[np.abs(np.fft.rfft(heave)).argmax()]
    assert found == pytest.approx(np.sqrt(GRAVITY * k) + 4 * k, abs=0.02)


@pytest.mark.parametrize(("place", "start"), [(0, 0), (FAR, UNIX_TIME)])
def test_a_raft_stays_on_the_surface_of_a_swell(place, start):
    swell = {"model": "jonswap", "hs": 2, "tp": 11}
    sea = ocean.Sea({"waves": [swell], "objects": [{"model": "liferaft", "position": [place, 0]}]})
    times = start + np.arange(0, 40, 2.3)
    x, y, z = sea.pose(0, times).position.T
    print(f"raft: {np.abs(y - sea.height(x, z, times)).max():.3f} m")
    assert np.abs(y - sea.height(x, z, times)).max() < 0.05 < min(x.std() + z.std(), y.std()) / 4


def test_a_ship_ignores_a_chop_that_throws_a_boat_about():
    objects = [{"model": "ship"}, {"model": "motorboat"}]
    sea = ocean.Sea({"waves": [{"model": "jonswap", "hs": 0.8, "tp": 3.5}], "objects": objects})
    ship, boat = (sea.pose(index, np.arange(0, 30, 0.3)).pitch.std() for index in (0, 1))
    assert ship < 0.02 < 2 < boat


def circling(model, speed, radius):
    angles = np.linspace(0, 6, 40)
    places = radius * np.column_stack([-np.cos(angles), -np.sin(angles)])
    track = [
        {"time": a * radius / speed, "position": p} for a, p in zip(angles, places, strict=True)
    ]
    return ocean.Sea({"objects": [{"model": model, "track": track}]}).pose(0, 2 * radius / speed)


def test_a_planing_boat_lifts_its_bow_and_banks_into_a_turn_and_a_ship_leans_out():
    boat, ship = circling("motorboat", 12, 60), circling("ship", 9, 500)
    assert (boat.pitch > 2, boat.position[1] > 0, boat.roll > 3, ship.roll < -0.5) == (True,) * 4
    assert boat.heading == pytest.approx(np.degrees(2), abs=0.5)
    assert np.linalg.norm(boat.velocity) == pytest.approx(12, rel=0.01)
    assert boat.angular_velocity == pytest.approx([0, -12 / 60, 0], abs=0.01)
    assert np.linalg.norm(boat.acceleration) == pytest.approx(12**2 / 60, rel=0.1)


def test_it_lies_at_rest_before_and_after_a_track_from_a_file(tmp_path):
    (tmp_path / "v.csv").write_text(
        "RecordedTrajectory\nTime (s);x;z;note\n0;0;0;a\n10;20,5;0;\n20;41;0;"
    )
    sea = ocean.Sea({"objects": [{"model": "ship", "name": "a", "track": tmp_path / "v.csv"}]})
    pose = sea.pose("a", [-50, 10, 99])
    assert pose.position[:, 0] == pytest.approx([0, 20.5, 41])
    assert (pose.heading, pose.velocity[:, 0]) == (pytest.approx(90), pytest.approx([0, 2.05, 0]))


def test_a_poses_angles_are_a_cameras():
    pose = ocean.Pose((1, 2, 3), heading=70, pitch=20, roll=-35)
    right, down, forward = camera_axes(ocean.Camera((0, 0, 0), 70, 20, -35))
    assert pytest.approx(np.array([right, -down, -forward, (1, 2, 3)])) == pose.matrix[:3].T
    assert pickle.loads(pickle.dumps(pose)) == pose


def test_mistakes_are_named():
    sea = ocean.Sea({"objects": [{"model": "ship", "name": "cargo", "speed": 9}]})
    with pytest.raises(ocean.SceneError, match="`start`"):
        sea.pose(0, UNIX_TIME)
    with pytest.raises(ocean.SceneError, match="did you mean 'cargo'"):
        sea.pose("carg", 0)


@pytest.mark.parametrize("depth", [None, 12])
def test_pressure_and_flow_are_linear_theorys(depth):
    k, bed, (x, y, t) = 2 * np.pi / 60, depth or 300, np.meshgrid([0, 7, 31], [-1, -9], [0, 2.5])
    wave = {"model": "gerstner", "amplitude": 0.02, "wavelength": 60, "direction": 270}
    sea = ocean.Sea({"waves": [wave | {"steepness": 0}], "water": {"depth": depth}})
    omega = np.sqrt(GRAVITY * k * np.tanh(k * bed))
    phase, level, upward = k * x - omega * t, np.cosh(k * (y + bed)), np.sinh(k * (y + bed))
    head = 0.02 * np.cos(phase) * level / np.cosh(k * bed)
    assert sea.pressure(x, y, 0, t) / (1025 * GRAVITY) + y == pytest.approx(head, abs=1e-4)
    flow = np.stack([level * np.cos(phase), upward * np.sin(phase), 0 * x], -1) / np.sinh(k * bed)
    assert sea.flow(x, y, 0, t) == pytest.approx(0.02 * omega * flow, abs=1e-4)


def test_pressure_falls_to_nothing_at_a_rough_surface():
    sea, x = ocean.Sea("storm"), np.arange(0, 300, 11.0)
    surface = sea.height(x, 0, 3)
    assert sea.pressure(x, surface - 0.001, 0, 3) == pytest.approx(10, abs=10)
    assert not sea.pressure(x, surface + 0.001, 0, 3).any()
    assert not sea.flow(x, surface + 0.001, 0, 3).any()


def test_on_a_track_a_pose_is_that_of_the_course_it_follows_and_is_smooth():
    waves = [{"model": "jonswap", "hs": 1, "tp": 5}]
    north = [{"time": t, "position": [0, -4 * t]} for t in (-50, 50)]
    turning = [{"time": t, "position": [30 * np.cos(t / 6), 30 * np.sin(t / 6)]} for t in range(40)]
    courses = ({"speed": 4}, {"track": north}, {"track": turning})
    sea = ocean.Sea({"waves": waves, "objects": [{"model": "motorboat"} | c for c in courses]})
    straight, tracked, turned = (sea.pose(index, np.arange(9, 14, 0.02)) for index in range(3))
    assert tracked.matrix == pytest.approx(straight.matrix, abs=1e-4)
    miss = np.diff(turned.position, 2, axis=0) / 0.02**2 - turned.acceleration[1:-1]
    assert np.linalg.norm(miss) < 0.02 * np.linalg.norm(turned.acceleration)


@pytest.mark.parametrize(
    ("scene", "depth"), [("storm", None), ("regatta", None), ("open_sea", 9), ("calm", 40)]
)
def test_many_points_at_one_time_get_what_each_would_alone(scene, depth):
    """Many go by FFTs of fitted profiles, and a few by the plain sum over the modes."""
    train = {"model": "gerstner", "amplitude": 0.1, "wavelength": 30}
    waves = [*ocean.load_scene(scene).model_dump()["waves"], train]
    sea = ocean.Sea({"waves": waves, "water": {"depth": depth}})
    x, z = np.random.default_rng(0).uniform(-500, 500, (2, 120))
    y = sea.height(x, z, 7) - np.geomspace(1e-3, depth or 200, 120)
    together = np.column_stack([sea.pressure(x, y, z, 7) / (1025 * GRAVITY), sea.flow(x, y, z, 7)])
    apart = [
        np.column_stack([sea.pressure(*some, 7) / (1025 * GRAVITY), sea.flow(*some, 7)])
        for some in np.split(np.array([x, y, z]), 6, axis=1)
    ]
    errors = np.sqrt(np.mean((together - np.concatenate(apart)) ** 2, axis=0))
    scales = sea.height(x, z, 7).std(), *[np.linalg.norm(together[:40, 1:].std(axis=0))] * 3
    print(errors / scales)
    assert (errors / scales < 0.005).all()
