"""An island's heights in NumPy, as in shaders/terrain/generate/shape.kernel."""

import zlib

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.cache import stored
from ocean.progress import slow
from ocean.scene.landmarks import Island
from ocean.world.island_erosion import eroded

# In deep water the seabed is out of sight. The land's slopes go down this far to meet it.
DEEP_SEABED_M = 150.0
TILE_RADII = 4.0  # An island's tile is this many radii wide, and its rim lies on the seabed.
GULLY_OCTAVES = 6
WIDEST_GULLY = 0.42
GULLY_DEPTH = 0.085  # Of the widest, on a slope of 1.
GULLY_FALL_OFF = 0.5
GULLY_LACUNARITY = 2.07  # Not quite 2, so that no two octaves line up.
BEACH_HEIGHT, BEACH_FLATTENING = 0.05, 0.8  # Land so near sea level loses that share of its slope.
STRIPES_A_CELL = 0.85
SHELF_EDGE, FOOT = 0.3, 0.49  # In tiles. Between these the shelf falls away to the seabed.

_USUAL_HEIGHT_PER_RADIUS = 0.35
_TEXELS, _SUMMIT_TEXELS = 384, 3
_OCTAVES_HELD = 4  # The finer gullies are no wider than a texel.
_NUDGE = 0.004
_STRIPE_REACH = 1.25


def summit_height(island: Island) -> float:
    """In metres."""
    return island.height or _USUAL_HEIGHT_PER_RADIUS * island.radius


def island_seed(island: Island, seed: int) -> int:
    """It comes from its place and not its index, so adding an island leaves the others alone."""
    return zlib.crc32(np.array(island.position, "<f8") + 0.0, seed)


def island_heights(island: Island, seed: int, seabed_depth: float) -> Floats:
    """Return its tile in metres, as shaders/terrain/generate/heightmap.kernel does near the sea."""
    summit_tiles = summit_height(island) / (TILE_RADII * island.radius)
    shape = _worn_shape(island_seed(island, seed), summit_tiles, island.erosion)
    heights = shape * summit_height(island)
    heights = np.where(heights < 0, seabed_depth * np.tanh(heights / seabed_depth), heights)
    sunk = smoothstep(SHELF_EDGE, FOOT, np.abs(_places()) / TILE_RADII) ** 3
    sloped: Floats = heights - sunk * (heights + seabed_depth)
    return sloped


def _places() -> np.ndarray:
    """In radii, as x + iz."""
    line = TILE_RADII * ((np.arange(_TEXELS) + 0.5) / _TEXELS - 0.5)
    return line + 1j * line[:, None]


@slow("Raising the islands")
@stored
def _worn_shape(seed: int, summit_tiles: float, erosion: float) -> Floats:
    """Return an island's eroded heights, scaled so that its summit is at 1."""
    return _to_summit(eroded(summit_tiles * _to_summit(_shape(seed)), erosion))


def _to_summit(shape: Floats) -> Floats:
    blocks = shape.reshape(-1, _SUMMIT_TEXELS, _TEXELS // _SUMMIT_TEXELS, _SUMMIT_TEXELS)
    scaled: Floats = shape / blocks.mean(axis=(1, 3)).max()
    return scaled


def _shape(seed: int) -> Floats:
    place, noise = _places(), _Noise(seed)
    height, east, south = (_massif(place + _NUDGE * nudge, noise) for nudge in (0, 1, 1j))
    height = _with_gullies(place, height, (east - height + 1j * (south - height)) / _NUDGE, noise)
    beach = BEACH_HEIGHT * smoothstep(-0.25, 0.25, noise.gradient(place * 2.2, 7)) + 1e-4
    flattened: Floats = height - BEACH_FLATTENING * beach * np.tanh(height / beach)
    return flattened


class _Noise:
    """The patterns of shaders/terrain/generate/patterns.glsl. Vectors are complex numbers."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def random(self, *key: np.ndarray | int) -> np.ndarray:
        """Return the first two of pcg3d's numbers, as one complex number."""
        x, y, z = (np.atleast_1d(each).astype(np.int64).astype(np.uint32) for each in key)
        x, y, z = (each * np.uint32(1664525) + np.uint32(1013904223) for each in (x, y, z))
        for _ in range(2):
            x = x + y * z
            y = y + z * x
            z = z + x * y
            x, y, z = (each ^ (each >> np.uint32(16)) for each in (x, y, z))
        return np.asarray(((x >> 9) + 0.5 + 1j * ((y >> 9) + 0.5)) / 2**23)

    def gradient(self, place: np.ndarray, stream: int) -> Floats:
        """Return Perlin's noise."""
        place = place + self.random(self.seed, stream, 1)
        cell = np.floor(place.real) + 1j * np.floor(place.imag)
        f = place - cell
        right, down = (each**3 * (10 + each * (6 * each - 15)) for each in (f.real, f.imag))
        a, b, c, d = (
            ((2 * self._of_cell(cell + corner, stream) - 1 - 1j).conj() * (f - corner)).real
            for corner in (0, 1, 1j, 1 + 1j)
        )
        near, far = a + right * (b - a), c + right * (d - c)
        blended: Floats = near + down * (far - near)
        return blended

    def stripes(self, place: np.ndarray, across: np.ndarray, stream: int) -> np.ndarray:
        """Return phasor noise."""
        own, waves, total = np.floor(place.real) + 1j * np.floor(place.imag), 0 * place, 1e-6
        for step in (x + 1j * z for x in (-1, 0, 1) for z in (-1, 0, 1)):
            offset = place - own - step - (0.25 + 0.25j) - self._of_cell(own + step, stream) / 2
            weight = np.maximum(1 - np.abs(offset / _STRIPE_REACH) ** 2, 0) ** 4
            waves += weight * np.exp(2j * np.pi * STRIPES_A_CELL * (offset * across.conj()).real)
            total = total + weight
        stripes: np.ndarray = waves / np.maximum(np.abs(waves), 0.55 * total)
        return stripes

    def _of_cell(self, cell: np.ndarray, stream: int) -> np.ndarray:
        return self.random(cell.real, cell.imag, (self.seed + 0x9E3779B9 * stream) % 2**32)


def _massif(place: np.ndarray, noise: _Noise) -> Floats:
    (random,) = noise.random(noise.seed, 0, 0)
    turned, stretch = place * np.exp(-2j * np.pi * random.real), 1.05 + 0.2 * random.imag
    within = 1 - np.sqrt((turned.real / stretch) ** 2 + (turned.imag * stretch) ** 2 + 0.12**2)
    within += 0.42 * noise.gradient(place * 1.25, 1) + 0.17 * noise.gradient(place * 2.9, 2)
    winding = 0.25 * (noise.gradient(place * 1.7, 3) + 1j * noise.gradient(place * 1.7, 4))
    crease = noise.gradient((place + winding) * 1.35, 5)
    ridges = (1 - np.minimum(1.5 * np.sqrt(crease**2 + 0.002), 1)) ** 2
    peaks = 1 + 0.7 * noise.gradient(place * 2.6, 6)
    heights: Floats = smoothstep(-0.12, 0.8, within) * peaks * (0.3 + 0.62 * ridges)
    heights += 0.22 * within - 0.02
    return heights


def _with_gullies(place: np.ndarray, height: Floats, slope: np.ndarray, noise: _Noise) -> Floats:
    width, depth = WIDEST_GULLY, GULLY_DEPTH * smoothstep(-0.12, 0.3, height)
    on_a_slope, ridge = smoothstep(0, 0.7, np.abs(slope)), np.clip(3 * height - 1, -1, 1)
    for octave in range(_OCTAVES_HELD):
        across = 1j * slope / (np.abs(slope) + 1e-20)
        stripe = noise.stripes(place / width, across, 10 + octave)
        ridge = ridge + on_a_slope * (stripe.real - ridge)
        height = height + depth * (ridge - 0.3)
        steepening = np.clip(3 * stripe.imag, -1, 1) * depth * 2 * np.pi * STRIPES_A_CELL / width
        slope = slope - across * steepening
        on_a_slope = np.sqrt(on_a_slope) * smoothstep(-0.1, 0.5, np.abs(stripe.imag))
        width, depth = width / GULLY_LACUNARITY, depth * GULLY_FALL_OFF
    return height
