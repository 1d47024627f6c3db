"""`manifest.csv`: each row's result. It is also how a second run knows what is finished."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ocean.batch.job import Result
from ocean.errors import SceneError
from ocean.export.atomic import write_whole

MANIFEST_NAME = "manifest.csv"

_COLUMNS = (
    "name",
    "line",
    "status",
    "error",
    "png",
    "npz",
    "time",
    "width",
    "height",
    "intrinsics",
    "world_to_camera",
    "record",
    "version",
    "driver",
    "inputs_sha256",
    "outputs_sha256",
)
_HEADER = {column: column for column in _COLUMNS}
_TEXT_COLUMNS = ("name", "error", "png", "npz", "record")
# A spreadsheet would run a cell that starts with one of these. An apostrophe marks it as text.
_LIVE_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
# It would turn these into a number, a date or a truth value: 007, 1e5, 5%, 2020-06-08, Mar 1.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NOT_TEXT = re.compile(rf"(?=.*\d)([\d\s.,%()$€£+-]|{_MONTH}|(?<=\d)e|[ap]m)++|true|false", re.I)

Entry = dict[str, str]


class Manifest:
    """Entries are appended as they come, so a killed run loses none, and are sorted at the end."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / MANIFEST_NAME
        self._earlier = _read(self.path)
        self._entries: dict[int, Entry] = {}
        write_whole(self.path, _encoded([_HEADER, *self._earlier.values()]))

    def keep_if_finished(self, name: str, line: int, fingerprint: str) -> bool:
        """Whether an earlier run drew these inputs, and its files are still as it wrote them."""
        entry = self._earlier.get(name, {})
        if entry.get("inputs_sha256") != fingerprint:
            return False
        try:
            suffixes = [suffix for suffix in ("png", "npz") if entry[suffix]]
            files = [self.path.with_name(f"{name}.{suffix}").read_bytes() for suffix in suffixes]
        except OSError:
            return False
        if _digest(files) == entry["outputs_sha256"]:
            self._entries[line] = entry | {"line": str(line)}
        return line in self._entries

    def add_result(self, name: str, line: int, fingerprint: str, result: Result) -> None:
        """Call it once the files are written."""
        made = result.provenance
        entry = {suffix[1:]: name + suffix for suffix in result.files}
        entry |= {key: json.dumps(made[key]) for key in ("time", "intrinsics", "world_to_camera")}
        entry |= {key: made[key] for key in ("version", "driver")}
        entry["width"], entry["height"] = map(str, made["size"])
        entry["record"] = "; ".join(made["records"])
        entry["inputs_sha256"], entry["outputs_sha256"] = (
            fingerprint,
            _digest(result.files.values()),
        )
        self._add(name, line, "done", entry)

    def add_failure(self, name: str, line: int, reason: str) -> None:
        """The name may be anything, since it may be what was wrong."""
        self._add(name, line, "failed", {"error": reason})

    def finish(self) -> None:
        """Leave only this table's rows, in its order."""
        entries = (self._entries[line] for line in sorted(self._entries))
        write_whole(self.path, _encoded([_HEADER, *entries]))

    def _add(self, name: str, line: int, status: str, rest: Entry) -> None:
        entry = self._entries[line] = {"name": name, "line": str(line), "status": status, **rest}
        try:
            with self.path.open("ab") as file:
                file.write(_encoded([entry]))
        except OSError as error:
            raise SceneError(f"{self.path}: cannot be written: {error.strerror}") from None


def _digest(files: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(files)).hexdigest()


def _encoded(entries: Iterable[Mapping[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore", lineterminator="\n")
    for entry in entries:
        texts = {column: _kept_as_text(entry.get(column, "")) for column in _TEXT_COLUMNS}
        writer.writerow({**entry, **texts})
    return text.getvalue().encode()


def _kept_as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_LIVE_STARTS) or _NOT_TEXT.fullmatch(cell) else cell


def _read(path: Path) -> dict[str, Entry]:
    """The finished rows, by name. A line that was cut short only costs a redraw."""
    if not path.exists():
        return {}
    try:
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            header = file.readline()
            if header.strip() and "inputs_sha256" not in header:
                raise SceneError(
                    f"{path}: is not a batch's manifest; move it, or use another folder"
                )
            file.seek(0)
            rows = list(csv.DictReader(file, delimiter=";" if ";" in header else ",", restval=""))
    except (OSError, csv.Error) as error:
        raise SceneError(f"{path}: cannot be read: {error}") from None
    entries = ({key: row.get(key, "").removeprefix("'") for key in _COLUMNS} for row in rows)
    return {entry["name"]: entry for entry in entries if entry["status"] == "done"}
