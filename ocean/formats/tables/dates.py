"""Turns a table's dates into Unix time. One with no zone is in UTC."""

import datetime
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ocean.arrays import Floats
from ocean.errors import SceneError

_DATE = re.compile(
    r"(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})"
    r"(?:[ ,t_]+(\d{1,2})[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?)?"
    r" ?([ap]m)? ?(?:z|utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?"
)
_MONTHS = 12
_MONTH_NAMES = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAMED_MONTH = re.compile(
    rf"(?:(\d\d?)[- ])?({'|'.join(_MONTH_NAMES)})[a-z]*\.?[- ](?:(\d\d?), ?)?(\d{{4}}|\d\d)\b"
)
_SERIAL_DAYS = (30_000, 60_000)  # 1982 to 2064, as a spreadsheet counts.
_CLOSEST_FIXES_S = 0.005
_PIVOT_YEAR = 1969  # A year with two figures is in the hundred from this one, as in POSIX.


def is_date(text: str) -> bool:
    """Return whether a cell holds a date, and not a number."""
    return bool(_matched(text))


def check_are_no_serials(numbers: Floats, path: Path) -> None:
    """Refuse times that are surely a spreadsheet's days. As seconds they would be too close."""
    are_recent = (_SERIAL_DAYS[0] < numbers) & (numbers < _SERIAL_DAYS[1])
    if len(numbers) > 1 and are_recent.all() and np.ptp(numbers) < _CLOSEST_FIXES_S * len(numbers):
        raise SceneError(
            f"{path}: the time {numbers[0]} looks like a spreadsheet's count of days; "
            "write dates as 2020-06-30 14:05:00"
        )


class DateReader:
    """Reads one file's dates, a part at a time. The order of day and month is settled last."""

    def __init__(self, is_day_first: bool | None = None) -> None:
        self._is_day_first = is_day_first
        self._doubtful: str | None = None

    def read(self, texts: Sequence[str]) -> Floats:
        """(N, 2): the times if days come first, and if months do. NaN is no date."""
        return np.array([self._both_ways(text) for text in texts], float).reshape(-1, 2)

    def settled(self, both_ways: Floats) -> Floats:
        """Return the times, once all have been read."""
        if self._is_day_first is None and self._doubtful:
            raise SceneError(
                f"the date '{self._doubtful}' could have its day or its month first; "
                "write dates as 2020-06-30"
            )
        return both_ways[:, 0 if self._is_day_first else 1]

    def _both_ways(self, text: str) -> tuple[float, float]:
        if not (match := _matched(text)):
            return math.nan, math.nan
        first, second, third = (int(match[index]) for index in (1, 3, 4))
        clock = _seconds_of_day(match)
        if len(match[1]) > 2:
            return (time := _midnight(first, second, third) + clock), time
        if self._is_day_first is None and (match[2] == "." or max(first, second) > _MONTHS):
            self._is_day_first = second <= _MONTHS  # No country puts dots after a leading month.
        if first != second:
            self._doubtful = self._doubtful or text.strip()
        year = _year(match[4])
        return _midnight(year, second, first) + clock, _midnight(year, first, second) + clock


def _matched(text: str) -> re.Match[str] | None:
    text = text.strip().lower()
    return _DATE.fullmatch(text) or _DATE.fullmatch(_NAMED_MONTH.sub(_in_figures, text))


def _in_figures(date: re.Match[str]) -> str:
    return f"{_year(date[4])}-{_MONTH_NAMES.index(date[2]) + 1}-{date[1] or date[3]}"


def _year(figures: str) -> int:
    return int(figures) if len(figures) > 2 else _PIVOT_YEAR + (int(figures) - _PIVOT_YEAR) % 100


def _seconds_of_day(match: re.Match[str]) -> float:
    hours, minutes, seconds, half, zone, zone_minutes = match.groups("")[4:]
    hour = int(hours or 0) % 12 + 12 * (half == "pm") if half else int(hours or 0)
    ahead = 60 * int(zone or 0) + int(f"{zone[:1]}{zone_minutes or 0}")
    minute, second = int(minutes or 0), float(seconds.replace(",", ".") or 0)
    if (hour, minute, second) > (24, 0, 0) or minute >= 60 or second >= 61:  # A leap second is 60.
        return math.nan
    return 60 * (60 * hour + minute - ahead) + second


def _midnight(year: int, month: int, day: int) -> float:
    try:
        return datetime.datetime(year, month, day, tzinfo=datetime.UTC).timestamp()
    except ValueError:
        return math.nan


def date_text(time: float) -> str:
    """Return a Unix time as a message gives it."""
    return str(np.datetime64(round(time), "s")).replace("T", " ")
