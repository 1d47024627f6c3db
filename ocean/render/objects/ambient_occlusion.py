"""How much of the sky reaches each place in and around a model. It is baked on a grid."""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Floats, Integers
from ocean.formats.meshes.model import Model
from ocean.progress import slow

SEA_BRIGHTNESS = 0.25  # Against the sky's.

_CELLS, _MOST_ALONG_A_SIDE = 60_000, 112
_MARGIN_CELLS = 2
_SURFACE_POINTS = 150_000
_SOLID_AREA = 0.7  # So much surface in a cell, against one of its faces, makes it opaque.
_CLOTH_OPACITY = 0.45
_LATTICE = [each for each in itertools.product(range(-2, 3), repeat=3) if math.gcd(*each) == 1]


class OcclusionVolume(NamedTuple):
    """In the object's axes, and the model's units."""

    texels: NDArray[np.uint8]
    """(z, y, x, 4): the light that arrives as linear spherical harmonics. A surface with the normal
    n gets `dot(rgb - 0.5, n) + a` of what an open sky gives a level one.
    """
    corner: Floats
    cell: float


@functools.lru_cache(maxsize=32)
@slow("Shading the models")
def occlusion_volume(model: Model, axes: tuple[tuple[float, ...], ...]) -> OcclusionVolume:
    """`axes` turn the file's own into the object's."""
    triangles = model.triangles() @ np.transpose(axes)
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    cell = max(np.cbrt(np.prod(high - low) / _CELLS), (high - low).max() / _MOST_ALONG_A_SIDE)
    corner = low - _MARGIN_CELLS * cell
    # Odd sides keep a software driver from compiling again for one that is a power of two.
    shape = (np.ceil((high - low) / cell).astype(int) + 2 * _MARGIN_CELLS) | 1
    clear = 1 - _opacity((triangles - corner) / cell, _face_opacities(model), shape)
    seen = np.array([_seen_along(clear, step) for step in _LATTICE]).reshape(len(_LATTICE), -1)
    harmonics = (seen.T @ _harmonics() + (0.5, 0.5, 0.5, 0)).reshape(*shape, 4)
    texels = np.rint(255 * harmonics.clip(0, 1)).astype(np.uint8)
    return OcclusionVolume(texels.transpose(2, 1, 0, 3), corner, float(cell))


def _face_opacities(model: Model) -> Floats:
    materials = (part.material for part in model.parts)
    shares = [
        _CLOTH_OPACITY if each.is_cloth else each.colour[3] if each.is_blended else 1.0
        for each in materials
    ]
    return np.repeat(shares, [len(part.faces) for part in model.parts])


def _opacity(triangles: Floats, shares: Floats, shape: Integers) -> Floats:
    """Of each cell, from points that are spread evenly over triangles which are given in cells."""
    edges = triangles[:, 1:] - triangles[:, :1]
    areas = np.cumsum(shares * np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1) / 2)
    counts = np.arange(_SURFACE_POINTS) + 0.5
    chosen = np.searchsorted(areas, counts * areas[-1] / _SURFACE_POINTS)
    across = np.outer(counts, (0.7548776662, 0.5698402910)) % 1  # Roberts's R2 sequence.
    across = np.where(across.sum(axis=1, keepdims=True) > 1, 1 - across, across)
    points = triangles[chosen, 0] + np.einsum("pe,pea->pa", across, edges[chosen])
    cells = np.ravel_multi_index(tuple(points.astype(int).T), tuple(shape))
    held = np.bincount(cells, minlength=shape.prod()) * areas[-1] / _SURFACE_POINTS
    opacity: Floats = np.minimum(held / _SOLID_AREA, 1).astype(np.float32).reshape(shape)
    return opacity


def _seen_along(clear: Floats, step: tuple[int, ...]) -> Floats:
    """The transmittance from each cell to the outside. Each round doubles the rays' length."""
    seen, stride = np.ones_like(clear), np.array(step)
    _multiply_by_shifted(seen, clear, stride)
    if np.abs(stride).max() > 1:  # A long step must not leap over a wall.
        _multiply_by_shifted(seen, clear, np.fix(stride / 2).astype(int))
    while np.all(np.abs(stride) < clear.shape):
        _multiply_by_shifted(seen, seen, stride)
        stride *= 2
    return seen


def _multiply_by_shifted(target: Floats, source: Floats, shift: Integers) -> None:
    spans = list(zip(shift.tolist(), target.shape, strict=True))
    here = tuple(slice(max(-by, 0), side - max(by, 0)) for by, side in spans)
    there = tuple(slice(max(by, 0), side - max(-by, 0)) for by, side in spans)
    target[here] *= source[there]


@functools.cache
def _harmonics() -> Floats:
    """(directions, 4): what each of the lattice's directions adds, for the sky nearest it."""
    lattice = np.array(_LATTICE) / np.linalg.norm(_LATTICE, axis=1, keepdims=True)
    count = 2000
    heights, turns = (
        1 - (2 * np.arange(count) + 1) / count,
        np.arange(count) * math.pi * (3 - 5**0.5),
    )
    level = np.sqrt(1 - heights**2)
    sphere = np.column_stack([level * np.cos(turns), heights, level * np.sin(turns)])
    brightness = np.where(heights > 0, 1, SEA_BRIGHTNESS)[:, None] / count
    sums = np.zeros((len(lattice), 4), np.float32)
    terms = brightness * np.column_stack([2 * sphere, np.ones(count)])
    np.add.at(sums, (sphere @ lattice.T).argmax(axis=1), terms)
    return sums
