import math

import numpy as np
import pytest

from ocean.overlays import Hook

ONE_BOX = [{"position": [450, 150]}]


def path(hook, seconds):
    places = []
    for _ in range(round(seconds * 60)):
        hook.advance(1 / 60)
        places.append(hook.hero)
    return np.array(places)


@pytest.mark.parametrize("rate", [2, 24, 60, 144])
def test_the_rope_shortens_as_it_does_in_planck_at_any_frame_rate(rate):
    hook = Hook(boxes=ONE_BOX)
    assert hook.press(455, 160)
    for metres in (14.85, 11.85, 8.85, 5.85, 2.85):
        # Planck's bodies rest 1.5 cm above a floor.
        assert hook.rope_length / 30 == pytest.approx(metres + 0.015, abs=0.005)
        assert math.dist(hook.hero, (450, 150)) == pytest.approx(hook.rope_length, abs=4)
        for _ in range(rate // 2):
            hook.advance(1 / rate)


def test_the_hero_swings_past_the_box_and_comes_to_hang_at_contact():
    hook = Hook(boxes=ONE_BOX)
    hook.press(450, 150)
    places = path(hook, 12)
    assert places[:150, 0].max() > 470
    assert hook.rope_length == pytest.approx(math.hypot(30, 30))
    assert np.abs(places - (450, 150)).max(axis=1).min() > 29
    assert hook.hero == pytest.approx((450, 192.4), abs=1)


def test_the_hero_keeps_its_velocity_on_release():
    hook = Hook(boxes=ONE_BOX)
    hook.press(450, 150)
    held = path(hook, 1.5)
    hook.release()
    free = path(hook, 0.2)
    assert hook.rope_length is None
    assert np.linalg.norm(held[-1] - held[-2]) > 4
    assert free[0] - held[-1] == pytest.approx(held[-1] - held[-2], abs=0.3)
    assert np.diff(free, 2, axis=0).mean(axis=0) * 60**2 == pytest.approx((0, 3 * 30 * 4), abs=1e-6)


def test_only_boxes_can_be_hooked_and_a_second_press_leaks_no_rope():
    hook = Hook()
    assert not any(hook.press(*place) for place in (hook.hero, (50, 590), (5, 5)))
    assert hook.rope_length is None
    for x, y, _, _ in hook.boxes:
        assert hook.press(x, y)
    hook.release()
    hook.advance(2)
    assert hook.hero == pytest.approx((300, 570), abs=0.5)


def wild_game(seed):
    hook, random, places = Hook(seed=seed), np.random.default_rng(seed), []
    for _ in range(25):
        hook.press(*random.choice(hook.boxes)[:2])
        places.append(path(hook, random.uniform(0.2, 2.5)))
        hook.release()
        places.append(path(hook, random.uniform(0.1, 1.5)))
    return hook, np.concatenate(places)


@pytest.mark.parametrize("seed", range(4))
def test_a_wild_game_repeats_exactly_never_tunnels_and_ends_in_the_area(seed):
    hook, places = wild_game(seed)
    assert np.array_equal(places, wild_game(seed)[1])
    x, y = places.T
    over_the_floor = (x[:-1] > 0) & (x[:-1] < 600) & (y[:-1] < 571)
    assert y[1:][over_the_floor & (x[1:] > 0) & (x[1:] < 600)].max() < 575
    assert np.any((x < -20) | (x > 620))
    hook.advance(10)
    assert all(0 <= along <= 600 for along in hook.hero)


def test_boxes_come_from_the_seed():
    boxes = np.array([Hook(seed=seed).boxes for seed in range(30)])
    assert boxes.shape == (30, 5, 4)
    assert np.all((boxes >= (100, 100, 30, 30)) & (boxes <= (500, 400, 50, 50)))
    assert len(np.unique(boxes)) == boxes.size


def test_a_script_repeats_and_a_jump_lands_on_it():
    keys = {"boxes": ONE_BOX, "period": 4, "script": [{"box": 0, "press": 0.5, "release": 2}]}
    played, jumped = Hook(**keys), Hook(**keys)
    places = path(played, 9.5)
    assert np.array_equal(places[:239], places[240:479])
    jumped.advance(4e8 + 1.5)
    assert (jumped.hero, jumped.rope_length) == (played.hero, played.rope_length)
    assert jumped.rope_length == pytest.approx(446 - 180, abs=1)


def test_a_player_takes_over_from_the_script_and_keeps_the_rope_through_a_long_step():
    hook = Hook(boxes=ONE_BOX, script=[{"box": 0, "press": 0.5, "release": 1}])
    hook.press(450, 150)
    for dt in (0, 2, 600):
        hook.advance(dt)
        assert hook.rope_length is not None
    hook.release()
    assert path(hook, 10)[-300:, 1].min() > 569
    assert path(hook, 12)[:, 1].min() < 500
