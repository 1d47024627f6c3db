"""Numbers that several packages share."""

GRAVITY = 9.81  # m/s²
WATER_DENSITY = 1025.0  # kg/m³
WATER_INDEX = 1.333  # Of refraction.
SEA_ALBEDO = 0.06  # The share of daylight that the open sea sends back.

FFT_SAMPLES = 256  # Along a wave tile's side.
FFT_MODES = FFT_SAMPLES // 2  # Half the FFT stays empty, so every wave has 4 samples or more.
EARTH_RADIUS = 6_371_000.0  # m
METRES_IN_A_FOOT = 0.3048
KNOT = 1852 / 3600  # m/s
