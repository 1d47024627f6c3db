"""Reads the columns of an AIS table. It may be far too large to hold as text."""

import contextlib
import functools
import gzip
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from ocean.errors import SceneError, import_extra
from ocean.formats.files import check_is_no_stand_in
from ocean.formats.tables.csv_table import CsvTable, Vocabulary

_TITLES = {
    "mmsi": "mmsi userid",
    "time": "basedatetime timestamp timestamputc datetime datetimeutc timeutc utc time date",
    "date": "date",
    "latitude": "lat latitude",
    "longitude": "lon long lng longitude",
    "speed": "sog speed",
    "course": "cog course",
    "heading": "heading trueheading hdg",
    "status": "status navigationalstatus navstatus",
    "name": "vesselname shipname name",
    "type": "vesseltype shiptype type",
    "length": "length",
    "beam": "width beam",
    "mobile": "typeofmobile",
    "to_bow": "a sizea tobow",
    "to_stern": "b sizeb tostern",
    "to_port": "c sizec toport",
    "to_starboard": "d sized tostarboard",
}
_HEAD_BYTES = 2**16
_CHUNK_ROWS = 200_000
_PURPOSE = "an AIS file"

_Opener = Callable[[], IO[bytes]]


class Column(NamedTuple):
    """Some rows of a column. Few of its cells differ, so each is worked on only once."""

    codes: Any
    """For each row, the index of its cell."""
    cells: list[str]


def _columns_of(titles: list[str]) -> list[str]:
    """Of several titles for one column, the likeliest counts."""
    plain = [re.sub(r"[(\[].*|[^a-z]", "", title.lower()) for title in titles]
    columns = [f"{title} " if title else "" for title in titles]
    for column, names in _TITLES.items():
        if found := [plain.index(name) for name in names.split() if name in plain]:
            columns[found[0]], plain[found[0]] = column, ""
    return columns


_VOCABULARY = Vocabulary(
    needed=("mmsi", "time", "latitude", "longitude"),
    is_known=_TITLES.__contains__,
    columns_of=_columns_of,
    hint="; for one vessel, give the file as an object's `track`",
)


def is_ais(path: Path) -> bool:
    """Return whether a file is packed, as only AIS files may be, or has a column of MMSIs."""
    if path.suffix.lower() != ".csv":
        return True
    with contextlib.suppress(OSError), path.open("rb") as file:
        return b"mmsi" in file.read(_HEAD_BYTES).replace(b"\0", b"").lower()
    return False


def chunks_of(path: Path) -> Iterator[dict[str, Column]]:
    """Yield the known columns, some rows at a time. Bytes that are no text become surrogates."""
    zstandard = import_extra("zstandard", "geo", _PURPOSE)
    damage = (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, EOFError, gzip.BadGzipFile)
    try:
        with contextlib.ExitStack() as stack:
            for opener in _openers(path, stack, zstandard):
                yield from _chunks(path, opener)
    except damage:
        raise SceneError(f"{path}: cannot be unpacked; it is damaged or cut short") from None
    except OSError as error:
        raise SceneError(f"{path}: cannot be read: {error.strerror}") from None
    except RuntimeError as error:  # A zip with a password, or an unusual compression.
        raise SceneError(f"{path}: cannot be unpacked: {error}; unpack it first") from None


def _openers(path: Path, stack: contextlib.ExitStack, zstandard: Any) -> list[_Opener]:
    if path.suffix.lower() != ".zip":
        by_suffix: dict[str, Any] = {".gz": gzip.open, ".zst": zstandard.open}
        return [functools.partial(by_suffix.get(path.suffix.lower(), open), path, "rb")]
    archive = stack.enter_context(zipfile.ZipFile(path))
    names = [name for name in sorted(archive.namelist()) if not Path(name).name.startswith("._")]
    if not (tables := [name for name in names if name.lower().endswith(".csv")]):
        raise SceneError(f"{path}: holds no .csv file")
    return [functools.partial(archive.open, name) for name in tables]


def _chunks(path: Path, opener: _Opener) -> Iterator[dict[str, Column]]:
    pandas = import_extra("pandas", "geo", _PURPOSE)
    with opener() as stream:
        head = stream.read(_HEAD_BYTES)
    try:
        check_is_no_stand_in(head)
    except SceneError as error:
        raise SceneError(f"{path}: {error}") from None
    encoding = json.detect_encoding(head)
    lines = head.decode(encoding, "replace").splitlines()
    table = CsvTable(
        path, _VOCABULARY, text="\n".join(lines[: -1 if len(head) == _HEAD_BYTES else None])
    )
    known = {index: name for index, name in enumerate(table.columns) if name in _TITLES}
    with opener() as stream:
        try:
            for chunk in pandas.read_csv(
                stream,
                sep=table.delimiter,
                header=0,
                index_col=False,
                skiprows=table.header_line - 1,
                usecols=list(known),
                dtype=object,
                na_filter=False,
                skipinitialspace=True,
                encoding=encoding,
                encoding_errors="surrogateescape",
                chunksize=_CHUNK_ROWS,
            ):
                found = (pandas.factorize(chunk[title].to_numpy()) for title in chunk.columns)
                columns = (Column(codes, cells.tolist()) for codes, cells in found)
                yield dict(zip(known.values(), columns, strict=True))
        except (pandas.errors.ParserError, UnicodeError) as error:
            raise SceneError(f"{path}: is not valid CSV: {str(error).strip()}") from None
