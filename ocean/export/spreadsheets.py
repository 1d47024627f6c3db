"""CSV files for spreadsheets: cells that are safe to open, and the table of poses."""

import contextlib
import csv
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ocean.export.atomic import drafting

_LIVE_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
# A spreadsheet would take these for a number, a date or a truth value: 007, 1e5, 2020-06-08, Mar 1.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NOT_TEXT = re.compile(
    rf"(?=.*\d)([\d\s.,:/%()$€£+-]|{_MONTH}|(?<=\d)e|[ap]m)++|true|false", re.IGNORECASE
)

COLUMNS = ("frame", "time", "name", "x", "y", "z", "heading", "pitch", "roll")
RATES = ("vx", "vy", "vz", "wx", "wy", "wz", "ax", "ay", "az")
IMU_COLUMNS = ("time", "ax", "ay", "az", "wx", "wy", "wz")
# An object with no name goes by its index, which a spreadsheet shows just as it is.
_INDEX = re.compile(r"0|[1-9][0-9]{0,2}")

AddRow = Callable[[int, float, str, Sequence[float]], None]


def kept_as_text(cell: str) -> str:
    """With an apostrophe in front where it needs one. A reader drops one leading apostrophe."""
    return f"'{cell}" if cell.startswith(_LIVE_STARTS) or _NOT_TEXT.fullmatch(cell) else cell


@contextlib.contextmanager
def pose_table(path: Path) -> Iterator[AddRow]:
    """Gives what adds a row. The file is written whole or not at all."""
    with drafting(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS + RATES)

        def add(frame: int, time: float, name: str, numbers: Sequence[float]) -> None:
            text = name if _INDEX.fullmatch(name) else kept_as_text(name)
            writer.writerow([frame, time, text, *numbers])

        yield add


def write_imu_table(path: Path, rows: Iterable[Sequence[float]]) -> None:
    """Each row has a time, an acceleration and a rate of turn."""
    with drafting(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(itertools.chain([IMU_COLUMNS], rows))
