"""The points that an object passes through, from a scene or from a CSV file."""

import csv
import itertools
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from ocean.errors import SceneError
from ocean.scene.fields import MAX_TIME_S, Point, Table, bearing, number
from ocean.scene.files import read_text
from ocean.scene.problems import explain

MAX_WAYPOINTS = 100_000

_MAX_FILE_MB = 20
_NEEDED = ("time", "x", "z")


class Waypoint(Table):
    """Where an object is at a time."""

    time: float = number(-MAX_TIME_S, MAX_TIME_S, "s")
    """Each must be later than the last."""
    position: Point
    """x and z."""
    heading: float | None = bearing(None)
    """Where the bow points. Unless every point has one, it follows the track."""


def first_out_of_order(track: Sequence[Waypoint]) -> int | None:
    """The index of a point that is no later than the one before."""
    pairs = enumerate(itertools.pairwise(track), start=1)
    return next((index for index, (a, b) in pairs if b.time - a.time < 1e-6), None)


def read_track(path: Path) -> tuple[Waypoint, ...]:
    """The columns time, x, z and perhaps heading. All else is passed over."""
    lines = read_text(path, _MAX_FILE_MB).split("\n")
    header, columns, delimiter = _find_header(lines, path)
    track, numbers = [], []
    for row, line in enumerate(lines[header + 1 :], start=header + 2):
        cells = _cells(line, delimiter)
        if (
            any(cells)
            and not line.lstrip().startswith("#")
            and cells != _cells(lines[header], delimiter)
        ):
            if any(cells[len(columns) :]):
                raise SceneError(f"{path}: line {row}: has more cells than the header")
            track.append(_waypoint(dict(zip(columns, cells, strict=False)), f"{path}: line {row}"))
            numbers.append(row)
    if not 0 < len(track) <= MAX_WAYPOINTS:
        raise SceneError(f"{path}: must have from 1 to {MAX_WAYPOINTS:,} rows, not {len(track):,}")
    if (index := first_out_of_order(track)) is not None:
        raise SceneError(f"{path}: line {numbers[index]}: time must be later than the one before")
    return tuple(track)


def _find_header(lines: list[str], path: Path) -> tuple[int, list[str], str]:
    for (index, line), delimiter in itertools.product(enumerate(lines[:50]), ",;\t"):
        # A unit may follow a title, as in "time (s)".
        columns = [cell.lower().partition("(")[0].strip() for cell in _cells(line, delimiter)]
        if set(_NEEDED) <= set(columns):
            return index, columns, delimiter
    raise SceneError(f"{path}: has no header row with the columns {', '.join(_NEEDED)}")


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]


def _waypoint(cells: dict[str, str], place: str) -> Waypoint:
    def value(column: str) -> float:
        text = cells.get(column, "")
        try:
            return float(text.replace("\u2212", "-").replace(",", "."))
        except ValueError:
            raise SceneError(f"{place}: {column} must be a number, not '{text}'") from None

    heading = value("heading") if cells.get("heading", "NA") not in ("", "NA") else None
    try:
        return Waypoint(time=value("time"), position=(value("x"), value("z")), heading=heading)
    except ValidationError as error:
        raise SceneError(f"{place}: {explain(error, Waypoint)[0]}") from None
