import math
import pickle

import numpy as np
import pytest

import ocean
from ocean.waves.sea_states import wave_field
from ocean.waves.warp import warped
from tests.helpers import FAR, GRAVITY, THREE_METRE_SEA, UNIX_TIME, run_python

X, Z = np.random.default_rng(0).uniform(-2000, 2000, (2, 300))


def sea_of(*layers, **tables):
    return ocean.Sea({"waves": list(layers), **tables})


def test_no_layers_is_a_flat_sea():
    sea = sea_of()
    assert sea.height(1, 2, 3) == 0
    assert sea.normal(1, 2, 3).tolist() == [0, 1, 0]
    assert sea.velocity(1, 2, 3).tolist() == [0, 0, 0]


@pytest.mark.parametrize(("offset", "time"), [(0, 3.7), (FAR, UNIX_TIME)])
def test_sincos_is_its_formula(offset, time):
    sea = sea_of({"model": "sincos", "amplitude": 3, "scale": 40, "speed": 0.7})
    a, b = (X + offset) / 40 + 0.7 * time, Z / 40 + 0.7 * time
    assert sea.height(X + offset, Z, time) == pytest.approx(3 * np.sin(a) * np.cos(b), abs=1e-5)
    normal = sea.normal(X + offset, Z, time)
    assert -normal[:, 0] / normal[:, 1] == pytest.approx(3 / 40 * np.cos(a) * np.cos(b), abs=1e-6)
    assert sea.velocity(X + offset, Z, time)[:, 1] == pytest.approx(2.1 * np.cos(a + b), abs=1e-5)


@pytest.mark.parametrize("steepness", [0, 0.5, 1.27])
@pytest.mark.parametrize("depth", [None, 3])
def test_gerstner_is_a_trochoid_that_travels_away_from_its_direction(steepness, depth):
    layer = {"amplitude": 5, "wavelength": 40, "direction": 270, "steepness": steepness}
    sea = sea_of({"model": "gerstner", "phase": 30, **layer}, water={"depth": depth})
    k = math.tau / 40
    omega = math.sqrt(GRAVITY * k * (math.tanh(k * depth) if depth else 1))
    angle = k * X - omega * 2.5 + math.radians(30)
    x = X - 5 * steepness * np.sin(angle)
    assert sea.height(x, Z, 2.5) == pytest.approx(5 * np.cos(angle), abs=2e-3)
    orbit = np.stack([5 * steepness * np.cos(angle), 5 * np.sin(angle), 0 * angle], -1) * omega
    assert sea.velocity(x, Z, 2.5) == pytest.approx(orbit, abs=0.01)


def test_layers_add():
    layers = [
        {"model": "sincos"},
        {"model": "gerstner", "steepness": 0},
        {"model": "wind", "speed": 9, "choppiness": 0},
    ]
    parts = sum(sea_of(layer).height(X, Z, 5) for layer in layers)
    assert sea_of(*layers).height(X, Z, 5) == pytest.approx(parts)


@pytest.mark.parametrize(("offset", "time"), [(0, 7.3), (FAR, UNIX_TIME)])
def test_a_choppy_sea_is_the_direct_sum_of_its_modes(offset, time):
    scene = ocean.load_scene(THREE_METRE_SEA)
    rest = np.stack([X[:40] + offset, Z[:40]], axis=-1)
    moved, height = rest.copy(), 0
    for cascade in wave_field(scene).cascades:
        k = cascade.tile.wavevectors.reshape(-1, 2)
        omega = cascade.loop_cycles.ravel() * math.tau / 2**17
        to_tile = cascade.tile.from_world
        sheared = warped(to_tile @ rest.T, cascade.tile.strain).T @ np.linalg.inv(to_tile).T
        waves = cascade.amplitudes.ravel() * np.exp(1j * (sheared @ k.T - omega * time))
        height += waves.real.sum(axis=1)
        heading = k / np.maximum(np.linalg.norm(k, axis=1, keepdims=True), 1e-9)
        moved -= (waves.imag * cascade.choppiness.ravel()) @ heading
    # The spline misses about 1% of the shortest waves of each tile.
    assert ocean.Sea(scene).height(*moved.T, time) == pytest.approx(height, abs=2e-3)


def test_normals_and_velocities_agree_with_differences_of_height():
    sea = sea_of({"model": "wind", "speed": 10}, {"model": "gerstner"})
    step = 1e-3

    def derivative(dx, dz, dt):
        ahead, behind = (sea.height(X + s * dx, Z + s * dz, 4 + s * dt) for s in (step, -step))
        return (ahead - behind) / (2 * step)

    slopes = np.stack([derivative(1, 0, 0), derivative(0, 1, 0)], axis=-1)
    normal, velocity = sea.normal(X, Z, 4), sea.velocity(X, Z, 4)
    assert np.linalg.norm(normal, axis=-1) == pytest.approx(1)
    assert np.std(-normal[:, ::2] / normal[:, 1:2] - slopes) < 0.03 * np.std(slopes)
    # Water that is on the surface stays on it.
    rise = derivative(0, 0, 1) + np.vecdot(velocity[:, ::2], slopes)
    assert np.std(rise - velocity[:, 1]) < 0.02 * np.std(rise)


@pytest.mark.parametrize(
    ("hs", "tp", "direction", "depth"),
    [
        (0.2, 3, 0, None),
        (0.2, 18, 47, None),
        (12, 3, 135, None),
        (12, 18, 200, None),
        (2.5, 9, 300, None),
        (6, 7, 90, None),
        (2, 12, 250, 8),
    ],
)
def test_the_surface_has_the_sea_state_asked_for(hs, tp, direction, depth):
    """Measured as an array of buoys would: from records of heave and slope alone."""
    layer = {"model": "jonswap", "hs": hs, "tp": tp, "direction": direction}
    sea = sea_of(layer, water={"depth": depth}, seed=round(hs * tp))
    wavelength = GRAVITY * tp**2 / math.tau
    x, z = np.random.default_rng(1).uniform(0, 40 * wavelength, (2, 150, 1))
    arm = wavelength / 200
    times = np.arange(96) * tp / 4
    centre, east, north = sea.height([[x], [x + arm], [x]], [[z], [z], [z - arm]], times)[:, 0]

    def transform(records):
        return np.fft.rfft(records * np.hanning(len(times)), 1024)

    heave = transform(centre)
    power = np.mean(np.abs(heave) ** 2, axis=0)
    measured_tp = 1 / np.fft.rfftfreq(1024, tp / 4)[power.argmax()]
    # A wave reaches the side that it comes from first.
    leads = [np.sum(transform(side) * heave.conj()).imag for side in (east, north)]
    miss = (math.degrees(math.atan2(*leads)) - direction + 180) % 360 - 180
    print(f"Hs {4 * centre.std() / hs - 1:+.1%}, Tp {measured_tp / tp - 1:+.1%}, {miss:+.1f} deg")

    assert 4 * centre.std() == pytest.approx(hs, rel=0.05)
    assert measured_tp == pytest.approx(tp, rel=0.08)
    assert abs(miss) < 5


@pytest.mark.parametrize("choppiness", [0, 1])
def test_choppiness_sharpens_crests_and_keeps_the_mean_level(choppiness):
    x, z = np.random.default_rng(2).uniform(0, 3000, (2, 40_000))
    sea = sea_of({"model": "jonswap", "hs": 4, "tp": 6, "choppiness": choppiness})
    heights, rises = sea.height(x, z, 0), sea.height(x, z + 1, 0) - sea.height(x, z, 0)
    assert abs(heights.mean()) < 0.02  # It would be -0.15 without the correction.
    crests_over_troughs = rises[heights > 1].std() / rises[heights < -1].std()
    assert crests_over_troughs > 1.15 if choppiness else abs(crests_over_troughs - 1) < 0.05


def test_the_seed_picks_the_sea():
    first, again, other = (ocean.Sea({**THREE_METRE_SEA, "seed": seed}) for seed in (1, 1, 2))
    assert np.array_equal(first.height(X, Z, 1), again.height(X, Z, 1))
    assert abs(np.corrcoef(first.height(X, Z, 1), other.height(X, Z, 1))[0, 1]) < 0.3


def test_arguments_broadcast_and_nan_passes_through():
    sea = pickle.loads(pickle.dumps(ocean.Sea("sunset")))
    heights = sea.height([[0], [np.nan], [5]], 2, [1, 0, 1, 3])
    assert heights.shape == (3, 4)
    assert np.isnan(heights[1]).all()
    assert heights[2, 3] == pytest.approx(sea.height(5, 2, 3))
    assert isinstance(sea.height(0, 0, 0), float)
    assert sea.normal(np.zeros((2, 5)), 0, 0).shape == (2, 5, 3)
    assert sea.velocity([], [], 0).shape == (0, 3)


@pytest.mark.parametrize(
    "arguments", [(0, 0, np.nan), (0, 0, 1e12), (np.inf, 0, 0), ("a", 0, 0), ([1, 2], [1, 2, 3], 0)]
)
def test_bad_arguments(arguments):
    with pytest.raises(ocean.SceneError, match="must"):
        ocean.Sea("sunset").height(*arguments)


def test_it_loads_no_gl():
    script = (
        "import sys, ocean; ocean.Sea('storm').height(0, 0, 0); print('moderngl' in sys.modules)"
    )
    assert run_python("-c", script).stdout == "False\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_formulas_comment_ends_with_its_line(newline):
    height = f"# swell{newline}0.1*sin(x/3 + t)  # chop{newline}+ 5*cos(z/30)  # it's long"
    assert sea_of({"model": "formula", "height": height}).height(0, 0, 0) == pytest.approx(5)


def test_horizontal_velocity_scales_with_choppiness():
    def speeds(choppiness):
        sea = sea_of({"model": "jonswap", "hs": 0.2, "tp": 8, "choppiness": choppiness})
        east, up, south = sea.velocity(X, Z, 4).T
        return np.hypot(east.std(), south.std()) / up.std()

    assert speeds(1) == pytest.approx(1, abs=0.1)  # In deep water the orbits are circles.
    assert [speeds(0), speeds(0.5)] == pytest.approx([0, speeds(1) / 2], abs=0.01)


@pytest.mark.parametrize(
    ("force", "height"),
    [*enumerate([0.6, 1, 2, 3, 4, 5.5, 7, 9, 11.5, 14], 3), (0, 0), (7.5, 4.75)],
)
def test_each_beaufort_force_has_the_wmos_height(force, height):
    x, z = np.random.default_rng(0).uniform(-20_000, 20_000, (2, 5000))
    sea = ocean.Sea({"waves": [{"model": "beaufort", "force": force}]})
    assert 4 * sea.height(x, z, 0).std() == pytest.approx(height, rel=0.05)


@pytest.mark.parametrize("question", ["height", "normal", "velocity"])
def test_an_answer_is_the_same_by_fft_and_by_summing_modes(question):
    layers = [{"model": "wind", "speed": 9}, {"model": "gerstner"}]
    layers += [{"model": "jonswap", "hs": 2, "tp": 9, "direction": 120, "choppiness": 0.3}]
    ask = getattr(
        ocean.Sea({"waves": [*layers, {"model": "formula", "height": "sin(x/9-t)"}]}), question
    )
    random = np.random.default_rng(1)
    (x, z), times = random.uniform(-900, 900, (2, 40)), 1.8e9 + random.uniform(0, 99, 40)
    together = np.array([ask(x, z, time)[index] for index, time in enumerate(times)])
    assert ask(x, z, times) == pytest.approx(together, abs=1e-3)
