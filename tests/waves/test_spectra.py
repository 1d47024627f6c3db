import math

import numpy as np
import pytest

import ocean
from ocean.environment.wind import Breeze, fine_slope_covariance, scene_wind
from ocean.waves import physics
from ocean.waves.cascades import LOOP_SECONDS
from ocean.waves.sea_states import wave_field
from ocean.waves.spectra import depth_factor, jonswap, spreading
from tests.helpers import GRAVITY


def wind_scene(speed, **keys):
    return ocean.load_scene({"waves": [{"model": "wind", "speed": speed, **keys}]})


def test_dispersion_meets_its_limits():
    assert physics.angular_frequency(0.1, math.inf) ** 2 == pytest.approx(GRAVITY * 0.1)
    assert physics.group_velocity(0.1, math.inf) == pytest.approx(math.sqrt(GRAVITY / 0.1) / 2)
    assert physics.group_velocity(1e-5, 4) == pytest.approx(math.sqrt(GRAVITY * 4))


def test_a_ten_second_wave_has_the_tabulated_lengths():
    lengths = [math.tau / physics.wavenumber(math.tau / 10, depth) for depth in (math.inf, 10, 2)]
    assert lengths == pytest.approx([156.1, 92.4, 43.7], abs=0.1)


def test_jonswap_without_its_peak_integrates_as_pierson_moskowitz():
    omega = np.geomspace(0.1, 100, 20_000)
    assert np.trapezoid(jonswap(omega, 0.7, 1), omega) == pytest.approx(GRAVITY**2 / 5 / 0.7**4)


def test_the_depth_factor_is_near_kitaigorodskiis_exact_one():
    depth, k = 10, np.geomspace(0.003, 1, 50)
    exact = np.tanh(k * depth) ** 2 / (1 + 2 * k * depth / np.sinh(2 * k * depth))
    assert depth_factor(physics.angular_frequency(k, depth), depth) == pytest.approx(
        exact, abs=0.04
    )


@pytest.mark.parametrize("spread", [2, 21, 90])
@pytest.mark.parametrize("ratio", [0.3, 0.8, 1, 1.5, 4, 100])
def test_spreading_integrates_to_one(ratio, spread):
    angles = np.linspace(-np.pi, np.pi, 20_001)
    density = spreading(angles, np.full_like(angles, ratio), spread)
    assert np.trapezoid(density, angles) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("spread", [5, 21, 35])
def test_spread_is_the_deviation_of_direction_at_the_peak(spread):
    angles = np.linspace(-np.pi, np.pi, 20_001)
    density = spreading(angles, np.full_like(angles, 0.95), spread)
    deviation = math.sqrt(np.trapezoid(density * angles**2, angles))
    assert math.degrees(deviation) == pytest.approx(spread, rel=0.03)


@pytest.mark.parametrize("speed", [3, 10, 25])
def test_a_fully_developed_sea_has_the_pierson_moskowitz_height(speed):
    for scene in (wind_scene(speed), wind_scene(speed, fetch=1e7)):
        height = wave_field(scene).significant_height
        assert height == pytest.approx(0.21 * speed**2 / GRAVITY, rel=0.01)


def test_a_short_fetch_follows_jonswaps_law_of_growth():
    # Hasselmann et al. fitted Hs = 0.0016·U·sqrt(F/g) apart from the spectrum, hence the margin.
    height = wave_field(wind_scene(15, fetch=5000)).significant_height
    assert height == pytest.approx(0.0016 * 15 * math.sqrt(5000 / GRAVITY), rel=0.15)


def test_cascades_have_disjoint_bands_and_resolve_both_swell_and_chop():
    layers = [{"model": "jonswap", "hs": 2, "tp": 20}, {"model": "jonswap", "hs": 0.3, "tp": 2}]
    cascades = wave_field(ocean.load_scene({"waves": layers})).cascades
    bands = [cascade.tile.wavenumbers[cascade.variances > 0] for cascade in cascades]
    assert all(bands[i].max() < bands[i + 1].min() for i in range(len(bands) - 1))

    periods = LOOP_SECONDS / np.maximum([cascade.loop_cycles for cascade in cascades], 1)
    variances = np.array([cascade.variances for cascade in cascades])
    assert 4 * math.sqrt(variances[periods > 3].sum()) == pytest.approx(2, rel=0.01)
    assert 4 * math.sqrt(variances[periods <= 3].sum()) == pytest.approx(0.3, rel=0.05)


@pytest.mark.parametrize("speed", [8, 14, 22])
def test_all_slopes_together_are_cox_and_munks(speed):
    scene = wind_scene(speed, direction=90)
    field = wave_field(scene)
    total = field.random_slope_covariance + fine_slope_covariance(scene_wind(scene), field)
    assert np.diag(total) == pytest.approx([0.00316 * speed, 0.003 + 0.00192 * speed], rel=0.2)


def test_the_wind_is_the_strongest_layers_unless_given():
    layers = [{"model": "wind", "speed": 5}, {"model": "wind", "speed": 9, "direction": 70}]
    assert scene_wind(ocean.load_scene({"waves": layers})) == Breeze(9, 70)
    assert scene_wind(ocean.load_scene({"waves": layers}, {"wind.speed": 2})) == Breeze(2, 70)
    assert scene_wind(ocean.load_scene({})).speed == 0
