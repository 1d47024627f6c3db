"""Runs a batch: reads rows, hands out jobs, and writes what comes back."""

import contextlib
import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ocean.batch.job import Job, Result, Settings
from ocean.batch.manifest import MANIFEST_NAME, Manifest, Ticket
from ocean.batch.rows import RowReader, read_table
from ocean.batch.workers import Outcome, Workers
from ocean.errors import GraphicsError, OceanError, SceneError
from ocean.export.atomic import clear_abandoned_drafts, write_whole
from ocean.export.inputs import Inputs, not_ours
from ocean.export.stills import is_our_npz
from ocean.formats.tables.csv_table import CsvTable, Row
from ocean.labels.files import LabelFiles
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
    overwrites: bool = False,
) -> Tally:
    """A bad row is reported by its line, and the others go on."""
    return _Batch(read_table(table), folder, settings, overrides, overwrites).run(workers)


class _Batch:
    def __init__(
        self,
        table: CsvTable,
        folder: Path,
        settings: Settings,
        overrides: Mapping[str, Any],
        overwrites: bool,
    ) -> None:
        self._table, self._folder, self._settings = table, folder, settings
        self._overwrites = overwrites
        self._reader = RowReader(table, overrides)
        self._row_count = sum(1 for _ in table.rows())
        if not self._row_count:
            raise SceneError(f"{table.path}: has no rows under its header")
        self._inputs = Inputs({table.path}.union(*map(self._reader.files, table.rows())))
        self._inputs.protect(folder / MANIFEST_NAME)
        formats = settings.labelling.formats if settings.labelling else ()
        if "mot" in formats:
            raise SceneError(
                "--labels: mot follows objects through a clip, so it is for `ocean render`"
            )
        self._labels = LabelFiles(folder, formats, self._inputs, overwrites)
        self._manifest = Manifest(folder, self._reader.note_titles.values())
        self._tally = Tally(self._manifest.path)
        clear_abandoned_drafts(folder)

    def run(self, workers: Workers) -> Tally:
        try:
            with contextlib.closing(workers.run(self._jobs())) as outcomes:
                for ticket, outcome in outcomes:
                    self._take(ticket, outcome)
        except KeyboardInterrupt:
            if self._tally.rendered:  # No old label may stay with a new picture.
                self._manifest.finish(self._labels.write)
            raise
        self._manifest.finish(self._labels.write)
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
                self._check_outputs(ticket.name)
            except SceneError as error:
                self._fail(ticket, str(error))
            else:
                yield ticket, job

    def _job(self, row: Row) -> Job:
        self._labels.check(self._reader.name(row))
        return Job.of(self._reader.scene(row), self._settings, self._folder)

    def _check_outputs(self, name: str) -> None:
        for suffix in (".png", ".npz") if self._settings.passes else (".png",):
            self._inputs.protect(path := self._folder / (name + suffix))
            if os.path.lexists(path) and not (self._overwrites or self._manifest.is_ours(path)):
                raise not_ours(path)

    def _take(self, ticket: Ticket, outcome: Outcome) -> None:
        if isinstance(outcome, GraphicsError) and not self._tally.rendered:
            raise outcome  # No other row would fare better.
        if not isinstance(outcome, Result):
            self._fail(ticket, str(outcome) if isinstance(outcome, OceanError) else repr(outcome))
            return
        for notice in outcome.notices:
            _log.warning(notice)
        try:
            with self._manifest.locked():
                self._write(ticket, outcome)
            self._tally.rendered += 1
        except SceneError as error:
            self._fail(ticket, str(error))

    def _write(self, ticket: Ticket, result: Result) -> None:
        name = ticket.name
        self._check_outputs(name)  # Someone may have saved a file while the row was drawn.
        labels = self._labels.claim(name, self._manifest.labels_of(name), result.provenance)
        if ".npz" not in result.files and (old := self._folder / f"{name}.npz").is_file():
            self._retire(old)
        with self._manifest.adding_result(ticket, result, labels):
            self._labels.retire(name, labels)
            for suffix, content in result.files.items():
                write_whole(self._folder / (name + suffix), content, follow_links=False)

    def _retire(self, arrays: Path) -> None:
        """The arrays of an earlier picture would disagree with the new one."""
        with contextlib.suppress(OSError):
            is_ours = self._manifest.is_ours(arrays) or (self._overwrites and is_our_npz(arrays))
            if is_ours and arrays not in self._inputs:
                arrays.unlink()
                _log.warning(f"{arrays}: is removed, since its row is now drawn with no --passes")
                return
        _log.warning(f"{arrays}: is left as it is, and does not belong to the new picture")

    def _without_folders(self, reason: str) -> str:
        """The manifest is passed on with the pictures, so it does not tell where files are kept."""
        folders = {self._table.path.absolute().parent: "", self._folder.absolute(): ""}
        folders |= {Path.cwd(): ""}
        folders.setdefault(Path(os.path.expanduser("~")), f"~{os.sep}")  # noqa: PTH111
        for folder in sorted(folders, key=lambda each: -len(each.parts)):
            if folder != folder.parent:
                reason = reason.replace(f"{folder}{os.sep}", folders[folder])
        return reason

    def _fail(self, ticket: Ticket, reason: str) -> None:
        reason = "; ".join(reason.splitlines())
        report(f"ocean: {self._table.path}: line {ticket.line}: {reason}")
        self._manifest.add_failure(ticket, self._without_folders(reason))
        self._tally.failed += 1
