"""The shape of a swell as it steepens, breaks and runs up a beach.

`shaders/surface/breakers.glsl` is the same, and explains it.
"""

import math

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.waves.coast.refraction import Refracted
from ocean.waves.coast.swells import LOOP_CRESTS, Swell

# A few slow waves each. Their rows: cycles a crest, cycles a wavelength along it, and amplitude.
SET_WAVES = np.array([[37, 23, 59, 101], [0.17, -0.43, 0.97, -2.3], [0.33, 0.24, 0.17, 0.12]])
WANDER_WAVES = np.array([[19, 43, 71, 83], [0.31, -0.9, 2.9, -7.3], [0.13, 0.055, 0.02, 0.008]])
SCALLOP_WAVES = np.array([[97, 159, 61], [3.1, 7.9, 23.0], [0.7, 0.34, 0.1]])
SCALLOP_WAVES[0] /= LOOP_CRESTS
SET_WAVES[0] /= LOOP_CRESTS
WANDER_WAVES[0] /= LOOP_CRESTS
SET_MEAN = 1 / math.sqrt(1 + float(np.sum(SET_WAVES[2] ** 2)) / 2)  # It keeps the sea's energy.

# With the water that a wave piles up, it breaks at 0.78 of the still depth.
BREAKER_INDEX, SET_UP = 0.72, 0.1
BORE_SHARE = 0.64  # Of the breaking height.
COLLAPSED = 1.6  # The breaking ratio by which a breaker has become a bore.
BREAKING_ONSET = (0.96, 1.04)  # The breaking ratios between which white water appears.
REFORMING = (0.38, 0.54)  # Under these depth ratios a broken wave forms again, as behind a bar.
PITCHING = (0.8, 1.0)  # The depth ratios between which the crest is thrown forward.
PLUNGING_IRIBARREN = (0.1, 0.6)  # From spilling to plunging.
# Stockdon et al. (2006): the factor on run-up; and the terms of set-up, incident and slow swash.
STOCKDON = (1.1, 0.35, 0.563, 0.004)
SHARPEST, BORE_SHARPNESS = 0.88, 0.86
MOST_ASYMMETRY = 0.17  # turns
LEAN, PITCH = 0.2, 0.45  # In wave heights: how far the top of any wave leans, and of a breaker.
LIP_THROW, LIP_FALL = 1.0, 0.85  # In wave heights, where it plunges.
SPILLING_LIP = 0.35  # Of a plunging one.
# The breaking ratios between which the lip flies, and between which it is lost in the roller.
LIP_FLIGHT, LIP_LANDED = (0.94, 1.14), (1.14, 1.35)
RUN_UP_SHARE = 0.75  # Of the height that 2% of waves reach, for a wave of the significant height.
BACKWASH = 0.12  # Of the run-up.
SWASH_DEPTHS = 1.6  # In run-ups.
SWASH_THINNING = 0.6


def breaker_displacement(
    swell: Swell, run_up_length: float, here: Refracted, depths: Floats, time: float
) -> Floats:
    """(N, 3): dx, height and dz."""
    turns, unbroken = swell.turns_at(time) - here.lag, swell.height * here.gain + 1e-6
    if not swell.approach.is_regular:
        turns = turns + _slow_waves(WANDER_WAVES, turns, here.along)
        unbroken = unbroken * SET_MEAN * (1 + _slow_waves(SET_WAVES, turns, here.along))
    breaking_ratio = unbroken / (BREAKER_INDEX * (here.sill + SET_UP * unbroken))
    collapse = smoothstep(1.0, COLLAPSED, breaking_ratio)
    height = unbroken / np.maximum(breaking_ratio, 1) * (1 + (BORE_SHARE - 1) * collapse)
    depth_ratio = np.minimum(height / (BREAKER_INDEX * (depths.clip(0) + SET_UP * unbroken)), 1)
    breaking = smoothstep(*BREAKING_ONSET, breaking_ratio) * smoothstep(*REFORMING, depth_ratio)

    steepness = np.maximum(depth_ratio, BORE_SHARPNESS * breaking)
    sharpness = SHARPEST * steepness * np.sqrt(steepness)
    even, tilt = (
        np.exp(-1j * math.tau * turns),
        np.exp(1j * math.tau * MOST_ASYMMETRY * steepness**2),
    )
    wave = tilt * (even - sharpness) / (1 - sharpness * even)
    surf_length = np.sqrt(unbroken * run_up_length)
    plunging = smoothstep(*PLUNGING_IRIBARREN, here.bed_slope * surf_length / unbroken)
    top, pitching = (1 + wave.real) / 2, smoothstep(*PITCHING, depth_ratio)
    thrown, fallen = pitching * _lip(breaking_ratio, plunging, top)
    forward = thrown + (LEAN * steepness + PITCH * pitching * (1 - collapse)) * top**3
    forward -= swell.choppiness / 2 * (1 - sharpness) * wave.imag
    forward *= height / (np.hypot(here.cycles_x, here.cycles_z) + 1e-20)
    rise = height / 2 * (wave.real + sharpness * tilt.real) - height * fallen
    reach = 1 if swell.approach.is_regular else _scallops(np.floor(turns), here.along)
    rise += _swash(turns, _run_up(here.bed_slope, surf_length, unbroken), reach, depths)
    return np.column_stack([forward * here.cycles_x, rise, forward * here.cycles_z])


def _slow_waves(waves: Floats, turns: Floats, along: Floats) -> Floats:
    saws = 2 * ((np.column_stack([turns, along]) @ waves[:2]) % 1) - 1
    total: Floats = 4 * saws * (1 - np.abs(saws)) @ waves[2]
    return total


def _lip(breaking_ratio: Floats, plunging: Floats, top: Floats) -> Floats:
    flown = np.interp(breaking_ratio, LIP_FLIGHT, (0, 1)) * top**8
    size = SPILLING_LIP + (1 - SPILLING_LIP) * plunging
    size *= 1 - smoothstep(*LIP_LANDED, breaking_ratio)
    return np.array([LIP_THROW * size * flown, LIP_FALL * size * flown**3])


def _scallops(crests: Floats, along: Floats) -> Floats:
    saws = (np.column_stack([crests, along]) @ SCALLOP_WAVES[:2]) % 1
    factors: Floats = 1 + (4 * saws * (1 - saws) - 2 / 3) @ SCALLOP_WAVES[2]
    return factors


def _run_up(slope: Floats, surf_length: Floats, unbroken: Floats) -> Floats:
    factor, set_up, incident, slow = STOCKDON
    highest = factor * surf_length * (set_up * slope + np.sqrt(incident * slope**2 + slow) / 2)
    run_up: Floats = np.minimum(RUN_UP_SHARE * highest, unbroken / 2)
    return run_up


def _swash(turns: Floats, run_up: Floats, reach: Floats | float, depths: Floats) -> Floats:
    flight = 2 * (turns % 1) / (1 + turns % 1)
    level = run_up * ((reach + BACKWASH) * 4 * flight * (1 - flight) - BACKWASH)
    level *= 1 - smoothstep(0.0, SWASH_DEPTHS * run_up, depths)
    thinned: Floats = level - SWASH_THINNING * (level - (-depths).clip(0)).clip(0)
    return thinned
