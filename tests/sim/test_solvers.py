"""Erosion, cloth and cloud, each against its own step in NumPy and against its physics."""

import itertools

import numpy as np
import pytest

from ocean.environment.wind import Breeze, WindHistory
from ocean.render.textures.noise import noise_texture
from ocean.sim.cloth import COLUMNS, ROWS, SPACING_M, ClothSolver
from ocean.sim.erosion import ErosionSolver
from ocean.sim.grid import SimulationGrid
from ocean.sim.vapour import BANK_CELLS, BANK_SPAN_RADII, VapourSolver
from ocean.world.island_erosion import REPOSE, erosion_step
from tests.helpers import UNIX_TIME

AROUND = [offset for offset in itertools.product((-1, 0, 1), repeat=2) if any(offset)]


def shifted(array, down, right, fill=np.nan):
    """Each cell's neighbour in that direction."""
    padding = [(1, 1), (1, 1)] + [(0, 0)] * (array.ndim - 2)
    rows, columns = array.shape[:2]
    padded = np.pad(array, padding, constant_values=fill)
    return padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns]


def hill(device, resources, steepness, **rates):
    solver = ErosionSolver(0, shape=None, side=48)
    vars(solver).update(rates)
    grid = resources.own(SimulationGrid(device, solver))
    state = np.zeros((48, 48, 4), np.float32)
    state[..., 0] = steepness * np.maximum(12 - np.hypot(*(np.indices((48, 48)) - 23.5)), 0)
    state[..., 0] += np.random.default_rng(0).random((48, 48))
    grid.state.write(state)
    return grid


@pytest.mark.slow
def test_erosion_agrees_with_numpy(either_device, resources):
    grid = hill(either_device, resources, 1.5)
    for step in range(30):
        expected = erosion_step(grid.read().astype(float).transpose(2, 0, 1)).transpose(1, 2, 0)
        grid.take_step(step)
        assert grid.read() == pytest.approx(expected, rel=1e-3, abs=1e-4)
    assert expected[..., 1].max() > 30


def test_crumbling_keeps_all_material_and_ends_at_the_angle_of_repose(device, resources):
    grid = hill(device, resources, 3.0, cutting=0, crumbling=0.05)
    before = grid.read()[..., 0].sum(dtype=float)
    for step in range(4000):
        grid.take_step(step)
    heights = grid.read()[..., 0].astype(float)
    steepest = np.nanmax([(heights - shifted(heights, *to)) / np.hypot(*to) for to in AROUND])
    print(
        f"material: {heights.sum() / before - 1:+.5%}, steepest: {steepest / REPOSE:.3f} of repose"
    )
    assert heights.sum() == pytest.approx(before, rel=0.001)
    assert steepest == pytest.approx(REPOSE, rel=0.1)


def flag(device, resources, wind):
    breeze = Breeze(np.hypot(*wind), np.degrees(np.arctan2(-wind[0], wind[1])))
    return resources.own(SimulationGrid(device, ClothSolver(1, WindHistory((0.0,), (breeze,)))))


def points_at(grid, time):
    grid.advance_to(time)
    return grid.read()[:, :COLUMNS, :3].astype(float)


def cloth_step(now, before, inputs):
    dt, speed, (east, south) = inputs["step_seconds"], inputs["wind_speed"], inputs["downwind"]
    rows, columns = np.indices((ROWS, COLUMNS))[..., None]
    turns = SPACING_M * (columns + rows * [0.45, -0.3, 0]) / inputs["flutter_waves"]
    waves = np.sin(2 * np.pi * (turns - inputs["flutter_turns"]))
    air = (1 + 0.12 * waves[..., 2:]) * [east, 0, south]
    air = speed * (air + (waves @ [0.3, 0.15, 0.12])[..., None] * [-south, 0, east])
    normal = np.cross(*np.gradient(now, axis=(0, 1)))
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    flow = air - (now - before) / dt
    drag = (2.6 + 0.5 * speed) * flow
    drag += (2 + 2.4 * speed) * np.vecdot(flow, normal)[..., None] * normal
    moved = 2 * now - before + dt**2 * (drag + np.array([0, -9.81, 0]))
    for to in AROUND:
        span = shifted(now, *to) - now
        error = 1 - SPACING_M * np.hypot(*to) / np.linalg.norm(span, axis=-1, keepdims=True)
        moved += np.nan_to_num((0.035 if all(to) else 0.7) * error * span)
    for pin_rows in (0 * rows, rows):
        pins = pin_rows * [0, -SPACING_M, 0]
        away = np.maximum(np.linalg.norm(moved - pins, axis=-1, keepdims=True), 1e-9)
        most = SPACING_M * np.hypot(columns, rows - pin_rows)
        moved = pins + (moved - pins) * np.minimum(most / away, 1)
    return moved


def test_cloth_agrees_with_numpy(either_device, resources):
    grid = flag(either_device, resources, (4, -3))
    grid.advance_to(0)
    for step in range(2, 30):
        now, before = np.split(grid.read()[..., :3].astype(float), 2, axis=1)
        grid.take_step(step)
        expected = cloth_step(now, before, vars(grid.solver.wind_at(step)))
        assert np.abs(grid.read()[:, :COLUMNS, :3] - expected).max() < 2e-6


@pytest.mark.parametrize("speed", [0, 2, 8, 20, 40])
def test_a_flag_hangs_or_streams_and_hardly_stretches(device, resources, speed):
    grid = flag(device, resources, (0, speed))
    poses = np.array([points_at(grid, time) for time in np.arange(0, 2, 0.11)])
    threads = [np.linalg.norm(np.diff(poses, axis=axis), axis=-1) / SPACING_M for axis in (1, 2)]
    stretch = max(each.max() for each in threads) - 1
    print(f"at {speed} m/s the worst thread stretches by {stretch:.1%}")
    assert stretch < 0.1
    fly = poses[:, :, -1].mean(axis=(0, 1))
    if speed == 0:
        assert fly[1] < -1.1
        assert np.hypot(fly[0], fly[2]) < 0.3
    if speed >= 8:
        assert fly[2] > 1
        assert poses[:, :, -1, 0].std(axis=0).mean() > 0.02


@pytest.mark.parametrize("speed", [0, 3, 25])
def test_a_flag_is_the_same_at_any_frame_rate_and_after_a_jump(device, resources, speed):
    slow, quick, jumped = (flag(device, resources, (speed, 0)) for _ in range(3))
    for grid, rate in ((slow, 7), (quick, 90)):
        for frame in range(3 * rate):
            grid.advance_to(UNIX_TIME + frame / rate)
    first, second, third = (points_at(each, UNIX_TIME + 3) for each in (slow, quick, jumped))
    assert np.array_equal(first, second)
    assert np.abs(first - third).mean() < 0.02


def bank(device, resources, wind, radius=1500.0, noise=None):
    noise = noise or noise_texture(resources)
    solver = VapourSolver(np.array([radius]), np.array([[0.2, 0.7]]), np.array(wind, float), noise)
    return resources.own(SimulationGrid(device, solver))


def test_cloud_agrees_with_numpy(either_device, resources):
    blank = resources.texture_array((1, 1), 1, data=np.zeros(4, np.float32))
    grid = bank(either_device, resources, (12, -5), noise=blank)
    state = np.random.default_rng(0).random((BANK_CELLS, BANK_CELLS, 4), np.float32)
    grid.state.write(state)
    grid.take_step(1)

    thickness = state[..., 0].astype(float)
    mean4 = sum(shifted(thickness, *to, fill=0) for to in AROUND if not all(to)) / 4
    smooth = 0.95 * thickness + 0.05 * mean4
    east, north = np.array([12, 5]) * 2 * BANK_CELLS / (BANK_SPAN_RADII * 1500)
    rows = (1 - east) * smooth + east * shifted(smooth, 0, -1)
    carried = (1 - north) * rows + north * shifted(rows, 1, 0)
    radii = (
        BANK_SPAN_RADII
        * np.hypot(*(np.indices((BANK_CELLS, BANK_CELLS)) + 0.5 - BANK_CELLS / 2))
        / BANK_CELLS
    )
    out = np.clip((radii - 0.35) / 0.85, 0, 1)
    keep = np.exp(-2 * 13 / (0.3 * 1500))
    expected = keep * carried + (1 - keep) * 0.7 * (1 - out**2 * (3 - 2 * out))
    assert np.nanmax(np.abs(grid.read()[..., 0] - expected)) < 1e-5


@pytest.mark.parametrize(("radius", "speed"), [(50, 6), (1500, 12), (20_000, 0)])
def test_a_bank_lies_downwind_stays_bounded_and_forgets(device, resources, radius, speed):
    played, jumped = (bank(device, resources, (speed, 0), radius) for _ in range(2))
    for time in range(0, 400, 7):
        played.advance_to(UNIX_TIME + time)
    for grid in (played, jumped):
        grid.advance_to(UNIX_TIME + 400)
    thickness = played.read()[..., 0]
    assert 0 <= thickness.min() < 0.3 < thickness.max() < 4
    assert np.abs(thickness - jumped.read()[..., 0]).max() < 0.01
    assert (
        speed == 0
        or np.average(np.arange(BANK_CELLS), weights=thickness.sum(axis=0)) > BANK_CELLS / 2 + 3
    )
