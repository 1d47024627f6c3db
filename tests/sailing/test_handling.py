"""Engines, rudders, wind and current; and what boats run into."""

import numpy as np
import pytest

import ocean
from ocean.world.seabed import Seabed
from tests.bodies.hulls import barge
from tests.helpers import render
from tests.sailing.voyages import launch, sail

HARD_TO_STARBOARD = ocean.Controls(throttle=1, rudder=1)


@pytest.mark.slow
def test_a_tanker_turns_within_the_imo_standard():
    voyage = sail(
        launch({"model": "tanker", "length": 180, "speed": 7.7}), 330, HARD_TO_STARBOARD, 1
    )
    assert 2 < np.interp(180, voyage.heading, voyage.position[:, 0]) / 180 < 5
    assert np.interp(90, voyage.heading, -voyage.position[:, 2]) / 180 < 4.5
    assert voyage.speed[-1] < 2 / 3 * 7.7
    assert voyage.roll[60:].max() < -0.2


def test_a_motorboat_heels_into_a_turn():
    voyage = sail(launch({"model": "motorboat", "speed": 14}), 6, HARD_TO_STARBOARD)
    assert voyage.heading[-1] > 60
    assert 5 < voyage.roll[-1] < 30


def test_a_model_of_ones_own_sails_with_no_more_keys(tmp_path):
    boat = {"model": barge(tmp_path)["model"]}
    voyage = sail(launch(boat), 40, ocean.Controls(1, -0.5), 1)
    assert voyage.speed[-1] > 2
    assert voyage.heading[-1] - voyage.heading[0] < -30


def test_top_speed_is_what_full_throttle_gives():
    simulation = launch({"model": "rib", "top_speed": 9})
    assert sail(simulation, 40, ocean.Controls(1), 1).speed[-1] == pytest.approx(9, rel=0.03)
    assert 1 < sail(simulation, 20, ocean.Controls(-1), 1).velocity[-1, 2] < 0.4 * 9


def test_a_thruster_pushes_along_the_boats_own_axes():
    voyage = sail(launch({"model": "tug", "heading": 90}), 10, ocean.Controls(force=(5e4, 0, 0)), 1)
    east, _, south = voyage.position[-1]
    assert south > 5 * abs(east)
    assert (
        sail(launch({"model": "tug"}), 5, ocean.Controls(torque=(0, 1e5, 0)), 1).heading[-1] < 359
    )


def test_the_wind_and_the_current_carry_a_raft():
    raft = {"model": "liferaft"}
    blown = sail(launch(raft, wind={"speed": 12, "direction": 270}), 60, step=1)
    assert 0.02 < blown.velocity[-1, 0] / 12 < 0.05
    carried = sail(launch(raft | {"drifts": True}, current={"speed": 1, "toward": 180}), 20, step=1)
    assert carried.position[-1] == pytest.approx(
        (0, 0, 20), abs=0.03 * 20
    )  # The air holds it back.


@pytest.mark.parametrize("model", ["yacht", "ship", "turbine"])
def test_a_boat_cannot_pass_through_an_object(model):
    other = {"model": model, "name": "other", "position": [0, -80], "heading": 90}
    voyage = sail(launch({"model": "motorboat", "speed": 15}, other), 6.5, step=0.05)
    first = voyage.contacts[0]
    assert (first.name, first.other) == ("own", "other")
    assert first.speed == pytest.approx(15, rel=0.15)
    assert -80 < first.position[2] < -60
    assert voyage.position[:, 2].min() > -80


def test_two_boats_that_meet_share_their_momentum():
    boats = [{"model": "tug", "speed": 3}, {"model": "tug", "position": [0, -32]}]
    simulation = ocean.Simulation({"objects": boats}, [0, 1])
    while not simulation.contacts and simulation.time < 20:
        before = sum(pose.velocity[2] for pose in simulation.poses.values())
        simulation.step(0.1)
    assert {(each.name, each.other) for each in simulation.contacts} == {("0", "1"), ("1", "0")}
    own, other = (pose.velocity[2] for pose in simulation.poses.values())
    assert (own + other, other < -1) == (pytest.approx(before, rel=0.03), True)


def test_a_boat_runs_aground_where_the_water_is_as_deep_as_its_keel(tmp_path):
    np.save(tmp_path / "beach.npy", np.tile(np.linspace(5, -15, 101)[:, None], (1, 101)))
    coast = {"file": tmp_path / "beach.npy", "cell_size": 4}  # Its shore is at z = −100.
    voyage = sail(launch({"model": "fishing_boat", "speed": 4}, coasts=[coast]), 40, step=0.5)
    first = voyage.contacts[0]
    assert first.other == "land"
    assert first.position[1] == pytest.approx(-(first.position[2] + 100) / 20, abs=0.15)
    assert voyage.speed[-1] < 0.1
    assert voyage.position[-1, 2] > -100


@pytest.mark.slow
def test_an_island_is_met_where_it_is_drawn():
    scene = ocean.load_scene("calm", {"islands": [{"position": [0, 0], "radius": 400}], "seed": 3})
    above = ocean.Camera((0, 3000, 0), pitch=-90, fov=25)
    frame = render(scene, None, (192, 192), "low", camera=above, passes=("position", "mask"))
    is_land = Seabed(scene).depths(frame.position[..., ::2].reshape(-1, 2)).reshape(192, 192) < 0
    is_drawn = frame.mask == 2
    assert (is_land & is_drawn).sum() / (is_land | is_drawn).sum() > 0.98


def test_a_ship_runs_down_what_is_far_too_small_to_stop_it():
    raft = {"model": "liferaft", "name": "raft", "position": [0, -105]}
    voyage = sail(launch({"model": "tanker", "speed": 6}, raft), 6, step=1)
    assert {each.other for each in voyage.contacts} == {"raft"}
    assert voyage.speed[-1] == pytest.approx(6, abs=0.05)


def test_a_boat_that_starts_on_land_lies_on_it(tmp_path):
    np.save(tmp_path / "mesa.npy", np.pad(np.full((20, 20), 40.0), 5, constant_values=-9))
    coast = {"file": tmp_path / "mesa.npy", "cell_size": 10}
    assert sail(launch({"model": "rib"}, coasts=[coast]), 3).position[:, 1] == pytest.approx(
        40.3, abs=0.5
    )


def test_a_map_of_land_alone_has_deans_beach_off_its_shore(tmp_path):
    land = np.pad(np.pad(np.full((8, 8), 5.0), 1), 40, constant_values=np.nan)
    np.save(tmp_path / "land.npy", land)
    scene = ocean.load_scene({"coasts": [{"file": tmp_path / "land.npy", "cell_size": 10}]})
    depths = Seabed(scene).depths(np.array([(145.0, 5), (345, 5)]))  # Its last cell is at x = 45.
    assert depths == pytest.approx(0.14 * np.array([100, 300]) ** (2 / 3), rel=0.01)
