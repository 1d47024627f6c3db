"""The points that an object passes through, from a scene or from a CSV file."""

import csv
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import ValidationError

from ocean.errors import TAKES_A_POINT, SceneError
from ocean.scene.fields import MAX_TIME_S, Point, Table, bearing, number
from ocean.scene.files import read_text
from ocean.scene.problems import explain

MAX_WAYPOINTS = 100_000

_MAX_FILE_MB = 20
_NEEDED = ("time", "x", "z")
_BLANKS = ("", "-", "na", "n/a", "nan")
_FAILED_FORMULA = re.compile(r"#[A-Z][A-Z/0]+[!?]?|#{3,}")  # As #N/A, which is no comment.
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+")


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
    rows = dict(_rows(lines, header, columns, delimiter, path))
    _check_commas(rows, path)
    track = [_waypoint(cells, f"{path}: line {line}") for line, cells in rows.items()]
    if not 0 < len(track) <= MAX_WAYPOINTS:
        raise SceneError(f"{path}: must have from 1 to {MAX_WAYPOINTS:,} rows, not {len(track):,}")
    if (index := first_out_of_order(track)) is not None:
        line = list(rows)[index]
        raise SceneError(f"{path}: line {line}: time must be later than the one before")
    return tuple(track)


def _find_header(lines: list[str], path: Path) -> tuple[int, list[str], str]:
    for (index, line), delimiter in itertools.product(enumerate(lines[:50]), ",;\t"):
        # A unit may follow a title, as in "time (s)" or "x [m]".
        cells = _cells(line.lstrip("# "), delimiter)
        columns = [re.split(r"[(\[]", cell.lower())[0].strip() for cell in cells]
        if set(_NEEDED) <= set(columns):
            if twice := [name for name in (*_NEEDED, "heading") if columns.count(name) > 1]:
                raise SceneError(f"{path}: line {index + 1}: has the column {twice[0]} twice")
            return index, columns, delimiter
    raise SceneError(f"{path}: has no header row with the columns {', '.join(_NEEDED)}")


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # Only a vast cell fails, and it is then refused as no number.
        cells = [line[:40]]
    return [cell.strip() for cell in cells]


def _rows(
    lines: list[str], header: int, columns: list[str], delimiter: str, path: Path
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each by its line, with only the columns that are read."""
    titles = _cells(lines[header], delimiter)
    for line, text in enumerate(lines[header + 1 :], start=header + 2):
        cells = _cells(text, delimiter)
        if any(cells) and cells != titles and not _is_comment(cells):
            if any(cells[len(columns) :]):
                raise SceneError(f"{path}: line {line}: has more cells than the header")
            row = dict(zip(columns, cells, strict=False))
            yield line, {k: row.get(k, "").replace("\u2212", "-") for k in (*_NEEDED, "heading")}


def _is_comment(cells: list[str]) -> bool:
    is_failure = _FAILED_FORMULA.fullmatch(cells[0]) and any(cells[1:])
    return cells[0].startswith("#") and not is_failure


def _check_commas(rows: dict[int, dict[str, str]], path: Path) -> None:
    """1,200 is read as 1.2 only where another number shows that commas are decimal."""
    cells = [(line, text) for line, row in rows.items() for text in row.values() if "," in text]
    unsure = [(line, text) for line, text in cells if _THOUSANDS.fullmatch(text)]
    if unsure and len(unsure) == sum(bool(_DECIMAL_COMMA.fullmatch(text)) for _, text in cells):
        line, text = unsure[0]
        raise SceneError(f"{path}: line {line}: {text} may be thousands or not; {TAKES_A_POINT}")


def _waypoint(cells: dict[str, str], place: str) -> Waypoint:
    def value(column: str) -> float:
        text = cells[column]
        try:
            return float(text.replace(",", "."))
        except ValueError:
            hint = f"; {TAKES_A_POINT}" * ("," in text)
            raise SceneError(f"{place}: {column} must be a number, not '{text}'{hint}") from None

    heading = None if cells["heading"].lower() in _BLANKS else value("heading")
    try:
        return Waypoint(time=value("time"), position=(value("x"), value("z")), heading=heading)
    except ValidationError as error:
        raise SceneError(f"{place}: {explain(error, Waypoint)[0]}") from None
