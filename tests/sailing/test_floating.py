"""Stepped hulls in waves."""

import numpy as np
import pytest

import ocean
from tests.bodies.hulls import wigley
from tests.sailing.voyages import launch, sail, wind_sea

# By Capytaine: the wavelength in hull lengths, heave per amplitude, and pitch per slope.
WIGLEY = [(0.75, 0.103, 0.276), (1, 0.304, 0.547), (1.5, 0.629, 0.799), (2, 0.782, 0.891)]
WIGLEY += [(3, 0.901, 0.957), (5, 0.964, 0.990)]
SWELL = {"waves": [{"model": "gerstner", "amplitude": 1, "wavelength": 40}]}


@pytest.mark.parametrize(("lengths", "heave", "pitch"), WIGLEY)
def test_a_wigley_hull_heaves_and_pitches_as_published(tmp_path, lengths, heave, pitch):
    wave = {"model": "gerstner", "amplitude": 0.05, "wavelength": 30 * lengths, "steepness": 1}
    simulation = launch(wigley(tmp_path), waves=[wave], wind={"speed": 0})
    simulation.step(20)
    voyage, slope = sail(simulation, 12), 0.05 * 2 * np.pi / (30 * lengths)
    assert np.ptp(voyage.position[:, 1]) / 2 / 0.05 == pytest.approx(heave, abs=0.1)
    assert np.radians(np.ptp(voyage.pitch)) / 2 / slope == pytest.approx(pitch, abs=0.1)


def test_at_rest_it_floats_at_its_draft(tmp_path):
    """The benchmark leaves one for an hour."""
    simulation = launch(wigley(tmp_path))
    simulation.step(0.5, {"own": ocean.Controls(force=(0, -3e4, 0))})
    assert simulation.poses["own"].position[1] < -0.015
    simulation.step(60, {"own": ocean.Controls()})
    assert simulation.poses["own"].position == pytest.approx((0, 0, 0), abs=0.01)


def test_a_load_sinks_it_as_archimedes_says(tmp_path):
    simulation, waterplane = launch(wigley(tmp_path)), 2 / 3 * 30 * 3
    simulation.step(30, {"own": ocean.Controls(force=(0, -5e4, 0))})
    sunk = 5e4 / (1025 * 9.81 * waterplane)
    assert simulation.poses["own"].position[1] == pytest.approx(-sunk, rel=0.05)


def test_a_raft_sits_on_the_sea_of_a_storm():
    simulation = launch({"model": "liferaft"}, **wind_sea(22))
    voyage = sail(simulation, 15, step=0.5)
    water = ocean.Sea(simulation.scene).height(*voyage.position.T[::2], voyage.time)
    assert np.ptp(water) > 3
    assert np.abs(voyage.position[:, 1] - water).max() < 0.25


def test_in_a_head_sea_a_motorboat_leaps_and_yaws_and_never_outfalls_gravity():
    voyage = sail(launch({"model": "motorboat", "speed": 14}, **wind_sea(10)), 25, step=1 / 30)
    falls = np.diff(voyage.position[:, 1], 2) * 30**2
    assert -9.81 <= min(falls.min(), voyage.acceleration[:, 1].min()) < -9
    assert falls.max() > 15  # It slams.
    assert np.ptp(voyage.heading) > 3


@pytest.mark.slow
def test_nothing_becomes_nan_in_a_14_m_sea():
    models = ("motorboat", "rib", "yacht", "liferaft", "swimmer", "tug", "tanker")
    boats = [{"model": model, "position": [150 * at, 0]} for at, model in enumerate(models)]
    scene = {"waves": [{"model": "jonswap", "hs": 14, "tp": 13}], "objects": boats}
    simulation = ocean.Simulation(scene, range(len(boats)))
    for second in range(40):
        simulation.step(1, dict.fromkeys(range(len(boats)), ocean.Controls(1, np.sin(second / 5))))
        for pose in simulation.poses.values():
            assert np.isfinite([*pose.matrix.ravel(), *pose.acceleration]).all()
            assert abs(pose.position[1]) < 25


def test_a_boat_that_is_rolled_over_stays_capsized():
    simulation = launch({"model": "motorboat"})
    while abs(simulation.poses["own"].roll) < 130 and simulation.time < 10:
        simulation.step(0.1, {"own": ocean.Controls(torque=(0, 0, -1.5e4))})
    assert np.abs(sail(simulation, 15, ocean.Controls()).roll[-20:]).min() > 150


def test_a_wake_rocks_a_boat_that_it_passes():
    def rocking(**keys):
        tug = {"model": "tug", "position": [25, 60], "speed": 6} | keys
        return np.ptp(sail(launch({"model": "rib"}, tug), 30).position[:, 1])

    assert rocking() > 0.1
    assert rocking(wake=0) < 0.001


@pytest.mark.parametrize(
    "waves", [wind_sea(10), wind_sea(24), SWELL], ids=["breeze", "storm", "swell"]
)
def test_a_boat_on_a_set_course_never_outfalls_gravity(waves, monkeypatch):
    def hardest_fall():
        sea = ocean.Sea(waves | {"objects": [{"model": "motorboat", "speed": 22, "heading": 20}]})
        return -sea.pose(0, np.arange(0, 20, 0.037)).acceleration[:, 1].min()

    assert 8 < hardest_fall() <= 9.81
    monkeypatch.setattr("ocean.bodies.free_fall.FreeFall.cut_at", lambda *_: 0.0)
    assert hardest_fall() > 11
