"""Runs a batch: reads rows, hands out jobs, and writes what comes back."""

import contextlib
import logging
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ocean.batch.job import Job, Result, Settings
from ocean.batch.labels import LabelFiles
from ocean.batch.manifest import MANIFEST_NAME, Manifest, Ticket
from ocean.batch.rows import RowReader
from ocean.batch.table import Row, Table
from ocean.batch.workers import Outcome, Workers
from ocean.errors import GraphicsError, OceanError, SceneError
from ocean.export.atomic import clear_abandoned_drafts, write_whole
from ocean.export.inputs import Inputs
from ocean.export.stills import is_our_npz
from ocean.progress import report, with_progress

_log = logging.getLogger("ocean")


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


def run_batch(
    table: Path,
    folder: Path,
    settings: Settings,
    overrides: Mapping[str, Any],
    workers: Workers,
    labels: Collection[str] = (),
) -> Tally:
    """A bad row is reported by its line, and the others go on."""
    settings = replace(settings, is_labelled=bool(labels))
    return _Batch(Table(table), folder, settings, overrides, labels).run(workers)


class _Batch:
    def __init__(
        self,
        table: Table,
        folder: Path,
        settings: Settings,
        overrides: Mapping[str, Any],
        labels: Collection[str],
    ) -> None:
        self._table, self._folder, self._settings = table, folder, settings
        self._reader = RowReader(table, overrides)
        self._row_count = sum(1 for _ in table.rows())
        if not self._row_count:
            raise SceneError(f"{table.path}: has no rows under its header")
        self._inputs = Inputs({table.path}.union(*map(self._reader.files, table.rows())))
        self._inputs.protect(folder / MANIFEST_NAME)
        self._labels = LabelFiles(folder, labels, self._inputs)
        self._manifest = Manifest(folder, self._reader.note_titles.values())
        self._tally = Tally(self._manifest.path)
        clear_abandoned_drafts(folder)

    def run(self, workers: Workers) -> Tally:
        with contextlib.closing(workers.run(self._jobs())) as outcomes:
            for ticket, outcome in outcomes:
                self._take(ticket, outcome)
        with self._manifest.locked():
            self._labels.write(self._manifest.finish())
        return self._tally

    def _jobs(self) -> Iterator[tuple[Ticket, Job]]:
        rows = with_progress(self._table.rows(), self._table.path.name, "rows", self._row_count)
        for row in rows:
            ticket = Ticket(row.cells.get("name", ""), row.line, self._reader.notes(row))
            try:
                job = self._job(row)
                ticket = replace(ticket, fingerprint=job.fingerprint())
                if self._manifest.keep_if_finished(ticket):
                    self._tally.skipped += 1
                    continue
                for suffix in (".png", ".npz") if self._settings.passes else (".png",):
                    self._inputs.protect(self._folder / (ticket.name + suffix))
            except SceneError as error:
                self._fail(ticket, str(error))
            else:
                yield ticket, job

    def _job(self, row: Row) -> Job:
        self._labels.check(self._reader.name(row))
        return Job.of(self._reader.scene(row), self._settings)

    def _take(self, ticket: Ticket, outcome: Outcome) -> None:
        if isinstance(outcome, GraphicsError) and not self._tally.rendered:
            raise outcome  # No other row would fare better.
        if not isinstance(outcome, Result):
            self._fail(ticket, str(outcome) if isinstance(outcome, OceanError) else repr(outcome))
            return
        with self._manifest.locked():
            try:
                self._write(ticket.name, outcome)
            except SceneError as error:
                self._fail(ticket, str(error))
                return
            self._manifest.add_result(ticket, outcome)
        self._tally.rendered += 1

    def _write(self, name: str, result: Result) -> None:
        self._labels.retire(name)
        for suffix, content in result.files.items():
            write_whole(self._folder / (name + suffix), content, follow_links=False)
        if ".npz" not in result.files and (old := self._folder / f"{name}.npz").is_file():
            self._retire(old)

    def _retire(self, arrays: Path) -> None:
        """Those of an earlier picture would disagree with the new one."""
        with contextlib.suppress(OSError):
            if is_our_npz(arrays) and arrays not in self._inputs:
                arrays.unlink()
                _log.warning(f"{arrays}: is removed, since its row is now drawn with no --passes")
                return
        _log.warning(f"{arrays}: is left as it is, and does not belong to the new picture")

    def _fail(self, ticket: Ticket, reason: str) -> None:
        reason = "; ".join(reason.splitlines())
        report(f"ocean: {self._table.path}: line {ticket.line}: {reason}")
        self._manifest.add_failure(ticket, reason)
        self._tally.failed += 1
