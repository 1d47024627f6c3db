"""`Manifest`: every intact output in a folder, and so what a second run can skip."""

import contextlib
import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from ocean.batch.columns import SPLIT_COLUMN
from ocean.batch.job import Result
from ocean.batch.manifest_file import COLUMNS, Entry, append_entry, read_manifest, write_manifest
from ocean.errors import SceneError
from ocean.export.atomic import check_writable
from ocean.export.images import is_whole_png
from ocean.formats.files import file_stamp
from ocean.labels.files import Written

MANIFEST_NAME = "manifest.csv"

_KINDS = ("png", "npz")
_NUMBERS = ("time", "intrinsics", "world_to_camera", "distortion")

Relabel = Callable[[Mapping[str, Written], Mapping[str, str]], Mapping[str, Written]]
"""See `LabelFiles.write`."""


@dataclass(frozen=True)
class Ticket:
    """One row of a table. The name may be anything, since it may be what is wrong with it."""

    name: str
    line: int
    notes: Mapping[str, str] = field(default_factory=dict)
    fingerprint: str = ""

    def entry(self) -> Entry:
        """What the manifest takes from the table."""
        notes = {_note_column(title): text for title, text in self.notes.items()}
        return {"name": self.name, "line": str(self.line), **notes}


class Manifest:
    """Entries are appended as they come, so a killed run loses none, and are tidied at the end.

    Several batches may share one, so it is changed only under a lock, and the last entry for a name
    is the one that holds.
    """

    def __init__(self, folder: Path, note_titles: Iterable[str] = ()) -> None:
        self.path = folder / MANIFEST_NAME
        check_writable(self.path)
        self._lock = FileLock(folder / ".manifest.lock")
        self._mine: list[Entry] = []
        with self.locked():
            added, self._at_start = read_manifest(self.path)
            write_manifest(self.path, [*added, *map(_note_column, note_titles)], self._at_start)
            self._remember(self._at_start)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """No other batch writes to the folder meanwhile."""
        try:
            self._lock.acquire()
        except OSError as error:
            raise SceneError(f"{self.path}: cannot be written: {error.strerror}") from None
        try:
            yield
        finally:
            if self._lock.lock_counter == 1:  # Whoever waits for the lock makes its file again.
                with contextlib.suppress(OSError):
                    Path(self._lock.lock_file).unlink()
            self._lock.release()

    def keep_if_finished(self, ticket: Ticket) -> bool:
        """Whether an earlier run drew these inputs, and its files are still as it wrote them."""
        entry = next(reversed(self._finished[ticket.name]), {})
        if entry.get("inputs_sha256") != ticket.fingerprint:
            return False
        with self.locked():
            if is_whole := self._intact_part(entry) == entry:
                self._add(entry | ticket.entry())
        return is_whole

    def is_ours(self, path: Path) -> bool:
        """Whether a batch wrote that picture or NPZ, and it is unchanged since."""
        with self.locked():
            if not self._lists(path) and file_stamp(self.path) != self._stamp:
                self._remember(read_manifest(self.path)[1])  # Another batch is at work.
            return self._lists(path)

    def labels_of(self, name: str) -> Written:
        """The labels that were last written for a picture."""
        return _written(self._finished[name][-1]) if self._finished[name] else Written()

    @contextlib.contextmanager
    def adding_result(self, ticket: Ticket, result: Result, labels: Written) -> Iterator[None]:
        """Write the files in this block, under the lock.

        They are listed first, so that a run which is killed leaves none that it cannot claim.
        """
        made = result.provenance
        entry = {key: json.dumps(made[key]) for key in _NUMBERS}
        entry |= {key: made[key] for key in ("version", "driver")}
        entry["width"], entry["height"] = map(str, made["size"])
        entry.update(status="done", record="; ".join(made["records"]))
        entry["inputs_sha256"] = ticket.fingerprint
        files = {suffix[1:]: content for suffix, content in result.files.items()}
        self._add(entry | _outputs(ticket.name, files) | _label_cells(labels) | ticket.entry())
        try:
            yield
        except BaseException:
            self._mine.pop()
            raise

    def add_failure(self, ticket: Ticket, reason: str) -> None:
        """An earlier output of that name stays listed too."""
        self._add({"status": "failed", "error": reason} | ticket.entry())

    def finish(self, relabel: Relabel) -> None:
        """Leave this table's rows in its order, and then every other output that is intact."""
        with self.locked():
            added, entries = read_manifest(self.path)
            self._remember(entries)
            mine = sorted(self._mine, key=lambda entry: int(entry["line"]))
            outputs = self._intact_outputs({entry.get("outputs_sha256") for entry in mine})
            known = {name: self.labels_of(name) for name in self._finished}
            places = {(entry["name"], entry["line"]): place for place, entry in enumerate(mine)}

            def place_of(entry: Entry) -> int:
                return places.get((entry["name"], entry["line"]), len(mine))

            pictures = sorted((entry for entry in outputs if entry["png"]), key=place_of)
            labels = relabel(known, {entry["name"]: _split(entry) for entry in pictures})
            kept = [entry for entry in mine if entry["status"] == "failed"]
            kept += [entry | _label_cells(labels[entry["name"]]) for entry in outputs]
            kept += self._failures_of_others(entries)
            write_manifest(self.path, added, sorted(kept, key=place_of))

    def _intact_outputs(self, checked: Collection[str | None]) -> list[Entry]:
        """The latest entry of each name that has any file left. Some digests need no check."""
        outputs = []
        for entries in self._finished.values():
            if entries[-1]["outputs_sha256"] in checked:
                outputs.append(entries[-1])
            elif intact := next(filter(None, map(self._intact_part, reversed(entries))), None):
                outputs.append(intact)
        return outputs

    def _remember(self, entries: Iterable[Entry]) -> None:
        """A line that was cut short has no digest, and hides no earlier one."""
        self._finished: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.get("outputs_sha256"):
                self._finished[entry["name"]].append(entry)
        self._stamp = file_stamp(self.path)

    def _lists(self, path: Path) -> bool:
        parts = map(self._intact_part, reversed(self._finished[path.stem]))
        return any(part and part[path.suffix[1:]] for part in parts)

    def _failures_of_others(self, entries: list[Entry]) -> list[Entry]:
        """Return the failures of batches that ran at the same time. Older ones are out of date."""
        seen = {_failure(entry) for entry in (*self._at_start, *self._mine)}
        failures = (entry for entry in entries if entry["status"] == "failed")
        return [entry for entry in failures if _failure(entry) not in seen]

    def _add(self, entry: Entry) -> None:
        with self.locked():
            is_up_to_date = file_stamp(self.path) == self._stamp
            append_entry(self.path, entry)
            self._stamp = file_stamp(self.path) if is_up_to_date else None
        self._mine.append(entry)

    def _intact_part(self, entry: Entry) -> Entry | None:
        """The entry, with only those of its files that are as they were written."""
        files = {}
        for kind in filter(entry.get, _KINDS):
            with contextlib.suppress(OSError, ValueError):
                files[kind] = self.path.with_name(f"{entry['name']}.{kind}").read_bytes()
        if files and _digest(files.values()) == entry["outputs_sha256"]:
            return entry
        if not entry["png_sha256"] and is_whole_png(files.get("png", b"")):
            entry = entry | {"png_sha256": _digest([files["png"]])}  # The first release kept none.
        files = {k: data for k, data in files.items() if _digest([data]) == entry[f"{k}_sha256"]}
        return entry | _outputs(entry["name"], files) | {"inputs_sha256": ""} if files else None


def _written(entry: Entry) -> Written:
    return Written(entry["txt_sha256"], entry["coco_sha256"])


def _split(entry: Entry) -> str:
    cells = (text for title, text in entry.items() if title.strip().lower() == SPLIT_COLUMN)
    return next((text for text in cells if text and text != "NA"), "")


def _label_cells(labels: Written) -> Entry:
    return {"txt_sha256": labels.txt, "coco_sha256": labels.coco}


def _failure(entry: Entry) -> tuple[str, ...]:
    return tuple(entry.get(column, "") for column in ("name", "line", "error"))


def _outputs(name: str, files: Mapping[str, bytes]) -> Entry:
    entry = {"outputs_sha256": _digest(files.values())}
    for kind in _KINDS:
        entry[kind] = f"{name}.{kind}" if kind in files else ""
        entry[f"{kind}_sha256"] = _digest([files[kind]]) if kind in files else ""
    return entry


def _digest(files: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(files)).hexdigest()


def _note_column(title: str) -> str:
    return f"table.{title}" if title.lower() in COLUMNS else title
