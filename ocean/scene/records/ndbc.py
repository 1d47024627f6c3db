"""NDBC's text files. A buoy's densities, directions and spreads lie in separate ones."""

import gzip
import re
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from ocean.errors import SceneError
from ocean.scene.files import decode_text, find_in_any_case

_MISSING = 999.0
_DIRECTIONS = np.arange(0.0, 360.0, 5.0)
_USUAL_R1 = 0.8
_SHARPEST_R1 = 0.99
# For the density, the mean direction and its strength r1.
_REAL_TIME = ("data_spec", "swdir", "swr1")
_HISTORICAL = "wdj"
_REAL_TIME_NAME = re.compile(r"(.+\.)(data_spec|swdir2?|swr[12])((?:\.txt)?(?:\.gz)?)", re.I)
_HISTORICAL_NAME = re.compile(r"(\w{5})([wdijk])(\d{4}.*)", re.I)


def companions(path: Path) -> list[Path]:
    """The files that are read when this one is named: itself, and any beside it that belong."""
    return list(dict.fromkeys([path, *filter(None, _parts(path))]))


def read_ndbc(path: Path) -> Any:
    """wavespectra reads each file, and the directions are spread here.

    Its own two-harmonic spreading goes negative, and takes historical r1 as it is stored, in
    hundredths. The cos-2s spreading here is never negative, and keeps the mean direction and r1.
    """
    density_file, direction_file, r1_file = _parts(path)
    if density_file is None:
        raise SceneError(f"{path}: holds directions, and the file of densities is not beside it")
    density = _read_values(density_file)
    if direction_file is None:
        return density
    means = _read_values(direction_file).reindex_like(density).to_numpy()
    r1 = np.full(density.shape, _USUAL_R1)
    if r1_file is not None:
        r1 = _read_values(r1_file).reindex_like(density).to_numpy()
        r1 = np.nan_to_num(r1 / 100 if (r1 > 1).any() else r1, nan=_USUAL_R1)
    r1 = np.where(np.isnan(means), 0, np.clip(r1, 0, _SHARPEST_R1))[..., None]
    half_angles = np.radians(_DIRECTIONS - np.nan_to_num(means)[..., None]) / 2
    shares = (np.cos(half_angles) ** 2) ** (r1 / (1 - r1))
    shares /= shares.mean(axis=-1, keepdims=True) * 360
    return density.expand_dims(dir=_DIRECTIONS, axis=-1) * shares


def _parts(path: Path) -> list[Path | None]:
    for pattern, marks in ((_REAL_TIME_NAME, _REAL_TIME), (_HISTORICAL_NAME, _HISTORICAL)):
        if match := pattern.fullmatch(path.name):
            names = [(match[1] + mark + match[3]).removesuffix(".gz") for mark in marks]
            return [_packed_or_not(path, name) for name in names]
    return [path, None, None]


def _packed_or_not(named: Path, name: str) -> Path | None:
    if named.name.removesuffix(".gz").lower() == name.lower():
        return named
    return find_in_any_case(named.with_name(name)) or find_in_any_case(
        named.with_name(f"{name}.gz")
    )


def _read_values(path: Path) -> Any:
    """By time and frequency, with NaN where they are missing."""
    from wavespectra import read_ndbc_ascii

    data = path.read_bytes()
    text = decode_text(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data, path)
    header, *rows = text.strip().splitlines()
    if "WVHT" in header:
        raise SceneError(f"{path}: is NDBC's summary, not a spectrum; name the .data_spec file")
    rows = [row.replace("MM", str(_MISSING)) for row in rows if not row.startswith("#")]
    rows = [re.sub(r"^(?=\d\d\s)", "19", row) for row in rows]  # Two-digit years ended in 1998.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "values.txt")
        copy.write_text("\n".join([header, *rows]), encoding="utf-8")
        values = read_ndbc_ascii(str(copy))["efth"].squeeze("dir", drop=True).astype(float)
    return values.where(values != _MISSING).drop_duplicates("time")
