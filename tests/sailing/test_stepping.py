"""A `Simulation` as a program uses it."""

import copy
import pickle

import numpy as np
import pytest

import ocean
from ocean.sailing.helm import Helm
from tests.helpers import render, run_python
from tests.sailing.voyages import launch, wind_sea


def among_others():
    yacht = {"model": "yacht", "position": [3, -25], "heading": 90}
    return launch({"model": "motorboat", "speed": 8}, yacht, time=100, **wind_sea(7))


def voyage(simulation, step):
    poses = []
    for second in range(5):
        for _ in range(round(1 / step)):
            simulation.step(step, {"own": ocean.Controls(1, 0.1 * second)})
        poses.append(simulation.poses["own"])
    return poses


@pytest.mark.parametrize("step", [0.005, 0.02])
def test_steps_of_any_length_give_the_same_voyage(step):
    assert voyage(simulation := among_others(), step) == voyage(among_others(), 1)
    assert simulation.time == 105


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_sails_the_same_voyage(twin_of):
    (simulation := among_others()).step(1.01)
    twin = twin_of(simulation)
    assert voyage(twin, 0.5) == voyage(simulation, 0.5)


def test_a_pose_has_its_own_rates():
    (simulation := among_others()).step(1.005, {"own": ocean.Controls(1, 1)})
    before = simulation.poses["own"]
    simulation.step(0.02)
    after = simulation.poses["own"]
    assert (after.position - before.position) / 0.02 == pytest.approx(after.velocity, abs=0.15)
    turn = np.radians(after.heading - before.heading) / 0.02
    assert -after.angular_velocity[1] == pytest.approx(turn, abs=0.05)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda _: ocean.Controls(throttle=np.nan), "throttle must be a number"),
        (lambda _: ocean.Controls(torque=(0, np.inf, 0)), "torque must be a number"),
        (lambda s: s.step(-0.1), "cannot go backward"),
        (lambda s: s.step(1, {"onw": ocean.Controls()}), "no object 'onw'; did you mean 'own'"),
        (lambda s: s.step(1, {1: ocean.Controls()}), "none of its boats"),
        (lambda s: s.step(1, {"own": (1, 0)}), "must be an ocean.Controls"),
        (lambda s: ocean.Simulation(s.scene, ["tug"]), "no object 'tug'"),
        (lambda _: ocean.Simulation({"objects": [{"model": "pier"}]}, [0]), "cannot sail"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(mistake, complaint):
    simulation = among_others()
    with pytest.raises(ocean.SceneError, match=complaint) as caught:
        mistake(simulation)
    assert (len(str(caught.value).splitlines()), simulation.time) == (1, 100)


def test_it_needs_no_gl():
    script = "import ocean, sys; ocean.Simulation('regatta', [0]).step(1); print(*sys.modules)"
    modules = run_python("-c", script).stdout.split()
    assert ("ocean.sailing" in modules, "moderngl" in modules) == (True, False)


def test_one_picture_shows_the_wake_of_the_whole_voyage():
    simulation = launch({"model": "motorboat"}, base="calm")
    simulation.step(8, {"own": ocean.Controls(1, 0.4)})
    passed = simulation.poses["own"].position
    simulation.step(2)
    above = ocean.Camera((passed[0], 30, passed[2]), pitch=-90, fov=10)
    arguments = {"time": simulation.time, "camera": above, "passes": ("foam",)}
    assert render(simulation.scene, poses=simulation.poses, **arguments).foam.mean() > 0.05
    assert render(simulation.scene, **arguments).foam.mean() < 0.001


def test_a_saved_voyage_replays_each_leap_and_roll():
    scene = ocean.load_scene(wind_sea(11) | {"objects": [{"model": "motorboat", "speed": 9}]})
    helm, poses = Helm(scene, 0, 50), []
    for time in (times := np.arange(50.07, 65, 0.07)):
        helm.steer(time, 1, np.sin(time))
        poses.append(helm.pose)
    replayed = ocean.Sea(ocean.load_scene(scene, {"objects.0.track": helm.track()})).pose(0, times)
    assert np.abs(replayed.position - [pose.position for pose in poses]).max() < 0.1
    assert np.abs(replayed.matrix - [pose.matrix for pose in poses])[:, :3, :3].max() < 0.05
    assert np.ptp(replayed.roll) > 20


def test_the_helm_rights_a_boat_that_has_capsized():
    helm = Helm(ocean.load_scene({"objects": [{"model": "motorboat"}]}), 0, 0)
    while abs(helm.pose.roll) < 130 and helm.time < 10:
        helm.step(0.1, {0: ocean.Controls(torque=(0, 0, -1.5e4))})
    helm.steer(helm.time + 1.5, 0, 0)
    assert helm.is_capsized
    helm.steer(helm.time + 12, 0, 0)
    assert (helm.is_capsized, abs(helm.pose.roll) < 5) == (False, True)
