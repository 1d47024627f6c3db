"""Reads a batch's CSV, however a spreadsheet saved it."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ocean.errors import SceneError
from ocean.scene.files import read_text

_MAX_TABLE_MB = 200
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50


@dataclass(frozen=True)
class Row:
    """Its cells by column, without the empty ones."""

    line: int
    cells: dict[str, str]
    fault: str | None = None
    """What is wrong with its shape, if anything."""


class Table:
    """The header is the first row with a cell `name`. Whatever is above it is a title."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path, _MAX_TABLE_MB)
        found = [header for each in _DELIMITERS if (header := self._find_header(each))]
        if not found:
            raise SceneError(f"{path}: has no header row with the column 'name'")
        self.header_line, self.columns, self.delimiter = max(
            found, key=lambda header: (len(header[1]) > 1, -header[0], len(header[1]))
        )
        named = [column for column in self.columns if column]
        if repeated := [column for column in named if named.count(column) > 1]:
            raise SceneError(
                f"{path}: line {self.header_line}: has the column '{repeated[0]}' twice"
            )

    def rows(self) -> Iterator[Row]:
        """Each that has anything in it, one at a time."""
        for line, cells, fault in self._records(self.delimiter):
            is_header = [_column(cell) for cell in cells] == self.columns
            if line <= self.header_line or is_header or not (any(cells) or fault):
                continue
            padded = zip([*self.columns, *[""] * len(cells)], cells, strict=False)
            filled = {column: cell for column, cell in padded if cell}
            if "" in filled:
                fault = (
                    f"'{filled.pop('')}' is under no column; quote a cell with a delimiter in it"
                )
            yield Row(line, filled, fault)

    def _find_header(self, delimiter: str) -> tuple[int, list[str], str] | None:
        for _, (line, cells, _) in zip(
            range(_MOST_TITLE_ROWS), self._records(delimiter), strict=False
        ):
            if "name" in (columns := [_column(cell) for cell in cells]):
                return line, columns, delimiter
        return None

    def _records(self, delimiter: str) -> Iterator[tuple[int, list[str], str | None]]:
        """Each with the line that it starts on. A broken one costs only that line."""
        lines, start = io.StringIO(self._text).readlines(), 0
        while start < len(lines):
            rest = (lines[index] for index in range(start, len(lines)))
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                yield start + 1, [cell.strip() for cell in next(reader)], None
                start += reader.line_num
            except csv.Error as error:
                yield start + 1, [], f"is not valid CSV: {error}"
                start += 1


def _column(cell: str) -> str:
    return cell.strip().lower()
