"""Reads a batch's CSV, however a spreadsheet saved it."""

import csv
import io
import itertools
import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ocean.batch.columns import is_known
from ocean.errors import SceneError
from ocean.scene.files import read_text

_MAX_TABLE_MB = 200
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_COMMENT = re.compile(r"\s*#+( |$)")  # With no space after it, as in #12, it can start a name.
_ROW_NUMBER = re.compile(r'"[1-9]\d*".*[^,;|\s]\s*$')  # R leaves no last cell bare.

_log = logging.getLogger("ocean")

_Record = tuple[int, list[str], str | None]
"""A line's number, its cells, and what is wrong with it."""


@dataclass(frozen=True)
class Row:
    """Its cells by column, without the empty ones."""

    line: int
    cells: dict[str, str]
    fault: str | None = None
    """What is wrong with its shape, if anything."""


@dataclass(frozen=True)
class _Header:
    line: int
    titles: list[str]
    delimiter: str

    @property
    def columns(self) -> list[str]:
        return [title.lower() for title in self.titles]


class Table:
    """Its header is a row with a cell `name`. Whatever is above that is a title."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines = io.StringIO(read_text(path, _MAX_TABLE_MB)).readlines()
        found = [header for each in _DELIMITERS if (header := self._find_header(each))]
        if not found:
            raise SceneError(f"{path}: has no header row with the column 'name'")
        header = max(found, key=_likelihood)
        self.header_line, self.delimiter = header.line, header.delimiter
        self._header_cells, titles = header.columns, _with_notes_numbered(header.titles)
        self.columns = [title.lower() for title in titles]
        self.titles = dict(zip(self.columns, titles, strict=True))
        """Each column's, in the letter case that it was written in."""
        named = [column for column in self.columns if column]
        if repeated := [column for column in named if named.count(column) > 1]:
            raise SceneError(f"{path}: line {header.line}: has the column '{repeated[0]}' twice")
        self._hidden_cells = int(self._has_untitled_row_numbers())

    def rows(self) -> Iterator[Row]:
        """Each that has anything in it, one at a time. Unnamed first columns are an index."""
        first = next(index for index, column in enumerate(self.columns) if column)
        for line, cells, fault in self._body():
            cells = cells[self._hidden_cells + first :]
            padded = zip([*self.columns[first:], *[""] * len(cells)], cells, strict=False)
            filled = {column: cell for column, cell in padded if cell}
            if "" in filled:
                fault = (
                    f"'{filled.pop('')}' is under no column; quote a cell with a delimiter in it"
                )
            if filled or fault:
                yield Row(line, filled, fault)

    def _body(self) -> Iterator[_Record]:
        for line, cells, fault in self._records(self.delimiter):
            is_header = [cell.lower() for cell in cells] == self._header_cells
            is_filled = line > self.header_line and not is_header and (any(cells) or fault)
            if is_filled and not self._is_comment(line, cells):
                yield line, cells, fault

    def _is_comment(self, line: int, cells: list[str]) -> bool:
        """A spreadsheet quotes a comment, and pads it with empty cells."""
        if cells and cells[0].startswith("#") and not any(cells[1:]) and len(self.columns) > 1:
            return True
        if not _COMMENT.match(self._lines[line - 1]):
            return False
        if len(cells) == len(self.columns) > 1:
            if self.columns[0] and not is_known(self.columns[0]):
                return False  # It is only how a note begins.
            _log.warning(f'{self.path}: line {line}: is taken for a comment; quote a "# name"')
        return True

    def _has_untitled_row_numbers(self) -> bool:
        """As R's `write.table` puts them: quoted, and with no cell for them in the header."""
        return all(
            len(cells) == len(self.columns) + 1 and _ROW_NUMBER.match(self._lines[line - 1])
            for line, cells, _ in self._body()
        )

    def _find_header(self, delimiter: str) -> _Header | None:
        """A title may have a cell `Name` too, so one with unknown cells gives way to a better."""
        header = None
        for line, cells, _ in itertools.islice(self._records(delimiter), _MOST_TITLE_ROWS):
            candidate = _Header(line, cells, delimiter)
            is_candidate = "name" in candidate.columns and not _COMMENT.match(self._lines[line - 1])
            if is_candidate and (header is None or _is_a_title(header, candidate)):
                header = candidate
        return header

    def _records(self, delimiter: str) -> Iterator[_Record]:
        """Each with the line that it starts on. A broken one costs only that line."""
        lines, start = self._lines, 0
        while start < len(lines):
            # A comment may have a stray quote, which must not swallow the lines after it.
            end = start + 1 if _COMMENT.match(lines[start]) else len(lines)
            rest = (lines[index] for index in range(start, end))
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                yield start + 1, [cell.strip() for cell in next(reader)], None
                start += reader.line_num
            except csv.Error as error:
                yield start + 1, [], f"is not valid CSV: {error}"
                start += 1


def _with_notes_numbered(titles: list[str]) -> list[str]:
    """A second `remarks` becomes `remarks 2`."""
    seen: Counter[str] = Counter()
    numbered = []
    for title in titles:
        seen[title.lower()] += 1
        is_repeated_note = title and seen[title.lower()] > 1 and not is_known(title.lower())
        numbered.append(f"{title} {seen[title.lower()]}" if is_repeated_note else title)
    return numbered


def _known_columns(header: _Header) -> int:
    return sum(map(is_known, set(header.columns)))


def _is_a_title(header: _Header, later: _Header) -> bool:
    """Such as `Name,Storm study`."""
    (known, unknown), (known_later, unknown_later) = (
        (_known_columns(each), sum(map(bool, each.columns)) - _known_columns(each))
        for each in (header, later)
    )
    if (known, unknown) != (known_later, unknown_later):
        is_lone = header.columns == ["name"] and known_later > 1
        return (unknown > 0 or is_lone) and (known_later, -unknown_later) > (known, -unknown)
    is_above = header.columns.index("name") == later.columns.index("name")
    return known == 1 and unknown > 0 and is_above and header.columns != later.columns


def _likelihood(header: _Header) -> tuple[bool, bool, int, int]:
    """Against the headers that other delimiters give."""
    return _known_columns(header) > 1, len(header.columns) > 1, -header.line, len(header.columns)
