"""Recognises a spectrum file by its content, and hands it to wavespectra's reader."""

import contextlib
import gc
import gzip
import re
import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Any, Literal

from ocean.errors import SceneError
from ocean.extras import import_extra
from ocean.scene.files import decode_text
from ocean.scene.records.ndbc import read_ndbc

Format = Literal[
    "awac",
    "datawell",
    "era5",
    "funwave",
    "funwave_new",
    "json",
    "ncswan",
    "ndbc",
    "ndbc_ascii",
    "netcdf",
    "obscape",
    "octopus",
    "spotter",
    "swan",
    "triaxys",
    "wavespectra",
    "ww3",
    "ww3_station",
    "wwm",
    "xwaves",
]
"""Each is the `read_` function of that name in wavespectra."""

_HEAD_BYTES = 65_536
_NETCDF_MARKS = (b"CDF", b"\x89HDF")
_BINARY_MARKS = (*_NETCDF_MARKS, b"MATLAB")
_BY_VARIABLES = {
    "ww3": {"efth", "frequency", "direction"},
    "wavespectra": {"efth", "freq"},
    "ncswan": {"density", "frequency"},
    "wwm": {"AC", "SPSIG"},
    "era5": {"d2fd"},
    "ndbc": {"spectral_wave_density"},
}
_BY_TEXT = {
    "ndbc_ascii": r"\A\s*#?YY(YY)?\s+MM\s+DD\s+hh",
    "swan": r"\A\s*SWAN\b",
    "ww3_station": r"WAVEWATCH III SPECTRA",
    "triaxys": r"TRIAXYS",
    "awac": r"\$PNOR",
    "octopus": r"(?m)^nfreqs,",
    "funwave": r"NumFreq",
    "json": r'"(data_vars|coords)"',
    "spotter": r"(?i)spotterId|varianceDensity",
    "obscape": r"(?m)^# *(Station|Obscape)",
    "xwaves": r"\AMATLAB",
}
_BY_SUFFIX = {".spt": "datawell"}


def open_spectra(path: Path, file_format: str | None) -> Any:
    """The energy density, as an xarray `DataArray` in wavespectra's conventions."""
    if not _head(path):
        raise SceneError(f"{path}: is empty")
    # Its readers warn of their own internals, and fail on a bad file in any way at all.
    with warnings.catch_warnings(action="ignore"):
        wavespectra = import_extra("wavespectra", "spectra", "a measured layer")
        try:
            file_format = file_format or _recognise(path)
            if file_format == "ndbc_ascii":
                return read_ndbc(path)
            return _read_copy(getattr(wavespectra, f"read_{file_format}"), path)
        except SceneError:
            raise
        except Exception as error:
            reason = " ".join(str(error).split())[:200] or type(error).__name__
        gc.collect()  # A reader that fails leaves its file open.
    kind = f"the format '{file_format}'" if file_format else "a spectrum"
    raise SceneError(f"{path}: cannot be read as {kind} ({reason})")


def _head(path: Path) -> bytes:
    try:
        with _opened(path) as file:
            head: bytes = file.read(_HEAD_BYTES)
    except (OSError, EOFError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SceneError(f"{path}: cannot be read: {reason}") from None
    return head


def _opened(path: Path) -> Any:
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_packed else path.open("rb")


def _recognise(path: Path) -> str:
    head = _head(path)
    if head.startswith(_NETCDF_MARKS):
        netcdf = import_extra("netCDF4", "spectra", "a NetCDF file")
        with netcdf.Dataset(path) as dataset:
            names = set(dataset.variables)
        found = [name for name, needed in _BY_VARIABLES.items() if needed <= names]
    else:
        text = head.decode("latin-1").replace("\0", "").lstrip("\xef\xbb\xbf\xff\xfe")
        found = [name for name, mark in _BY_TEXT.items() if re.search(mark, text)]
    if not (found := found or [_BY_SUFFIX.get(path.suffix.lower(), "")])[0]:
        raise SceneError(f"{path}: is in no spectrum format that was recognised; give its `format`")
    return found[0]


def _read_copy(reader: Any, path: Path) -> Any:
    """Readers take a name as a glob, and expect plain text. Some read the date from the name."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, re.sub(r"[\[\]*?]", "_", path.name.removesuffix(".gz")))
        if not _head(path).startswith(_BINARY_MARKS):
            with _opened(path) as file:
                copy.write_text(decode_text(file.read(), path), encoding="utf-8")
        else:
            with _opened(path) as file, copy.open("wb") as out:
                shutil.copyfileobj(file, out)
        with contextlib.closing(reader(str(copy))) as dataset:
            return dataset["efth"].load()
