"""Shows the progress of work that turns out to be long, and any notices on the way."""

import contextlib
import logging
import sys
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

_QUIET_SECONDS = 1.5

_Item = TypeVar("_Item")


def report(line: str) -> None:
    """Write a line to standard error, above any bar."""
    from tqdm import tqdm

    tqdm.write(line, sys.stderr)


class _Notices(logging.Handler):
    """A batch reads one file for many rows, so each notice is given only once."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._given: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (notice := record.getMessage()) not in self._given:
            self._given.add(notice)
            report(f"ocean: {notice}")


@contextlib.contextmanager
def reporting_notices() -> Iterator[None]:
    """In this block, what the logger `ocean` warns of is reported."""
    logger, handler = logging.getLogger("ocean"), _Notices()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def with_progress(
    items: Iterable[_Item], title: str, unit: str, total: int | None = None
) -> Iterable[_Item]:
    """The items, with a bar on standard error once they have taken a while."""
    if isinstance(items, Sized) and not len(items):
        return items
    from tqdm import tqdm

    return tqdm(
        items, title, total, leave=False, unit=f" {unit}", delay=_QUIET_SECONDS, mininterval=0.5
    )
