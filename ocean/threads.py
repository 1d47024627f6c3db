"""Shares NumPy's work among the processor's cores. NumPy lets other threads run while it works."""

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_MOST_THREADS = 4

_Item = TypeVar("_Item")


class Background:
    """A call that another thread may make. If none has begun it, whoever waits for it does.

    So these may nest, and one that is waited for in a forked process is still done.
    """

    def __init__(self, work: Callable[..., object], *arguments: object) -> None:
        self._work = functools.partial(work, *arguments)
        self._process, self._lock = os.getpid(), threading.Lock()
        self._is_done = False
        with contextlib.suppress(RuntimeError):  # Once the main thread has ended, none helps.
            _helpers(self._process).submit(self.wait)

    def wait(self) -> None:
        """If it fails on another thread, it is tried again here, which raises the error."""
        with self._lock if os.getpid() == self._process else contextlib.nullcontext():
            if not self._is_done:
                self._work()
                self._is_done = True


def usable_cores() -> int:
    """Return how many this process may run on."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_parallel(work: Callable[[_Item], object], items: Sequence[_Item]) -> None:
    """Work on the items with several threads. An error or Ctrl-C in this one stops the others."""
    count = max(min(usable_cores(), _MOST_THREADS, len(items)), 1)
    is_abandoned = threading.Event()

    def do_share(first: int) -> None:
        for item in items[first::count]:
            if not is_abandoned.is_set():
                work(item)

    others = [Background(do_share, first) for first in range(1, count)]
    try:
        do_share(0)
        for other in others:
            other.wait()
    finally:
        is_abandoned.set()


@functools.cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Threads do not survive a fork, so each process has its own."""
    return ThreadPoolExecutor(_MOST_THREADS - 1, "ocean")


def in_daemon_thread(work: Callable[..., _Item], *arguments: object) -> Future[_Item]:
    """Start a call. Unlike an executor's, its thread does not hold up the exit after Ctrl-C."""
    future: Future[_Item] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
