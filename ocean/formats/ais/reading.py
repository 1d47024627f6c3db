"""Turns an AIS table into `Reports`, and passes over the fixes that cannot be true."""

import functools
import itertools
import logging
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ocean.arrays import Bools, Floats, Integers, signed_degrees
from ocean.constants import KNOT
from ocean.errors import SceneError
from ocean.formats import fixes
from ocean.formats.ais.reports import MAX_REPORTS, MAX_VESSELS, Particulars, Reports, Status
from ocean.formats.ais.table import Column, chunks_of
from ocean.formats.files import decode_text, file_stamp
from ocean.formats.tables.dates import DateReader, check_are_no_serials, is_date

Box = tuple[float, float, float, float]
"""South, west, north and east, in degrees."""

_NO_SPEED_KNOTS, _NO_LATITUDE = 102.0, 91.0
_COURSE_WRAP = 409.6  # Some archives took the 12 bits of a course for a signed number.
_SPEED_MARGIN = 2.0, 10.0  # A vessel may go so many times its top speed, and so many m/s more.
_UNIX_TIMES = 1e8, 1e11  # Any larger number counts milliseconds.
_LEAST_LEG_M, _FEWEST_LEGS = 50.0, 5
_TRUE_COURSE, _FALSE_COURSE = 15.0, 30.0  # Median errors in degrees.
_TYPE_CODES = {"fish": 30, "tow": 31, "dredg": 33, "sail": 36, "pleasure": 37, "hsc": 40}
_TYPE_CODES |= {"pilot": 50, "sar": 51, "tug": 52, "law": 55, "pass": 60, "cargo": 70, "tank": 80}
_STATUSES = {"at anchor": Status.AT_ANCHOR, "moored": Status.MOORED}
_STATUSES |= {str(status.value): status for status in Status}
_SIZES = ("length", "beam", "to_bow", "to_stern", "to_port", "to_starboard")
_SAMPLED_CELLS = 10
_NARROW = "keep a part of it with `bounds`"

_log = logging.getLogger("ocean")


def read_reports(path: Path, bounds: Box | None = None) -> Reports:
    """The file is read again only once it has changed."""
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it never raises)
        raise SceneError(f"{path}: no such file")
    return _read(path.absolute(), bounds, file_stamp(path))


@functools.lru_cache(maxsize=1)
def _read(path: Path, bounds: Box | None, stamp: object) -> Reports:
    reader = _Reader(path, bounds)
    for chunk in chunks_of(path):
        reader.add(chunk)
    columns = reader.columns()
    _check_courses(path, columns)
    is_kept = _reachable(columns)
    vessels = reader.particulars()
    if not is_kept.all():
        first = vessels[columns["owner"][is_kept.argmin()]].mmsi
        fixes.say_passed_over(path, is_kept, f"of {first}")
    columns["is_stopped"] = columns["speed"] < KNOT / 2
    names = ("owner", "time", "latitude", "longitude", "heading", "status", "is_stopped")
    return Reports(vessels, *(columns[name][is_kept] for name in names))


def _with_dates(chunk: dict[str, Column]) -> Column:
    """Return the column of times, joined to that of the dates if they have their own."""
    times, dates = chunk["time"], chunk.get("date")
    if not dates or any(map(is_date, times.cells[:_SAMPLED_CELLS])):
        return times
    pairs, codes = np.unique(dates.codes * len(times.cells) + times.codes, return_inverse=True)
    days, clocks = np.divmod(pairs, len(times.cells))
    cells = [f"{dates.cells[a]} {times.cells[b]}" for a, b in zip(days, clocks, strict=True)]
    return Column(codes, cells) if any(map(is_date, cells[:_SAMPLED_CELLS])) else times


class _Reader:
    """Gathers the chunks of a table as numbers."""

    def __init__(self, path: Path, bounds: Box | None) -> None:
        self._path, self._bounds, self._dates = path, bounds, DateReader()
        self._parts: dict[str, list[Any]] = defaultdict(list)
        self._owners: dict[str, int] = {}
        self._said: dict[int, dict[str, Any]] = defaultdict(dict)
        self._rows = self._kept = self._unread = self._off_earth = 0

    def add(self, chunk: dict[str, Column]) -> None:
        """Take the rows that are fixes of vessels."""
        if "mobile" in chunk:
            self._dates = DateReader(is_day_first=True)  # Only the Danish tables have it.
        times, rows = self._times(_with_dates(chunk)), len(chunk["time"].codes)

        def numbers(name: str, read: Callable[[str], float] = _number) -> Floats:
            return _mapped(chunk[name], read) if name in chunk else np.full(rows, np.nan)

        north, east = numbers("latitude"), numbers("longitude")
        is_read = np.isfinite(north + east) & np.isfinite(times).any(axis=1)
        is_read &= numbers("mmsi", lambda cell: bool(self._mmsi(cell))) > 0
        is_off_earth = is_read & (np.abs(north) > 90) & (north != _NO_LATITUDE)
        is_fix = (
            is_read & (np.abs(north) <= 90) & (np.abs(east) <= 360) & ((north != 0) | (east != 0))
        )
        is_fix &= numbers("mobile", lambda cell: cell.lower().startswith("class")) != 0
        if self._bounds:
            south, west, top, right = self._bounds
            width = (right - west) % 360 or 360
            is_fix &= (north >= south) & (north <= top) & ((east - west) % 360 <= width)
        self._rows, self._kept = self._rows + rows, self._kept + int(is_fix.sum())
        self._unread += int(np.count_nonzero(~is_read))
        self._off_earth += int(is_off_earth.sum())
        owners = self._owners_of(chunk["mmsi"], is_fix)
        self._note_particulars(chunk, owners, is_fix)
        heading, speed = numbers("heading"), numbers("speed")
        kept = {"time": times, "latitude": north, "longitude": east}
        kept["heading"] = np.where((heading >= 0) & (heading <= 360), heading, np.nan).astype("f4")
        kept["speed"] = np.where(np.abs(speed) < _NO_SPEED_KNOTS, speed * KNOT, np.nan).astype("f4")
        kept["course"] = (numbers("course") % _COURSE_WRAP).astype("f4")
        kept["status"] = np.nan_to_num(numbers("status", _status)).astype(np.int8)
        for name, column in kept.items():
            self._parts[name].append(column[is_fix])
        self._parts["owner"].append(owners)

    def columns(self) -> dict[str, Any]:
        """Return them by vessel and then by time, with no two fixes of one vessel at one time."""
        path = self._path
        if self._off_earth > self._kept:
            raise SceneError(f"{path}: {fixes.SWAPPED}: most of its latitudes are over 90°")
        if not self._kept:
            where = " within its `bounds`" if self._bounds else ""
            raise SceneError(f"{path}: has no row with an MMSI, a date and a place{where}")
        columns = {name: np.concatenate(self._parts.pop(name)) for name in list(self._parts)}
        try:
            times = columns["time"] = self._dates.settled(columns["time"])
        except SceneError as error:
            raise SceneError(f"{path}: {error}") from None
        if np.isnan(times).any():
            raise SceneError(f"{path}: has some dates with the day first, and some with the month")
        if unread := self._unread + self._off_earth:
            _log.warning(
                f"{path}: passed over {unread:,} of its {self._rows:,} rows, which lack an MMSI, a "
                "date or a place"
            )
        order = np.lexsort((times, columns["owner"]))
        is_new = (np.diff(times[order]) > 0) | (np.diff(columns["owner"][order]) != 0)
        order = order[np.append(True, is_new)]
        return {name: columns.pop(name)[order] for name in list(columns)}

    def particulars(self) -> tuple[Particulars, ...]:
        """Return what each vessel said last of itself."""
        said = [self._said[index] for index in self._owners.values()]
        names = "\n".join(" ".join(each.get("name", "").split()) for each in said)
        names = decode_text(names.encode(errors="surrogateescape"), self._path)
        return tuple(map(_particulars, self._owners, names.split("\n"), said))

    def _times(self, column: Column) -> Floats:
        times = self._dates.read(column.cells)
        for index in np.flatnonzero(np.isnan(times).all(axis=1)).tolist():
            if _UNIX_TIMES[0] < (number := _number(column.cells[index])) < 1000 * _UNIX_TIMES[1]:
                times[index] = number / (1000 if number > _UNIX_TIMES[1] else 1)
        if np.isnan(times).all():
            check_are_no_serials(np.array(list(map(_number, column.cells))), self._path)
        by_row: Floats = times[column.codes]
        return by_row

    def _mmsi(self, cell: str) -> str:
        if re.fullmatch(r"\d([.,]\d+)?E\+0?8", cell.upper()):
            raise SceneError(f"{self._path}: a spreadsheet has rounded its MMSIs, as in {cell}")
        if re.fullmatch(r"\d{1,3}(\D+\d{3}){2}", cell := cell.strip()):  # In thousands.
            return re.sub(r"\D", "", cell)
        return re.sub(r"^'|[.,]0*$", "", cell) if re.search(r"\d", cell) else ""

    def _owners_of(self, column: Column, is_fix: Bools) -> Integers:
        codes, by_code = column.codes[is_fix], np.zeros(len(column.cells), np.int32)
        for code in np.unique(codes).tolist():
            name = self._mmsi(column.cells[code])
            by_code[code] = self._owners.setdefault(name, len(self._owners))
        limits = {"vessels": (len(self._owners), MAX_VESSELS), "reports": (self._kept, MAX_REPORTS)}
        for noun, (count, limit) in limits.items():
            if count > limit:
                raise SceneError(f"{self._path}: is over the limit of {limit:,} {noun}; {_NARROW}")
        owners: Integers = by_code[codes]
        return owners

    def _note_particulars(self, chunk: dict[str, Column], owners: Integers, is_fix: Bools) -> None:
        readers: dict[str, Callable[[str], Any]] = {"name": str.strip, "type": _type_code}
        readers |= dict.fromkeys(_SIZES, _size)
        for name in readers.keys() & chunk.keys():
            values, codes = list(map(readers[name], chunk[name].cells)), chunk[name].codes[is_fix]
            is_said = np.array([bool(each) for each in values], np.bool_)[codes]
            latest = np.full(len(self._owners), -1)
            latest[owners[is_said]] = codes[is_said]
            for owner in np.flatnonzero(latest >= 0).tolist():
                self._said[owner][name] = values[latest[owner]]


def _particulars(mmsi: str, name: str, said: dict[str, Any]) -> Particulars:
    length, beam, bow, stern, port, starboard = (said.get(key, 0.0) for key in _SIZES)
    antenna = ((stern - bow) / 2, (port - starboard) / 2) if bow and stern else (0.0, 0.0)
    sizes = length or bow + stern, beam or port + starboard
    return Particulars(mmsi, name, said.get("type", 0), *sizes, antenna)


def _mapped(column: Column, read: Callable[[str], float]) -> Floats:
    numbers: Floats = np.array(list(map(read, column.cells)), float)[column.codes]
    return numbers


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return math.nan


def _size(cell: str) -> float:
    return size if 0 < (size := _number(cell)) < 511 else 0.0  # 511 means "that or more".


def _status(cell: str) -> float:
    return _STATUSES.get(cell.strip().lower().removesuffix(".0"), Status.OTHER)


def _type_code(cell: str) -> int:
    if math.isfinite(code := _number(cell)):
        return int(code)
    return next((code for start, code in _TYPE_CODES.items() if cell.lower().startswith(start)), 0)


def _check_courses(path: Path, columns: dict[str, Any]) -> None:
    """Many a place is on the earth both ways round, but vessels go where their courses say."""

    def error(latitudes: Floats, longitudes: Floats) -> float:
        easts, norths = fixes.legs_of(latitudes, longitudes)
        errors = np.abs(signed_degrees(np.degrees(np.arctan2(easts, norths)) - courses))
        errors = errors[is_leg & (np.hypot(easts, norths) > _LEAST_LEG_M)]
        return float(np.median(errors)) if len(errors) >= _FEWEST_LEGS else math.nan

    courses, place = columns["course"][1:], (columns["latitude"], columns["longitude"])
    is_leg = (np.diff(columns["owner"]) == 0) & (courses < 360) & (columns["speed"][1:] > 1)
    if error(*place) > _FALSE_COURSE and error(*place[::-1]) < _TRUE_COURSE:
        raise SceneError(f"{path}: {fixes.SWAPPED}: only then do its vessels follow their courses")


def _reachable(columns: dict[str, Any]) -> Bools:
    owners, times = columns["owner"], columns["time"]
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    fastest = _SPEED_MARGIN[0] * np.fmax.reduceat(columns["speed"], starts) + _SPEED_MARGIN[1]
    fastest = np.fmin(fastest, fixes.FASTEST_VESSEL)
    lengths = np.hypot(*fixes.legs_of(columns["latitude"], columns["longitude"]))
    leaps = fixes.are_leaps(np.diff(times), lengths, fastest[owners[1:]]) & (np.diff(owners) == 0)
    is_kept, spans = np.ones(len(times), bool), list(itertools.pairwise([*starts, len(times)]))
    for owner in np.unique(owners[1:][leaps]).tolist():
        own = slice(*spans[owner])
        places = fixes.on_globe(columns["latitude"][own], columns["longitude"][own])
        is_kept[own] = fixes.reachable(times[own], places, fastest[owner])
    return is_kept
