"""`World`, with no GL."""

import numpy as np
import pytest

import ocean
from ocean.bodies.wake import stretches_of
from ocean.world.world import World
from tests.helpers import run_python

SCENE = {
    "waves": [{"model": "gerstner", "wavelength": 40, "amplitude": 0.5}],
    "objects": [
        {"model": "motorboat", "name": "a", "speed": 4},
        {"model": "liferaft", "position": [90, 0]},
    ],
}


def test_it_loads_no_gl():
    code = """import sys, ocean, ocean.world.world as w
assert w.World(ocean.load_scene("regatta")).advance(3).bodies
assert "moderngl" not in sys.modules"""
    assert run_python("-c", code).returncode == 0


def test_its_bodies_lie_where_the_sea_has_them_in_any_order():
    world, sea = World(ocean.load_scene(SCENE)), ocean.Sea(SCENE)
    states = {time: world.advance(time) for time in (9.0, 2.0, 500.0)}
    for time, state in states.items():
        assert state.bodies[0].position == pytest.approx(sea.pose("a", time).position, abs=1e-5)


def test_its_surface_has_wakes_and_away_from_them_is_the_seas():
    surface, sea = World(ocean.load_scene(SCENE)).surface, ocean.Sea(SCENE)
    astern = np.linspace(5, 30, 50)
    assert np.abs(surface.height(1, astern, 0) - sea.height(1, astern, 0)).max() > 0.02
    assert surface.height(0, -astern - 50, 0) == pytest.approx(sea.height(0, -astern - 50, 0))


def test_a_query_of_the_past_keeps_the_wake_of_a_placed_boat():
    world = World(ocean.load_scene(SCENE))
    for time in range(6):
        world.advance(time, {0: ocean.Pose((0, 0, -5 * time))})
    world.surface.height(0, 0, 1)
    assert world.advance(6, {0: ocean.Pose((0, 0, -30))}).bodies[0].wake.speed == pytest.approx(5)


def test_a_change_of_scene_keeps_the_bodies_that_it_leaves_alone():
    world = World(scene := ocean.load_scene(SCENE))
    before = [each.motion.body for each in world.advance(0).bodies]
    world.load(ocean.load_scene(scene, {"objects.0.speed": 1}))
    after = [each.motion.body for each in world.advance(0).bodies]
    assert [a is b for a, b in zip(before, after, strict=True)] == [False, True]


def test_a_state_keeps_its_placed_boats_way_when_later_poses_are_given():
    world = World(ocean.load_scene(SCENE))
    states = [world.advance(time, {0: ocean.Pose((0, 0, -5 * time))}) for time in range(4)]
    assert states[1].bodies[0].after(0.2).position == pytest.approx((0, 0, -6))


def test_boats_that_are_moved_together_lie_as_each_would_alone():
    chance = np.random.default_rng(0)
    boats = [
        {"model": model, "position": chance.uniform(-900, 900, 2).tolist(), "speed": index % 5}
        | {"heading": 37 * index % 360, "start": -index, "floats": index != 7}
        for index, model in enumerate(["yacht", "motorboat"] * 12)
    ]
    scene = ocean.load_scene("regatta", {"objects": boats})
    sea, bodies = ocean.Sea(scene), World(scene).advance(12.5).bodies
    for index, body in enumerate(bodies):
        matrix = sea.pose(index, 12.5).matrix
        assert np.vstack([body.axes, body.position]) == pytest.approx(matrix[:3].T, abs=1e-9)
    assert bodies.stretches == pytest.approx(stretches_of(body.wake for body in bodies))
