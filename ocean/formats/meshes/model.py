"""`Model`: triangles and their metallic-roughness materials, whatever file they came from."""

import enum
import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.errors import SceneError

MAX_TRIANGLES = 5_000_000
MOST_UV_SETS = 2
MISSING_VERTEX = "is damaged: a face names a vertex that it does not have"

_MOST_EAR_CLIPPED_CORNERS = 20_000  # Ear clipping takes up to the square of this.


@dataclass(frozen=True, eq=False)
class Picture:
    """A texture's file, whose bytes are far fewer than its pixels."""

    data: bytes = field(repr=False)
    size: tuple[int, int]
    has_alpha: bool
    """Whether any of it is less than opaque."""

    @property
    def pixels(self) -> int:
        """How many it has."""
        return self.size[0] * self.size[1]


class Wrap(enum.Enum):
    """What a texture shows beyond its edge."""

    REPEAT = enum.auto()
    CLAMP = enum.auto()
    MIRROR = enum.auto()


@dataclass(frozen=True)
class TextureMap:
    """A picture, and how it is sampled."""

    picture: Picture
    wraps: tuple[Wrap, Wrap] = (Wrap.REPEAT, Wrap.REPEAT)
    is_pixelated: bool = False
    """Whether its texels show as squares from close by."""
    uv_set: int = 0


@dataclass(frozen=True, eq=False)
class Material:
    """A material as glTF has it. Colours are linear."""

    colour: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    roughness: float = 0.5
    metallic: float = 0.0
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    maps: Mapping[str, TextureMap] = field(default_factory=dict)
    """Under "colour", "normal", "roughness" (metal in blue) and "emission"."""
    normal_scale: float = 1.0
    """Multiplies the normal map's sideways lean."""
    alpha_cutoff: float = 0.0
    is_blended: bool = False
    """Whether its alpha lets what is behind show through."""
    is_unlit: bool = False
    """Whether it shows its own colour, whatever the light."""
    takes_paint: bool = False
    """Whether the object's `colour` multiplies it."""
    is_cloth: bool = False
    """Whether sunlight shows through it."""
    is_corrugated: bool = False
    weathering: float = 0.0
    """From 0 to 1: streaks of rust, and weed by the waterline."""


UNPAINTED = Material(takes_paint=True)


@dataclass(frozen=True, eq=False)
class Primitive:
    """Triangles of one material. All but `faces` have a row for each vertex."""

    positions: Floats
    normals: Floats
    uvs: Floats
    """Two columns for each set that its maps use, with v = 0 at the top of a picture."""
    colours: Floats
    faces: Integers
    material: Material


@dataclass(frozen=True)
class Model:
    """In its file's own axes and units. Models compare by their `digest`."""

    digest: str
    parts: tuple[Primitive, ...] = field(compare=False, repr=False)
    files: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """All that it was read from, its own first, and any that it names and lacks."""

    @property
    def triangle_count(self) -> int:
        """Of all its parts."""
        return sum(len(part.faces) for part in self.parts)

    @functools.cached_property
    def extents(self) -> tuple[float, ...]:
        """Along its x, y and z."""
        used = [part.positions[np.bincount(part.faces.ravel()).nonzero()] for part in self.parts]
        return tuple(np.ptp(np.concatenate(used).astype(float), axis=0).tolist())

    def triangles(self) -> Floats:
        """(N, 3, 3): the corners of each."""
        return np.concatenate([part.positions[part.faces] for part in self.parts]).astype(float)


def check_triangle_count(count: int) -> None:
    """Refuse a model that has too many."""
    if count > MAX_TRIANGLES:
        raise SceneError(f"its {count:,} triangles are over the limit of {MAX_TRIANGLES:,}")


def from_srgb(encoded: Floats) -> Floats:
    """Linear light, from codes of 0 to 1."""
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def transformed(part: Primitive, matrices: Floats) -> Primitive:
    """By a 4 × 4 matrix for column vectors. A stack of them gives a copy for each."""
    matrices = np.reshape(matrices, (-1, 4, 4))
    linear, copies = matrices[:, :3, :3], len(matrices)
    positions = part.positions @ linear.swapaxes(1, 2) + matrices[:, None, :3, 3]
    normals = np.nan_to_num(part.normals, posinf=0, neginf=0) @ np.linalg.pinv(linear)
    normals /= np.maximum(np.linalg.norm(normals, axis=-1, keepdims=True), 1e-30)
    faces = part.faces + len(part.positions) * np.arange(copies)[:, None, None]
    vectors = [each.astype(np.float32).reshape(-1, 3) for each in (positions, normals)]
    uvs, colours = (np.tile(each, (copies, 1)) for each in (part.uvs, part.colours))
    return Primitive(vectors[0], vectors[1], uvs, colours, faces.reshape(-1, 3), part.material)


def merged(parts: Iterable[Primitive]) -> list[Primitive]:
    """One part for each material, so that each takes one draw."""
    by_material: dict[Material, list[Primitive]] = defaultdict(list)
    for part in parts:
        by_material[part.material].append(part)
    return [_joined(alike, material) for material, alike in by_material.items()]


def _joined(parts: list[Primitive], material: Material) -> Primitive:
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    faces = np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=False)])
    positions, normals, uvs, colours = (
        np.concatenate([getattr(part, name) for part in parts], dtype=np.float32)
        for name in ("positions", "normals", "uvs", "colours")
    )
    return Primitive(positions, normals, uvs, colours, faces.astype(np.int32), material)


def triangulated(corners: Floats, sizes: Integers) -> tuple[Integers, Integers]:
    """Each triangle's three indices into `corners`, and the polygon that it came from.

    `corners` are the positions around each polygon in turn, and `sizes` how many each has.
    """
    check_triangle_count(int(np.maximum(sizes - 2, 0).sum()))
    starts = np.cumsum(sizes) - sizes
    triangles, owners = [np.empty((0, 3), int)], [np.empty(0, int)]
    for size in np.unique(sizes[sizes >= 3]).tolist():
        polygons = np.flatnonzero(sizes == size)
        fan = np.column_stack([np.zeros(size - 2, int), np.arange(1, size - 1), np.arange(2, size)])
        cuts = np.tile(fan, (len(polygons), 1, 1))
        if 3 < size <= _MOST_EAR_CLIPPED_CORNERS:
            _recut_concave(cuts, corners[starts[polygons, None] + np.arange(size)])
        triangles.append((starts[polygons, None, None] + cuts).reshape(-1, 3))
        owners.append(polygons.repeat(size - 2))
    return np.concatenate(triangles), np.concatenate(owners)


def _recut_concave(fans: Integers, outlines: Floats) -> None:
    """Replaces each fan that folds back on itself, and so would spill over its outline."""
    from mapbox_earcut import triangulate_float64

    spokes = outlines[:, 1:] - outlines[:, :1]
    areas = np.cross(spokes[:, :-1], spokes[:, 1:])
    normals = areas.sum(axis=1)
    ring_ends = np.array([outlines.shape[1]], np.uint32)
    for index in np.flatnonzero((np.einsum("ptd,pd->pt", areas, normals) < 0).any(axis=1)):
        flat = np.delete(outlines[index], np.abs(normals[index]).argmax(), axis=1)
        ears = triangulate_float64(np.ascontiguousarray(flat, float), ring_ends).reshape(-1, 3)
        fans[index] = 0  # Corners in a line give fewer triangles, and the rest stay flattened.
        fans[index, : len(ears)] = ears
