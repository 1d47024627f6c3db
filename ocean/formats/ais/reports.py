"""`Reports`: the vessels of an AIS file, and where each was when."""

import enum
import functools
import hashlib
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Bools, Floats, Integers
from ocean.formats.chart import Chart
from ocean.formats.fixes import middle_of

MAX_VESSELS, MAX_REPORTS = 5000, 5_000_000


class Status(enum.IntEnum):
    """The navigational statuses that matter here, by their codes."""

    OTHER = 0
    AT_ANCHOR = 1
    MOORED = 5


class Particulars(NamedTuple):
    """What a vessel says of itself. Lengths are in metres, and 0 where it does not say."""

    mmsi: str
    name: str
    type_code: int
    length: float
    beam: float
    antenna: tuple[float, float]
    """How far it is ahead of the middle, and to starboard."""


@dataclass(frozen=True, eq=False)
class Reports:
    """Each array has a row for each fix, by vessel and then by time."""

    vessels: tuple[Particulars, ...]
    owners: Integers
    """The index of each one's vessel."""
    times: Floats
    """In Unix time."""
    latitudes: Floats
    longitudes: Floats
    headings: Floats
    """In degrees, and NaN where there is none."""
    statuses: NDArray[np.int8]
    are_stopped: Bools
    """Whether each gives a speed of under half a knot."""

    @functools.cached_property
    def middle(self) -> Chart:
        """Of the box that holds them."""
        return middle_of(self.latitudes, self.longitudes)

    @functools.cached_property
    def span(self) -> tuple[float, float]:
        """The first time and the last."""
        return float(self.times.min()), float(self.times.max())

    @functools.cached_property
    def digest(self) -> bytes:
        """Of all that it holds."""
        digest = hashlib.sha256(repr(self.vessels).encode())
        for field in fields(self)[1:]:
            digest.update(np.ascontiguousarray(getattr(self, field.name)).data)
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reports) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)
