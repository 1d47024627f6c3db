import json

import numpy as np
import pytest

import ocean
from ocean.overlays import Motes
from tests.helpers import run_python

A, B = {"id": "a", "position": [120, 80]}, {"id": "b", "position": [700, 500]}


def test_a_mote_fades_in_fades_out_and_is_removed():
    motes = Motes(source=lambda: [A | {"lifetime": 5}])
    seen = []
    for _ in range(28):
        seen.append(motes.alphas.tolist())
        motes.advance(0.25)
    assert [seen[index] for index in (0, 1, 2, 12, 16, 19)] == [
        [0],
        [0.5],
        [1],
        [1],
        [0.5],
        [0.125],
    ]
    assert seen[20:] == [[]] * 8


def test_a_short_life_has_no_jump():
    motes, alphas = Motes(source=lambda: [A | {"lifetime": 1}]), []
    for _ in range(99):
        motes.advance(0.01)
        alphas.append(motes.alphas[0])
    assert np.abs(np.diff(alphas)).max() < 0.0201
    assert max(alphas) == pytest.approx(0.4)


def crowd(count):
    return Motes(source=lambda: [{"id": index} for index in range(count)])


def test_they_drift_at_20_pixels_a_second_within_the_margins():
    motes, path = crowd(300), []
    for _ in range(500):
        motes.advance(0.02)
        path.append(motes.positions)
    speeds = np.linalg.norm(np.diff(path, axis=0), axis=-1) / 0.02
    assert (np.median(speeds), speeds.max()) == pytest.approx((20, 20))
    assert np.min(path, axis=(0, 1)) == pytest.approx((21, 21), abs=1)
    assert np.max(path, axis=(0, 1)) == pytest.approx((939, 619), abs=1)


@pytest.mark.parametrize("make", [lambda: crowd(50), lambda: Motes(count=50)])
def test_one_long_step_equals_many_short_ones(make):
    played, jumped = make(), make()
    for _ in range(30 * 24):
        played.advance(1 / 24)
    jumped.advance(30)
    assert jumped.positions == pytest.approx(played.positions, abs=1e-6)
    for dt in (0, 600, 1e9):
        jumped.advance(dt)
        assert np.all((jumped.positions >= 20) & (jumped.positions <= (940, 620)))


def test_ambient_motes_are_born_and_die_by_the_seed():
    motes, twin, other = (Motes(count=1000, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(motes.positions, twin.positions)
    assert not np.allclose(motes.positions, other.positions)
    before = motes.positions
    motes.advance(1)
    reborn = np.linalg.norm(motes.positions - before, axis=1) > 20.001
    assert len(reborn) == 1000
    assert reborn.mean() == pytest.approx(0.1, abs=0.03)


def test_a_resize_brings_motes_and_their_targets_inside():
    motes = Motes(count=200)
    motes.resize(200, 100)
    for _ in range(50):
        assert np.all((motes.positions > 19.999) & (motes.positions < (180.001, 80.001)))
        motes.advance(0.1)


def test_the_list_is_synced_by_id_every_half_second():
    listed = [A]
    motes = Motes(source=lambda: listed, speed=0)
    listed = [A | {"position": [1, 1]}, B]
    motes.advance(0.49)
    assert motes.positions.tolist() == [[120, 80]]
    motes.advance(0.01)
    assert motes.positions.tolist() == [[120, 80], [700, 500]]
    listed = [B]
    motes.advance(1.5)
    assert motes.alphas == pytest.approx([0.5, 1])
    motes.advance(1)
    assert motes.positions.tolist() == [[700, 500]]


def test_an_id_that_returns_fades_back_in_from_where_it_was():
    listed = [A]
    motes = Motes(source=lambda: listed)
    listed = []
    motes.advance(1.4)
    listed = [A]
    motes.advance(0.2)
    assert motes.alphas == pytest.approx([0.7])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[{"id": "a"', "not valid JSON"),
        ('{"id": "a"}', "must give a list"),
        ("[3]", "mote 0 must be an object"),
        ('[{"id": "a"}, {"kind": "sutra"}]', "mote 1: id must be"),
        ('[{"id": "a", "position": [1, NaN]}]', "position must be"),
        ('[{"id": "a", "lifetime": "long"}]', "lifetime must be"),
        ('[{"id": 1}, {"id": "1"}]', "listed twice"),
    ],
)
def test_a_file_that_turns_bad_warns_once_and_keeps_its_motes(text, reason, tmp_path):
    path = tmp_path / "motes.json"
    path.write_text(json.dumps([A]))
    motes = Motes(source=path)
    path.write_text(text)
    with pytest.warns(RuntimeWarning, match=reason) as warned:
        motes.advance(5)
    assert (len(warned), motes.alphas.tolist()) == (1, [1])
    with pytest.raises(ocean.SceneError, match=reason):
        Motes(source=path)
    path.write_text(json.dumps([A, B]))
    motes.advance(1)
    assert motes.alphas.tolist() == [1, 1]


def test_a_function_that_raises_warns_once():
    answers = [[A]]
    motes = Motes(source=answers.pop)
    with pytest.warns(RuntimeWarning, match="IndexError") as warned:
        motes.advance(5)
    assert (len(warned), motes.alphas.tolist()) == (1, [1])


def test_the_models_load_no_gl_and_only_the_hook_loads_pymunk():
    code = """import ocean, sys
ocean.overlays.Motes(); ocean.overlays.WaveEdge(); print("pymunk" in sys.modules)
ocean.overlays.Hook(); print("moderngl" in sys.modules)"""
    assert run_python("-c", code).stdout.split() == ["False", "False"]
