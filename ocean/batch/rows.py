"""Turns each row of a table into a name and a scene."""

import contextlib
import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ocean.batch.columns import (
    OWN_COLUMNS,
    SPLIT_COLUMN,
    cell_value,
    check_is_a_note,
    is_known,
    key_kind,
)
from ocean.errors import SceneError
from ocean.formats.files import find_file, folded, read_text
from ocean.formats.tables.cells import Marks, decimal_marks, is_ambiguous, numbers_in
from ocean.formats.tables.csv_table import CsvTable, Row, Vocabulary
from ocean.scene import Scene
from ocean.scene.files import DEFAULT_SCENE, find_scene
from ocean.scene.loading import Document, build_scene, files_read, read_documents

_MAX_TABLE_MB = 200
_LONGEST_NAME_BYTES = 200
_UNSAFE_IN_A_NAME = re.compile(r'[/\\:*?"<>|\x00-\x1f\x7f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)
_MISSING = "NA"  # As R writes an empty cell.

_log = logging.getLogger("ocean")


def read_table(path: Path) -> CsvTable:
    """A batch's table, whose header has the column `name`."""
    return CsvTable(path, Vocabulary(("name",), is_known), read_text(path, _MAX_TABLE_MB))


class RowReader:
    """Call `name` once for each row, in order, since it remembers which are taken."""

    def __init__(self, table: CsvTable, overrides: Mapping[str, Any]) -> None:
        self._folder = table.path.parent
        self._overrides = overrides
        self._taken: dict[str, int] = {}
        columns = [column for column in table.columns if column not in ("", *OWN_COLUMNS)]
        self._kinds = {column: key_kind(column) for column in columns if is_known(column)}
        self.note_titles = {each: table.titles[each] for each in columns if not is_known(each)}
        """Of the columns that set nothing, and are only carried into the manifest."""
        self._announce_notes(table)
        try:
            for key in overrides:
                key_kind(key)
        except SceneError as error:
            raise SceneError(f"--set: {error}") from None
        self._marks = self._find_decimal_marks(table)

    def name(self, row: Row) -> str:
        """One that stays inside a folder, and differs from all before it on any file system."""
        name = row.cells.get("name", "")
        if not name:
            raise SceneError(row.fault or "has no name")
        if _UNSAFE_IN_A_NAME.search(name) or _WINDOWS_DEVICE.fullmatch(name) or name[0] == ".":
            raise SceneError(f"the name {name!r} is not a plain file name")
        if len(name.encode()) > _LONGEST_NAME_BYTES:
            raise SceneError(f"the name is longer than the limit of {_LONGEST_NAME_BYTES} bytes")
        first = self._taken.setdefault(folded(name), row.line)
        if first != row.line:
            raise SceneError(f"the name '{name}' is already used on line {first}")
        return name

    def scene(self, row: Row) -> Scene:
        """Return a row's scene. Cells override the command, and files are beside the table."""
        if row.fault:
            raise SceneError(row.fault)
        cells = self._settings(row)
        overrides = {key: value for key, value in self._overrides.items() if key not in cells}
        for column, text in cells.items():
            try:
                overrides[column] = cell_value(text, self._kinds[column], self._marks)
            except SceneError as error:
                raise SceneError(f"{column}: {error}") from None
        return build_scene(self._documents(row), overrides, self._folder)

    def notes(self, row: Row) -> dict[str, str]:
        """Return the cells that set nothing, by their columns' titles."""
        return {title: row.cells.get(column, "") for column, title in self.note_titles.items()}

    def files(self, row: Row) -> set[Path]:
        """All that it reads, or would read once its mistakes were mended."""
        texts = [text for key, text in self._settings(row).items() if self._kinds[key] == "string"]
        files = {found for text in texts if (found := find_file(text, self._folder))}
        with contextlib.suppress(SceneError):
            files |= files_read(self._documents(row))
            files |= files_read([], self.scene(row))
        return files

    def _documents(self, row: Row) -> list[Document]:
        source = row.cells.get("scene", DEFAULT_SCENE)
        if source == _MISSING and not find_file(f"{source}.toml", self._folder):
            source = DEFAULT_SCENE
        return read_documents(find_scene(source, self._folder))

    def _settings(self, row: Row) -> dict[str, str]:
        cells = {column: row.cells.get(column, _MISSING) for column in self._kinds}
        return {column: text for column, text in cells.items() if text != _MISSING}

    def _announce_notes(self, table: CsvTable) -> None:
        place = f"{table.path}: line {table.header_line}"
        for column in self.note_titles:
            try:
                check_is_a_note(column)
            except SceneError as error:
                raise SceneError(f"{place}: the column {error}") from None
        for title in (each for key, each in self.note_titles.items() if key != SPLIT_COLUMN):
            _log.warning(f"{place}: the column '{title}' sets nothing, and goes into the manifest")

    def _find_decimal_marks(self, table: CsvTable) -> Marks:
        # A list says nothing, since one that is pasted from a scene has points in any country.
        columns = [column for column, kind in self._kinds.items() if kind == "number"]
        cells = (row.cells.get(column, "") for row in table.rows() for column in columns)
        marks = decimal_marks(cells, table.delimiter)
        if not marks and table.delimiter != ",":
            self._announce_points(table)
        return marks

    def _announce_points(self, table: CsvTable) -> None:
        """Tabs are used with either mark, so nothing says what 1.200 means."""
        for line, number in self._numbers(table):
            if is_ambiguous(number) and "." in number:
                _log.warning(
                    f"{table.path}: line {line}: '{number}' is read as {float(number):g}, and its "
                    f"like in the same way; if it means {number.replace('.', '')}, write that"
                )
                return

    def _numbers(self, table: CsvTable) -> Iterator[tuple[int, str]]:
        """Each as text, with its line."""
        for row in table.rows():
            for column, text in self._settings(row).items():
                yield from ((row.line, each) for each in numbers_in(text, self._kinds[column]))
