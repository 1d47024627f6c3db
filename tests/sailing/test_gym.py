"""The Gymnasium environment."""

import copy
import itertools

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import ocean
from tests.formats.ais_files import reports, write


def make(**arguments):
    return gymnasium.make("ocean.gym:Ocean/Navigate-v0", **arguments)


def heads_for_the_goal(seen):
    turn = 2 * np.arctan2(seen["goal"][1], seen["goal"][0]) - seen["turn_rate"][0]
    return np.array([1, np.clip(turn, -1, 1)], np.float32)


def episode(env, policy, seed):
    (seen, _), total, is_over = env.reset(seed=seed), 0, False
    while not is_over:
        seen, reward, has_ended, is_late, info = env.step(policy(seen))
        total, is_over = total + reward, has_ended or is_late
    return info | {"total": total}


@pytest.mark.slow
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("camera_size", [None, (64, 48)])
def test_it_passes_gymnasiums_check(camera_size):
    with make(camera_size=camera_size) as env:
        check_env(env.unwrapped, skip_render_check=bool(camera_size))
        seen, _ = env.reset(seed=1)
        with copy.deepcopy(env) as twin:
            assert data_equivalence(twin.step((1, 0)), env.step((1, 0)), exact=True)
    assert ("image" in seen) == bool(camera_size)
    assert not camera_size or seen["image"][:10].mean() > seen["image"][-10:].mean() > 10


@pytest.mark.slow
def test_a_simple_controller_reaches_the_goal():
    env = make()
    ends = [episode(env, heads_for_the_goal, seed) for seed in range(10)]
    assert sum(end["is_success"] and end["total"] > 1.8 for end in ends) >= 9


@pytest.mark.slow
def test_a_random_controller_does_not():
    env = make()
    env.action_space.seed(0)
    ends = [episode(env, lambda _: env.action_space.sample(), seed) for seed in range(10)]
    assert sum(end["is_success"] for end in ends) < 2


def test_in_a_scene_of_ones_own_a_collision_ends_the_episode():
    boats = [
        {"model": "ship", "name": "wall", "position": [60, 0]},
        {"model": "rib", "heading": 90},
    ]
    env = make(scene={"objects": boats}, boat=1, goal=(200, -30))
    seen, _ = env.reset(seed=0)
    assert seen["goal"] == pytest.approx((200, -30), abs=0.01)
    assert seen["traffic"][0, :2] == pytest.approx((60, 0), abs=0.01)
    end = episode(env, lambda _: (1, 0), 0)
    assert (end["touched"], end["is_success"], end["total"] < 0) == ("wall", False, True)


@pytest.mark.parametrize(
    "arguments",
    [{"boat": "nobody"}, {"goal": (1, 2, 3)}, {"camera_size": (0, 0)}, {"quality": "x"}],
)
def test_a_bad_argument_is_refused_at_once(arguments):
    with pytest.raises(ocean.SceneError):
        make(**arguments)


def test_a_scene_keeps_its_changing_weather():
    env = make(scene="squall")
    env.reset(seed=0)
    given, sailed = ocean.load_scene("squall"), env.unwrapped.simulation.scene
    end = given.keyframes[-1].time
    assert ocean.Sea(sailed).spectrum(end).hs == pytest.approx(ocean.Sea(given).spectrum(end).hs)


def test_the_nearest_vessels_are_observed_though_they_lie_still(tmp_path):
    ranges = 300 + 400 * np.arange(12)
    fixes = [reports(f"2190000{i:02}", (0, 60, 120), (x, 0), speed=0) for i, x in enumerate(ranges)]
    scene = write(tmp_path / "ais.csv", itertools.chain(*fixes), time=60)
    seen, _ = make(scene=scene, goal=(0, -300)).reset(seed=0)
    assert np.hypot(*seen["traffic"][:, :2].T) == pytest.approx(ranges[:8], abs=3)
