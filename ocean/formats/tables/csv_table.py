"""Reads a CSV table, however a spreadsheet saved it."""

import csv
import io
import itertools
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ocean.errors import SceneError

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_COMMENT = re.compile(r"\s*#+( |$)")  # With no space after it, as in #12, it can start a name.
_ROW_NUMBER = re.compile(r'"[1-9]\d*".*[^,;|\s]\s*$')  # R leaves no last cell bare.

_log = logging.getLogger("ocean")

_Record = tuple[int, list[str], str | None]
"""A line's number, its cells, and what is wrong with it."""


@dataclass(frozen=True)
class Vocabulary:
    """The columns of one kind of table, by which its header is known."""

    needed: tuple[str, ...]
    is_known: Callable[[str], bool]
    columns_of: Callable[[list[str]], list[str]] = lambda titles: [t.lower() for t in titles]
    """The names of the columns that have those titles."""
    hint: str = ""
    """Ends the complaint that there is no header."""
    skips_untitled: bool = False
    """Whether a column with no title is passed over, where otherwise a cell in it is a fault."""


@dataclass(frozen=True)
class Row:
    """One row's cells by column, without the empty ones."""

    line: int
    cells: dict[str, str]
    fault: str | None = None
    """What is wrong with its shape, if anything."""
    first_cell: str = ""


@dataclass(frozen=True)
class _Header:
    line: int
    titles: list[str]
    delimiter: str
    columns: list[str]
    known: int
    """How many of its columns the vocabulary has."""


class CsvTable:
    """A table whose header is a row with every needed column. Anything above that is a title."""

    def __init__(self, path: Path, vocabulary: Vocabulary, text: str) -> None:
        self.path, self._vocabulary = path, vocabulary
        self._lines = io.StringIO(text).readlines()
        header = self._best_header(in_comments=False) or self._best_header(in_comments=True)
        if not header:
            needed = f"column{'s' * (len(vocabulary.needed) > 1)} {', '.join(vocabulary.needed)}"
            raise SceneError(f"{path}: has no header row with the {needed}{vocabulary.hint}")
        self.header_line, self.delimiter = header.line, header.delimiter
        self._header_cells = [title.lower() for title in header.titles]
        titles = self._with_notes_numbered(header)
        self.columns = [
            column if vocabulary.is_known(column) else title.lower()
            for column, title in zip(header.columns, titles, strict=True)
        ]
        self.titles = dict(zip(self.columns, titles, strict=True))
        """Each column's, in the letter case that it was written in."""
        named = [column for column in self.columns if column]
        if repeated := [column for column in named if named.count(column) > 1]:
            raise SceneError(f"{path}: line {header.line}: has the column {repeated[0]} twice")
        self._hidden_cells = int(self._has_untitled_row_numbers())

    def rows(self) -> Iterator[Row]:
        """Each that has anything in it, one at a time. Unnamed first columns are an index."""
        first = next(index for index, column in enumerate(self.columns) if column)
        columns = [each or " " * self._vocabulary.skips_untitled for each in self.columns[first:]]
        for line, cells, fault in self._body():
            cells = cells[self._hidden_cells + first :]
            padded = zip([*columns, *[""] * len(cells)], cells, strict=False)
            filled = {column: cell for column, cell in padded if cell}
            if "" in filled:
                fault = (
                    f"'{filled.pop('')}' is under no column; quote a cell with a delimiter in it"
                )
            if filled or fault:
                yield Row(line, filled, fault, cells[0] if cells else "")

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
            if self.columns[0] and not self._vocabulary.is_known(self.columns[0]):
                return False  # It is only how a note begins.
            _log.warning(
                f"{self.path}: line {line}: is taken for a comment; if it is none, quote its #"
            )
        return True

    def _has_untitled_row_numbers(self) -> bool:
        """As R's `write.table` puts them: quoted, and with no cell for them in the header."""
        return all(
            len(cells) == len(self.columns) + 1 and _ROW_NUMBER.match(self._lines[line - 1])
            for line, cells, _ in self._body()
        )

    def _best_header(self, in_comments: bool) -> _Header | None:
        """`numpy.savetxt` writes the header as a comment."""
        found = filter(None, (self._find_header(each, in_comments) for each in _DELIMITERS))
        return max(found, key=_likelihood, default=None)

    def _find_header(self, delimiter: str, in_comments: bool) -> _Header | None:
        """A title may have a cell `Name` too, so one with unknown cells gives way to a better."""
        header, vocabulary = None, self._vocabulary
        for line, cells, _ in itertools.islice(self._records(delimiter), _MOST_TITLE_ROWS):
            if bool(_COMMENT.match(self._lines[line - 1])) != in_comments:
                continue
            cells = [cells[0].lstrip("# "), *cells[1:]] if in_comments and cells else cells
            columns = vocabulary.columns_of(cells)
            if set(vocabulary.needed) <= set(columns):
                known = sum(map(vocabulary.is_known, set(columns)))
                candidate = _Header(line, cells, delimiter, columns, known)
                if header is None or _is_a_title(header, candidate, vocabulary.needed[0]):
                    header = candidate
        return header

    def _with_notes_numbered(self, header: _Header) -> list[str]:
        """A second `remarks` becomes `remarks 2`."""
        seen: Counter[str] = Counter()
        numbered = []
        for title, column in zip(header.titles, header.columns, strict=True):
            seen[title.lower()] += 1
            is_repeated = (
                title and seen[title.lower()] > 1 and not self._vocabulary.is_known(column)
            )
            numbered.append(f"{title} {seen[title.lower()]}" if is_repeated else title)
        return numbered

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


def _is_a_title(header: _Header, later: _Header, key: str) -> bool:
    """Such as `Name,Storm study`."""
    (known, unknown), (known_later, unknown_later) = (
        (each.known, sum(map(bool, each.columns)) - each.known) for each in (header, later)
    )
    if (known, unknown) != (known_later, unknown_later):
        is_lone = header.columns == [key] and known_later > 1
        return (unknown > 0 or is_lone) and (known_later, -unknown_later) > (known, -unknown)
    is_above = header.columns.index(key) == later.columns.index(key)
    return known == 1 and unknown > 0 and is_above and header.columns != later.columns


def _likelihood(header: _Header) -> tuple[bool, bool, int, int]:
    """Against the headers that other delimiters give."""
    return header.known > 1, len(header.columns) > 1, -header.line, len(header.columns)
