"""`Model`: triangles and their metallic-roughness materials, whatever file they came from."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ocean.arrays import Floats, Integers

MAX_TRIANGLES = 5_000_000


@dataclass(frozen=True, eq=False)
class Finish:
    """A material as glTF has it. Colours are linear."""

    colour: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    roughness: float = 0.5
    metallic: float = 0.0
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    maps: Mapping[str, bytes] = field(default_factory=dict)
    """Picture files, under "colour", "normal", "roughness" (metal in blue) and "emission"."""
    normal_scale: float = 1.0
    """Multiplies the normal map's sideways lean."""
    alpha_cutoff: float = 0.0
    takes_paint: bool = False
    """Whether the object's `colour` multiplies it."""
    is_cloth: bool = False
    """Whether sunlight shows through it."""
    weathering: float = 0.0
    """From 0 to 1: streaks of rust, and weed by the waterline."""


@dataclass(frozen=True, eq=False)
class Part:
    """Triangles of one finish. All but `faces` have a row for each vertex."""

    positions: Floats
    normals: Floats
    uvs: Floats
    """With v = 0 at the top of a picture."""
    colours: Floats
    faces: Integers
    finish: Finish


@dataclass(frozen=True)
class Model:
    """In its file's own axes and units. Models compare by their `digest`."""

    digest: str
    parts: tuple[Part, ...] = field(compare=False, repr=False)
    files: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """All that it was read from, its own first, and any that it names and lacks."""

    @property
    def triangle_count(self) -> int:
        """Of all its parts."""
        return sum(len(part.faces) for part in self.parts)

    @functools.cached_property
    def extents(self) -> tuple[float, ...]:
        """Along its x, y and z."""
        return tuple(np.ptp(self.triangles(), axis=(0, 1)).tolist())

    def triangles(self) -> Floats:
        """(N, 3, 3): the corners of each."""
        return np.concatenate([part.positions[part.faces] for part in self.parts]).astype(float)


def from_srgb(encoded: Floats) -> Floats:
    """Linear light, from codes of 0 to 1."""
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
