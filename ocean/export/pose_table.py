"""The CSV file of `ocean render --poses`."""

import contextlib
import csv
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ocean.export.atomic import drafting

COLUMNS = ("frame", "time", "name", "x", "y", "z", "heading", "pitch", "roll")
RATES = ("vx", "vy", "vz", "wx", "wy", "wz", "ax", "ay", "az")
# A spreadsheet would run a cell that starts with one of these. An apostrophe marks it as text.
LIVE_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")

AddRow = Callable[[int, float, str, Sequence[float]], None]


@contextlib.contextmanager
def pose_table(path: Path) -> Iterator[AddRow]:
    """Gives what adds a row. The file is written whole or not at all."""
    with drafting(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS + RATES)

        def add(frame: int, time: float, name: str, numbers: Sequence[float]) -> None:
            text = f"'{name}" if name.startswith(LIVE_STARTS) else name
            writer.writerow([frame, time, text, *numbers])

        yield add
