"""Reads a track from a CSV or a GPX file."""

import functools
import itertools
import logging
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ocean.arrays import Bools, Floats, Integers
from ocean.errors import SceneError
from ocean.formats import fixes
from ocean.formats.chart import Chart
from ocean.formats.files import read_text
from ocean.formats.tables.cells import decimal_marks, number_in
from ocean.formats.tables.csv_table import CsvTable, Row, Vocabulary
from ocean.formats.tables.dates import DateReader, check_are_no_serials, is_date
from ocean.formats.tables.units import columns_of, split_title, unit_in, words_in

MAX_WAYPOINTS = 100_000
LEAST_INTERVAL_S = 1e-6
ATTITUDE_COLUMNS = ("attitude_height", "attitude_pitch", "attitude_roll")

_NEEDED = ("time", "x", "z")
_QUANTITIES = {"time": "time", "x": "length", "z": "length", "heading": "angle", "y": "length"}
_QUANTITIES |= dict(zip(ATTITUDE_COLUMNS, ("length", "angle", "angle"), strict=True))
# The other titles that a column may have. A longitude is read as x, and a latitude as z.
_OTHER_TITLES = {
    "time": (
        "timestamp",
        "datetime",
        "date time",
        "date_time",
        "basedatetime",
        "base_date_time",
        "utc",
        "date",
    ),
    "x": ("lon", "long", "lng", "longitude"),
    "z": ("lat", "latitude"),
}
_HEMISPHERE = re.compile(r"(.*?)\s*°?\s*([NSEW])?")
_LEAPING_SPEEDS = 4.0  # Against a track's usual one.


def _columns_of(titles: list[str]) -> list[str]:
    columns = columns_of(titles)
    is_in_metres = {"x", "z"} <= set(columns)
    for column, others in _OTHER_TITLES.items():
        is_taken = "time" in columns if column == "time" else is_in_metres
        if not is_taken and (found := [each for each in others if each in columns]):
            columns = [f"{each} " if each == column else each for each in columns]
            columns[columns.index(found[0])] = column
    return columns


_VOCABULARY = Vocabulary(
    needed=_NEEDED,
    is_known=_QUANTITIES.__contains__,
    columns_of=_columns_of,
    skips_untitled=True,
    hint="; x points east and z south, in metres, or latitude and longitude take their place",
)
_MAX_FILE_MB = 20
_BLANKS = ("", "-", "na", "n/a", "nan", "null", "none")
_FAILED_FORMULA = re.compile(r"#[A-Z][A-Z/0]+[!?]?|#{3,}")  # As #N/A, which is no comment.
_NO_AIS_HEADING = 511
_OTHER_WAYS = {"x": "west north south up", "z": "north east west up down height altitude depth"}
_POSE_COLUMNS = {"frame", "name", "pitch", "roll"}  # Of `ocean render --poses`, whose y is up.
_MOST_HEAVE_M, _HIGHEST_ORIGIN_M = 2.0, 30.0
_STEERAGE_M_S = 0.5

_log = logging.getLogger("ocean")


@dataclass(frozen=True, eq=False)
class TrackLog:
    """A track as its file has it, in order of time."""

    lines: Integers
    points: Floats
    """(N, 7): the time, x or longitude, z or latitude, and a heading and an attitude or NaN."""
    is_dated: bool
    is_geographic: bool

    @functools.cached_property
    def middle(self) -> Chart | None:
        """Of the box that holds it, if it is on the earth."""
        return fixes.middle_of(self.points[:, 2], self.points[:, 1]) if self.is_geographic else None

    @property
    def span(self) -> tuple[float, float] | None:
        """Its first Unix time and its last, if it has dates."""
        return (float(self.points[0, 0]), float(self.points[-1, 0])) if self.is_dated else None

    @functools.cached_property
    def _content(self) -> tuple[object, ...]:
        return self.points.tobytes(), self.is_dated, self.is_geographic

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrackLog) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)


def read_track(path: Path) -> TrackLog:
    """Read a .gpx, or else a table."""
    if path.suffix.lower() == ".gpx":
        from ocean.formats.gpx import read_gpx

        times, latitudes, longitudes = read_gpx(path).T
        _check_count(len(times), path)
        firsts = np.unique(times, return_index=True)[1]  # Some loggers stamp whole seconds.
        points = np.column_stack([times, longitudes, latitudes, *[np.nan * times] * 4])[firsts]
        return _finished(TrackLog(firsts + 1, points, True, True), path)
    table = CsvTable(path, _VOCABULARY, read_text(path, _MAX_FILE_MB))
    rows = list(itertools.islice(filter(_is_data, table.rows()), MAX_WAYPOINTS + 2))
    remarks = {name: split_title(table.titles.get(name, ""))[1] for name in _QUANTITIES}
    if rows and _is_of_units(rows[0]):
        units = rows.pop(0).cells
        remarks = {name: f"{remark} {units.get(name, '')}" for name, remark in remarks.items()}
    _check_count(len(rows), path)
    dates = _dates(rows, path)
    is_geographic = split_title(table.titles["x"])[0] != "x"
    unitless = {"time"} if dates is not None else set()
    columns = _numbers(table, rows, is_geographic, dates)
    if is_geographic and not remarks["time"].strip():
        check_are_no_serials(columns["time"], path)
    columns["heading"][columns["heading"] == _NO_AIS_HEADING] = np.nan
    for name in remarks.keys() - unitless - ({"x", "z"} if is_geographic else set()):
        place = f"{path}: line {table.header_line}"
        columns[name] *= _unit_size(name, remarks[name].strip(), place)
    if not (is_geographic or set(table.columns) >= _POSE_COLUMNS):
        _check_y_is_up(columns["y"], columns["z"], path)
    order = _in_order(columns, rows, path)
    points = np.column_stack(
        [columns[name][order] for name in (*_NEEDED, "heading", *ATTITUDE_COLUMNS)]
    )
    lines = np.array([rows[index].line for index in order])
    return _finished(TrackLog(lines, points, dates is not None, is_geographic), path)


def _check_count(count: int, path: Path) -> None:
    if not 0 < count <= MAX_WAYPOINTS:
        found = "more" if count else "none"
        raise SceneError(f"{path}: must have from 1 to {MAX_WAYPOINTS:,} rows, and has {found}")


def _finished(log: TrackLog, path: Path) -> TrackLog:
    """Pass over the fixes that cannot be true, and fill the gaps in the headings."""
    is_kept = _true_fixes(log, path) if log.is_geographic else np.ones(len(log.lines), bool)
    points = log.points[is_kept]
    places = points[:, 1:3]
    if log.is_geographic:
        easts, norths = fixes.legs_of(points[:, 2], points[:, 1])
        places = np.vstack([(0, 0), np.column_stack([easts, -norths]).cumsum(axis=0)])
    points[:, 3] = _with_gaps_filled(points[:, 3], points[:, 0], places, path)
    return TrackLog(log.lines[is_kept], points, log.is_dated, log.is_geographic)


def _true_fixes(log: TrackLog, path: Path) -> Bools:
    times, longitudes, latitudes, *_ = log.points.T
    is_kept: Bools = (np.abs(latitudes) <= 90) & (np.abs(longitudes) <= 360)
    if is_kept.mean() <= 0.5:
        cause = fixes.SWAPPED if np.median(np.abs(longitudes)) <= 90 else "they must be in degrees"
        raise SceneError(f"{path}: most of its latitudes or longitudes are off the earth; {cause}")
    places = fixes.on_globe(latitudes[is_kept], longitudes[is_kept])
    speeds = np.linalg.norm(np.diff(places, axis=0), axis=1) / np.diff(times[is_kept])
    usual = float(np.quantile(speeds, 0.25)) if len(speeds) > 2 else 0.0
    fastest = max(fixes.FASTEST_VESSEL, _LEAPING_SPEEDS * usual)
    is_kept[is_kept] = fixes.reachable(times[is_kept], places, fastest)
    if not is_kept.all():
        fixes.say_passed_over(path, is_kept, f"number {is_kept.argmin() + 1}")
    return is_kept


def _dates(rows: list[Row], path: Path) -> Floats | None:
    """Return the Unix times of rows that have dates, which may be in a column of their own."""
    texts = [row.cells.get("time", "") for row in rows]
    if not is_date(texts[0]):
        texts = [
            f"{row.cells.get('date', '')} {text}" for row, text in zip(rows, texts, strict=True)
        ]
    if not is_date(texts[0]):
        return None
    try:
        times = (reader := DateReader()).settled(reader.read(texts))
    except SceneError as error:
        raise SceneError(f"{path}: {error}") from None
    if np.isnan(times).any():
        index = int(np.isnan(times).argmax())
        complaint = rows[index].fault or f"time must be a date, not '{texts[index][:40]}'"
        raise SceneError(f"{path}: line {rows[index].line}: {complaint}")
    return times


def _is_data(row: Row) -> bool:
    """A time cannot start with #, so such a row is a comment."""
    return not row.first_cell.startswith("#") or bool(_FAILED_FORMULA.fullmatch(row.first_cell))


def _is_of_units(row: Row) -> bool:
    cells = [row.cells.get(name, "") for name in _NEEDED]
    return all(unit_in(cell) or cell in ("", "-") for cell in cells) and not re.search(
        r"\d", "".join(cells)
    )


def _numbers(
    table: CsvTable, rows: list[Row], is_geographic: bool, dates: Floats | None
) -> dict[str, Floats]:
    """Each column, with NaN where it may be left out."""
    present = [name for name in _QUANTITIES if name in table.columns]
    texts = {name: [row.cells.get(name, "") for row in rows] for name in present}
    columns = {name: np.full(len(rows), np.nan) for name in _QUANTITIES}
    if dates is not None:
        columns["time"] = dates
        del texts["time"]
    titles = {"x": "longitude", "z": "latitude"} if is_geographic else {}
    texts |= {name: list(map(_signed, texts[name])) for name in titles}
    marks = decimal_marks(itertools.chain(*texts.values()), table.delimiter)
    for index, row in enumerate(rows):
        try:
            if row.fault:
                raise SceneError(row.fault)
            for name, cells in texts.items():
                if (number := number_in(cells[index], marks)) is not None:
                    columns[name][index] = number
                elif name in _NEEDED or (name != "y" and cells[index].lower() not in _BLANKS):
                    title = titles.get(name, name)
                    raise SceneError(f"{title} must be a number, not '{cells[index][:40]}'")
        except SceneError as error:
            raise SceneError(f"{table.path}: line {row.line}: {error}") from None
    return columns


def _signed(cell: str) -> str:
    """Return 74.04° W as -74.04."""
    match = _HEMISPHERE.fullmatch(cell.upper())
    return "-" * (match[2] in ("S", "W")) + match[1] if match else cell


def _unit_size(name: str, remark: str, place: str) -> float:
    if ways := set(words_in(remark)) & set(_OTHER_WAYS.get(name, "").split()):
        raise SceneError(f"{place}: {name} is '{min(ways)}', but x must point east and z south")
    if not (unit := unit_in(remark)):
        if words_in(remark) and name != "y":
            usual = {"time": "seconds", "heading": "degrees"}.get(name, "metres")
            _log.warning(f"{place}: {name} {remark} names no known unit, so it is read in {usual}")
        return 1.0
    if unit.quantity != _QUANTITIES[name] and name != "y":
        raise SceneError(f"{place}: {name} {remark} needs a unit of {_QUANTITIES[name]}")
    return unit.size


def _check_y_is_up(ys: Floats, zs: Floats, path: Path) -> None:
    """Most surveys and robots have z up. Their y then moves as no height of a boat does."""
    ys = ys[~np.isnan(ys)]
    if not len(ys):
        return
    travels = np.ptp(ys) > max(float(np.ptp(zs)), _MOST_HEAVE_M)
    if travels or np.abs(ys).min() > max(np.abs(zs).max(), _HIGHEST_ORIGIN_M):
        raise SceneError(
            f"{path}: is ambiguous: y runs from {ys.min():g} to {ys.max():g} and z from "
            f"{zs.min():g} to {zs.max():g}, so z may be the height. Here z points south: if y "
            "points north, write minus y as z; if y is the height, remove that column"
        )


def _in_order(columns: dict[str, Floats], rows: list[Row], path: Path) -> list[int]:
    """The rows' indices by time. Of those that repeat one another, one is kept."""
    order = np.argsort(columns["time"], kind="stable")
    is_repeat = np.diff(columns["time"][order]) < LEAST_INTERVAL_S
    has_moved = np.diff([columns["x"][order], columns["z"][order]]).any(axis=0)
    if len(clashes := np.flatnonzero(is_repeat & has_moved)):
        first, second = (rows[index].line for index in order[clashes[0] : clashes[0] + 2])
        raise SceneError(
            f"{path}: line {second}: has the time of line {first}, and another place; "
            "a track is one object's"
        )
    kept: list[int] = order[np.append(True, ~is_repeat)].tolist()
    return kept


def _with_gaps_filled(headings: Floats, times: Floats, places: Floats, path: Path) -> Floats:
    """Through a gap, a boat under way keeps its leeway, and any other turns evenly."""
    is_given = ~np.isnan(headings)
    if is_given.all() or not is_given.any():
        return headings
    if is_given.mean() <= 0.5:
        _log.warning(f"{path}: few of its rows have a heading, so the bow follows the track")
        return headings

    def between(angles: Floats, is_known: np.ndarray) -> Floats:
        unwrapped = np.unwrap(angles[is_known], period=360)
        return np.asarray(np.interp(times, times[is_known], unwrapped))

    east, south = np.gradient(places, axis=0).T / np.gradient(times)
    courses, is_under_way = (
        np.degrees(np.arctan2(east, -south)),
        np.hypot(east, south) > _STEERAGE_M_S,
    )
    filled = between(headings, is_given)
    if (is_given & is_under_way).any():
        leeways = between(headings - courses, is_given & is_under_way)
        filled = np.where(is_under_way, courses + leeways, filled)
    return np.where(is_given, headings, filled % 360)
