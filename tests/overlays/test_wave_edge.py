import numpy as np
import pytest

import ocean
from ocean.overlays import WaveEdge

# Points 0, 5, 10, 15 and 18, from the effect's definition.
TABLE = {
    1: [0.000, 0.022, 11.769, 29.708, 9.259],
    3: [-11.956, -4.799, 16.876, 29.326, 9.226],
    10: [10.936, 6.295, -12.607, -23.591, -7.303],
}


@pytest.mark.parametrize("rate", [1, 24, 60, 144])
def test_it_matches_the_table_at_any_frame_rate(rate):
    edge = WaveEdge()
    for second in range(1, 11):
        for _ in range(rate):
            edge.advance(1 / rate)
        if second in TABLE:
            assert edge.heights[[0, 5, 10, 15, 18]] == pytest.approx(TABLE[second], abs=0.001)


@pytest.mark.parametrize("keys", [{}, {"points": 48, "coupling": 4, "drive_period": 1.3}])
def test_a_jump_lands_where_playing_does(keys):
    played, jumped = WaveEdge(**keys), WaveEdge(**keys)
    for _ in range(600):
        played.advance(1)
    jumped.advance(600)
    jumped.advance(0)
    assert np.abs(played.heights).max() > 5
    assert jumped.heights == pytest.approx(played.heights, abs=1e-6)


def test_a_splash_starts_where_it_is_put_and_dies_away():
    edge = WaveEdge(drive_amplitude=0)
    edge.splash(360, -300)
    assert edge.velocities[9] == -300
    edge.advance(0.1)
    assert edge.heights.argmin() == 9
    for _ in range(20):
        edge.advance(1)
    assert np.abs(edge.heights).max() < 0.001


@pytest.mark.parametrize("coupling", [0.1, 20])
@pytest.mark.parametrize("damping", [0.8, 0.995])
def test_the_extremes_are_stable(coupling, damping):
    edge = WaveEdge(coupling=coupling, damping=damping, drive_amplitude=0)
    edge.heights[::2] += 10
    edge.advance(50)
    assert np.abs(edge.heights).max() < 10


@pytest.mark.parametrize("dt", [-1, float("nan"), float("inf"), "1", None, [1, 2]])
def test_a_bad_dt_is_refused(dt):
    with pytest.raises(ocean.SceneError, match="dt must"):
        WaveEdge().advance(dt)


def test_a_bad_argument_is_named():
    with pytest.raises(ocean.SceneError, match="WaveEdge: pionts: unknown key; did you mean"):
        WaveEdge(pionts=3)


@pytest.mark.parametrize("name", ["heights", "velocities"])
@pytest.mark.parametrize("values", [[1, 2, 3], "high", float("nan")])
def test_a_bad_row_is_refused(name, values):
    edge = WaveEdge()
    before = getattr(edge, name).copy()
    with pytest.raises(ocean.SceneError, match=f"{name} must"):
        setattr(edge, name, values)
    assert np.array_equal(getattr(edge, name), before)
