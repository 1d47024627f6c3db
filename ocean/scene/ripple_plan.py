"""Works out the step that a patch of ripples needs, and how many of them a jump replays."""

import math
from dataclasses import dataclass

from ocean.constants import GRAVITY
from ocean.scene.fields import KeyedError
from ocean.scene.ripples import Ripples

RAINDROP_CELLS = 1.8  # A raindrop's radius.
NARROWEST_DROP_CELLS = 1.7  # A narrower one would leave a checkerboard, and travel too slowly.

MAX_STEPS_A_SECOND = 5000
MAX_REPLAY_STEPS = 1_000_000
MAX_REPLAY_UPDATES = 1e11

# Cells a step. The rule is stable up to √½, and bends its waves' speeds least close to that.
_COURANT = 0.68
_STEPS_A_PERIOD = 16
_STEPS_A_HALF_LIFE = 8
_HALF_LIVES_REMEMBERED = 8  # This leaves 0.4%.
# By diffusion a dent's variance grows this many times before 0.4% of its depth is left.
_SPREADING_REMEMBERED = 16
# Many faint dents add up, so rain, and a paddle's start, take longer to be forgotten.
_STEADY_SPREADING_REMEMBERED = 200
_PERIODS_REMEMBERED = 20
_LONGEST_MEMORY_S = 3600.0


@dataclass(frozen=True)
class RipplePlan:
    """For `next = h + keep * (h - previous) + gain * (mean4(h) - h)`."""

    cell: float  # m
    speed: float  # m/s, where the water is deepest
    step_seconds: float
    keep: float
    gain: float
    settle: float
    """A factor on the whole state each step, which is 1 unless quakes add water."""
    memory_steps: int
    """What happened longer ago than this has faded."""


def plan_ripples(ripples: Ripples, water_depth: float | None) -> RipplePlan:
    """The longest step that is stable and still follows the paddles and the damping."""
    cell = ripples.size / ripples.cells
    speed = _top_speed(ripples, water_depth)
    periods = [paddle.period / _STEPS_A_PERIOD for paddle in ripples.paddles]
    step = min([_COURANT * cell / speed, *periods])
    keep, gain, settle = 0.0, 1.0, 1.0
    if ripples.mode == "wave":
        step = min(step, ripples.half_life / _STEPS_A_HALF_LIFE)
        keep = 2 ** (-2 * step / ripples.half_life)  # An amplitude falls by √keep a step.
        gain = 2 * (1 + keep) * (speed * step / cell) ** 2
    memory = _memory_steps(ripples, cell, step, keep, gain)
    if ripples.quakes:  # The water that they lift has to drain, or it could never be forgotten.
        settle = 2 ** (-step / ripples.half_life)
        memory = _HALF_LIVES_REMEMBERED * ripples.half_life / step
        if ripples.mode == "wave":
            keep, gain = 1.0, 4 * (speed * step / cell) ** 2
    memory = min(memory, _LONGEST_MEMORY_S / step)
    return RipplePlan(cell, speed, step, keep, gain, settle, math.ceil(memory))


def check_ripple_work(ripples: Ripples, water_depth: float | None) -> None:
    """Refuse a patch that would need an unreasonable number of steps."""
    if ripples.speed == "depth" and water_depth is None:
        raise KeyedError(("ripples", "speed"), '"depth" needs water.depth to be given')
    plan = plan_ripples(ripples, water_depth)
    coarser = "lower ripples.cells or ripples.speed, or raise ripples.size"
    if 1 / plan.step_seconds > MAX_STEPS_A_SECOND:
        raise KeyedError(
            ("ripples",),
            f"needs {1 / plan.step_seconds:,.0f} steps a second, and the limit is "
            f"{MAX_STEPS_A_SECOND:,}; {coarser}",
        )
    most = min(MAX_REPLAY_STEPS, MAX_REPLAY_UPDATES // ripples.cells**2)
    if plan.memory_steps > most:
        raise KeyedError(
            ("ripples",),
            f"a jump in time would replay {plan.memory_steps:,} steps, and the limit for "
            f"{ripples.cells} cells is {most:,.0f}; {_shorter_memory(ripples, plan)}, {coarser}",
        )


def _top_speed(ripples: Ripples, water_depth: float | None) -> float:
    return math.sqrt(GRAVITY * (water_depth or 0)) if ripples.speed == "depth" else ripples.speed


def _memory_steps(ripples: Ripples, cell: float, step: float, keep: float, gain: float) -> float:
    """Waves fade by damping. What is too wide to swing, and all in "average", only spreads."""
    radii = [max(drop.radius / cell, NARROWEST_DROP_CELLS) for drop in ripples.drops]
    variance = max(
        _SPREADING_REMEMBERED * max(radii, default=0) ** 2,
        _STEADY_SPREADING_REMEMBERED * RAINDROP_CELLS**2,
    )
    spreading = variance * 2 * (1 - keep) / gain
    if ripples.mode == "wave":
        return _HALF_LIVES_REMEMBERED * ripples.half_life / step + spreading
    slowest = max((paddle.period for paddle in ripples.paddles), default=0)
    return max(_PERIODS_REMEMBERED * slowest / step, spreading)


def _shorter_memory(ripples: Ripples, plan: RipplePlan) -> str:
    if ripples.mode == "average":
        return "use smaller drops or quicker paddles"
    damped_by = _HALF_LIVES_REMEMBERED * ripples.half_life / plan.step_seconds
    is_overdamped = plan.memory_steps > 2 * damped_by
    return f"{'raise' if is_overdamped else 'lower'} ripples.half_life"
