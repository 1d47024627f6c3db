"""Where jobs run. Both kinds hold only a few at a time, and outlive a worker's death."""

import contextlib
import logging
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Protocol, TypeVar

from ocean.batch.job import Drawing, Job, Result, draw_job, render_job
from ocean.batch.process import WorkerDiedError, WorkerProcess
from ocean.errors import SceneError, import_extra
from ocean.threads import in_daemon_thread

_ATTEMPTS = 3
_CONNECT_SECONDS = 10
_POLL_SECONDS = 1.0

_Ticket = TypeVar("_Ticket")
_Answer = TypeVar("_Answer")
Outcome = Result | BaseException

_log = logging.getLogger("ocean")


class Workers(Protocol):
    """Starts nothing until it is given a job."""

    def run(self, jobs: Iterator[tuple[_Ticket, Job]]) -> Generator[tuple[_Ticket, Outcome]]:
        """Each job's ticket and outcome, as they finish. Closing it stops the work."""


class LocalWorkers:
    """Processes that only draw. Threads here encode, while the workers go on to their next rows."""

    def __init__(self, count: int) -> None:
        self._count, self._has_drawn = count, False
        self._idle: list[WorkerProcess] = []
        self._drawing: dict[Future[Drawing], tuple[WorkerProcess, Any, Job, int]] = {}
        self._encoding: dict[Future[Result], Any] = {}

    def run(self, jobs: Iterator[tuple[_Ticket, Job]]) -> Generator[tuple[_Ticket, Outcome]]:
        try:
            while True:
                while self._has_room and (waiting := next(jobs, None)):
                    self._start(*waiting, attempt=1)
                futures: list[Future[Any]] = [*self._drawing, *self._encoding]
                if not futures:
                    return
                future = wait(futures, return_when=FIRST_COMPLETED).done.pop()
                if future in self._drawing:
                    yield from self._collect(future)
                else:
                    yield self._encoded(future)
        finally:
            self._stop()

    @property
    def _has_room(self) -> bool:
        """The first row is drawn alone, so that the others find its shaders compiled."""
        count = self._count if self._has_drawn else 1
        return len(self._drawing) < count and len(self._encoding) <= self._count

    def _start(self, ticket: Any, job: Job, attempt: int) -> None:
        self._idle = [each for each in self._idle if each.is_alive]
        worker = self._idle.pop() if self._idle else WorkerProcess(draw_job)
        self._drawing[in_daemon_thread(worker.ask, job)] = (worker, ticket, job, attempt)

    def _collect(self, future: Future[Drawing]) -> Iterator[tuple[Any, Outcome]]:
        worker, ticket, job, attempt = self._drawing.pop(future)
        self._idle.append(worker)
        self._has_drawn = True
        error = future.exception()
        if error is None:
            self._encoding[in_daemon_thread(future.result().encoded)] = ticket
        elif not isinstance(error, WorkerDiedError):
            # Rows that were drawn come first, since an error before any of them ends the batch.
            yield from map(self._encoded, list(self._encoding))
            yield ticket, error
        elif attempt < _ATTEMPTS:
            self._start(ticket, job, attempt + 1)
        else:
            yield ticket, SceneError(f"its worker died {_ATTEMPTS} times")

    def _encoded(self, future: Future[Result]) -> tuple[Any, Outcome]:
        return self._encoding.pop(future), future.exception() or future.result()

    def _stop(self) -> None:
        for worker, *_ in self._drawing.values():
            worker.kill()
        for worker in self._idle:
            worker.close()


class ClusterWorkers:
    """A Dask cluster's. Its scheduler gives a dead worker's jobs to another."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._distributed = import_extra("distributed", "cluster", "--scheduler")

    def run(self, jobs: Iterator[tuple[_Ticket, Job]]) -> Generator[tuple[_Ticket, Outcome]]:
        running: dict[Any, _Ticket] = {}
        with self._client() as client:
            while True:
                room = 2 * max(len(self._ask(client, client.nthreads)), 1)
                while len(running) < room and (waiting := next(jobs, None)):
                    running[client.submit(render_job, waiting[1], pure=False)] = waiting[0]
                if not running:
                    return
                with contextlib.suppress(TimeoutError, self._distributed.CancelledError):
                    self._distributed.wait(list(running), _POLL_SECONDS, "FIRST_COMPLETED")
                for future in [future for future in running if future.done()]:
                    ticket = running.pop(future)
                    yield (
                        ticket,
                        self._ask(client, future.exception) or self._ask(client, future.result),
                    )

    def _client(self) -> Any:
        try:
            client = self._distributed.Client(self._address, timeout=_CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise SceneError(f"no Dask scheduler answers at {self._address}: {error}") from None
        if not client.nthreads():
            _log.warning("Waiting for a worker to join %s", self._address)
        return client

    def _ask(self, client: Any, question: Any) -> Any:
        try:
            if client.status == "running":
                return question()
        except (OSError, self._distributed.CancelledError):
            pass
        raise SceneError(f"the scheduler at {self._address} went away; run again to carry on")
