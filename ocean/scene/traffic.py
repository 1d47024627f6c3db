"""The schema of `[[traffic]]` and `[current]`."""

from collections.abc import Hashable
from pathlib import Path
from typing import Annotated

from ocean.scene.attachments import ATTACHMENT, Contents, ReadingTable
from ocean.scene.fields import KeyedError, Table, bearing, number

MAX_TRAFFIC_FILES = 32

_Degrees = Annotated[float, number(-360, 360, "degrees")]


class Traffic(ReadingTable):
    """Vessels from an AIS file. [A real place](real-places.md) says more."""

    file: Annotated[str, ATTACHMENT]
    """A .csv of reports, which may be packed as a .zip, .gz or .zst."""
    bounds: tuple[_Degrees, _Degrees, _Degrees, _Degrees] | None = None
    """South, west, north and east. Reports from outside are left out."""

    _READING_KEYS = ("file", "bounds")

    def _read(self, context: Contents) -> Hashable:
        from ocean.formats.ais.reading import read_reports

        if self.bounds and not -90 <= self.bounds[0] < self.bounds[2] <= 90:
            raise KeyedError(("bounds",), "must be south, west, north and east, in that order")
        return read_reports(Path(self.file), self.bounds)


class Current(Table):
    """A stream that is the same everywhere. It carries the waves, and whatever drifts."""

    speed: float = number(0, 10, "m/s", 0.0)
    """How fast the water goes over the ground."""
    toward: float = bearing(0.0)
    """Where it goes. Wind and waves are named by where they come from."""
