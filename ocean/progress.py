"""Shows the progress of work that turns out to be long."""

import sys
from collections.abc import Iterable, Sized
from typing import TypeVar

_QUIET_SECONDS = 1.5

_Item = TypeVar("_Item")


def report(line: str) -> None:
    """Write a line to standard error, above any bar."""
    from tqdm import tqdm

    tqdm.write(line, sys.stderr)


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
