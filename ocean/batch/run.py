"""Runs a batch: reads rows, hands out jobs, and writes what comes back."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ocean.batch.job import Job, Result, Settings
from ocean.batch.manifest import Manifest
from ocean.batch.rows import RowReader
from ocean.batch.table import Table
from ocean.batch.workers import Outcome, Workers
from ocean.errors import GraphicsError, OceanError, SceneError
from ocean.export.atomic import write_whole
from ocean.progress import report, with_progress


@dataclass
class Tally:
    """How the rows went."""

    manifest: Path
    rendered: int = 0
    skipped: int = 0
    failed: int = 0

    def __str__(self) -> str:
        counts = f"{self.rendered} rendered, {self.skipped} skipped, {self.failed} failed"
        return f"{counts}; see {self.manifest.absolute()}"


@dataclass(frozen=True)
class _Ticket:
    name: str
    line: int
    fingerprint: str


def run_batch(
    table: Path, folder: Path, settings: Settings, overrides: Mapping[str, Any], workers: Workers
) -> Tally:
    """A bad row is reported by its line, and the others go on."""
    return _Batch(Table(table), folder, settings, overrides).run(workers)


class _Batch:
    def __init__(
        self, table: Table, folder: Path, settings: Settings, overrides: Mapping[str, Any]
    ) -> None:
        self._table, self._folder, self._settings = table, folder, settings
        self._reader = RowReader(table, overrides)
        self._row_count = sum(1 for _ in table.rows())
        if not self._row_count:
            raise SceneError(f"{table.path}: has no rows under its header")
        self._manifest = Manifest(folder)
        self._tally = Tally(self._manifest.path)

    def run(self, workers: Workers) -> Tally:
        with contextlib.closing(workers.run(self._jobs())) as outcomes:
            for ticket, outcome in outcomes:
                self._take(ticket, outcome)
        self._manifest.finish()
        return self._tally

    def _jobs(self) -> Iterator[tuple[_Ticket, Job]]:
        for row in with_progress(
            self._table.rows(), self._table.path.name, "rows", self._row_count
        ):
            try:
                name = self._reader.name(row)
                job = Job.of(self._reader.scene(row), self._settings)
            except SceneError as error:
                self._fail(row.cells.get("name", ""), row.line, str(error))
                continue
            ticket = _Ticket(name, row.line, job.fingerprint())
            if self._manifest.keep_if_finished(name, row.line, ticket.fingerprint):
                self._tally.skipped += 1
            else:
                yield ticket, job

    def _take(self, ticket: _Ticket, outcome: Outcome) -> None:
        if isinstance(outcome, GraphicsError) and not self._tally.rendered:
            raise outcome  # No other row would fare better.
        if not isinstance(outcome, Result):
            reason = str(outcome) if isinstance(outcome, OceanError) else repr(outcome)
            self._fail(ticket.name, ticket.line, reason)
            return
        try:
            for suffix, content in outcome.files.items():
                write_whole(self._folder / (ticket.name + suffix), content, follow_links=False)
        except SceneError as error:
            self._fail(ticket.name, ticket.line, str(error))
            return
        self._manifest.add_result(ticket.name, ticket.line, ticket.fingerprint, outcome)
        self._tally.rendered += 1

    def _fail(self, name: str, line: int, reason: str) -> None:
        reason = "; ".join(reason.splitlines())
        report(f"ocean: {self._table.path}: line {line}: {reason}")
        self._manifest.add_failure(name, line, reason)
        self._tally.failed += 1
