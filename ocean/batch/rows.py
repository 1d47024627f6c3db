"""Turns each row of a table into a name and a scene."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from ocean.batch.cells import cell_value, decimal_mark_in, key_kind
from ocean.batch.table import Row, Table
from ocean.errors import SceneError
from ocean.scene import Scene
from ocean.scene.files import DEFAULT_SCENE, find_scene
from ocean.scene.loading import build_scene, read_documents

_LONGEST_NAME_BYTES = 200
_UNSAFE_IN_A_NAME = re.compile(r'[/\\:*?"<>|\x00-\x1f\x7f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)


class RowReader:
    """Call `name` once for each row, in order, since it remembers which are taken."""

    def __init__(self, table: Table, overrides: Mapping[str, Any]) -> None:
        self._folder = table.path.parent
        self._overrides = overrides
        self._taken: dict[str, int] = {}
        try:
            keys = [column for column in table.columns if column not in ("", "name", "scene")]
            self._kinds = {column: key_kind(column) for column in keys}
        except SceneError as error:
            raise SceneError(
                f"{table.path}: line {table.header_line}: the column {error}"
            ) from None
        try:
            for key in overrides:
                key_kind(key)
        except SceneError as error:
            raise SceneError(f"--set: {error}") from None
        self._decimal_mark = self._find_decimal_mark(table)

    def name(self, row: Row) -> str:
        """One that stays inside a folder, and differs from all before it on any file system."""
        name = row.cells.get("name", "")
        if not name:
            raise SceneError(row.fault or "has no name")
        if _UNSAFE_IN_A_NAME.search(name) or _WINDOWS_DEVICE.fullmatch(name) or name[0] == ".":
            raise SceneError(f"the name {name!r} is not a plain file name")
        if len(name.encode()) > _LONGEST_NAME_BYTES:
            raise SceneError(f"the name is longer than the limit of {_LONGEST_NAME_BYTES} bytes")
        first = self._taken.setdefault(unicodedata.normalize("NFC", name).casefold(), row.line)
        if first != row.line:
            raise SceneError(f"the name '{name}' is already used on line {first}")
        return name

    def scene(self, row: Row) -> Scene:
        """Its cells apply after the command's own overrides. Files are found beside the table."""
        if row.fault:
            raise SceneError(row.fault)
        overrides = {key: value for key, value in self._overrides.items() if key not in row.cells}
        for column, kind in self._kinds.items():
            if column in row.cells:
                try:
                    overrides[column] = cell_value(row.cells[column], kind, self._decimal_mark)
                except SceneError as error:
                    raise SceneError(f"{column}: {error}") from None
        path = find_scene(row.cells.get("scene", DEFAULT_SCENE), self._folder)
        return build_scene(read_documents(path), overrides, self._folder)

    def _find_decimal_mark(self, table: Table) -> str | None:
        numeric = [column for column, kind in self._kinds.items() if kind == "number"]
        marks = {
            decimal_mark_in(row.cells.get(column, "")) for row in table.rows() for column in numeric
        }
        marks.discard(None)
        if not marks and table.delimiter == ";":
            return ","  # Spreadsheets take to semicolons where the comma is the decimal mark.
        return marks.pop() if len(marks) == 1 else None
