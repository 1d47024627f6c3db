"""`Record`: the one spectrum that a `measured` layer picks from its file."""

import datetime
import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.errors import SceneError, suggest
from ocean.scene.files import FileStamp, file_stamp
from ocean.scene.records.formats import open_spectra
from ocean.scene.records.ndbc import companions

# A buoy's summaries are stamped some minutes off its spectra.
_GRACE = np.timedelta64(30, "m")
_HIGHEST_HS_M = 30.0
_FREQUENCIES_HZ = (0.005, 10.0)


@dataclass(frozen=True, eq=False)
class Record:
    """Frequencies and directions both rise. Records compare by their numbers alone."""

    frequencies: Floats  # Hz
    directions: Floats  # Where the waves come from. With only one, the file gives none.
    density: Floats  # (frequencies, directions) in m²/Hz/degree, or m²/Hz with one direction.
    origin: str
    """Its file, time and site, in words."""

    @property
    def by_frequency(self) -> Floats:
        """In m²/Hz."""
        degrees = 360 / len(self.directions) if len(self.directions) > 1 else 1
        if len(self.directions) > 1 and np.ptp(self.directions) < 360 - 2 * degrees:
            degrees = np.diff(self.directions).min()  # A sector, not the whole circle.
        summed: Floats = self.density.sum(axis=1) * degrees
        return summed

    @property
    def variance(self) -> float:
        """Of the height, in m²."""
        return float(self.by_frequency @ np.gradient(self.frequencies))

    @functools.cached_property
    def _numbers(self) -> tuple[bytes, ...]:
        return tuple(each.tobytes() for each in (self.frequencies, self.directions, self.density))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._numbers == other._numbers

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __str__(self) -> str:
        return f"{self.origin}: Hs {4 * self.variance**0.5:.2f} m"


def find_record(
    path: Path, time: datetime.datetime | None, site: int | str | None, file_format: str | None
) -> Record:
    """The files are read again only once they have changed."""
    stamps = tuple(file_stamp(each) for each in companions(path))
    return _find_record(path, stamps, time, site, file_format)


@functools.lru_cache(maxsize=64)
def _find_record(
    path: Path,
    stamps: tuple[FileStamp, ...],
    time: datetime.datetime | None,
    site: int | str | None,
    file_format: str | None,
) -> Record:
    spectra = _open(path, stamps, file_format)
    spectra, site_words = _at_site(spectra, site, path)
    has_times = "time" in spectra.coords and spectra["time"].dtype.kind == "M"
    spectra = spectra if "time" in spectra.dims else spectra.expand_dims("time")
    spectra = spectra if "dir" in spectra.dims else spectra.expand_dims(dir=[0.0])
    spectra = spectra.assign_coords(dir=spectra["dir"] % 360).drop_duplicates("dir")
    spectra = spectra.sortby(["freq", "dir"]).sel(freq=slice(*_FREQUENCIES_HZ))
    densities = np.asarray(spectra.transpose("time", "freq", "dir"), float)
    is_present = np.isfinite(densities).any(axis=(1, 2))
    if not is_present.any() or spectra.sizes["freq"] < 2:
        raise SceneError(f"{path}: holds only missing values{site_words}")

    index, time_words = int(np.flatnonzero(is_present)[-1]), ""
    if has_times:
        times = spectra["time"].to_numpy()
        index = _nearest(times, is_present, time, path)
        time_words = f" at {_words(times[index])} UTC"
    axes = (np.asarray(spectra[name], float) for name in ("freq", "dir"))
    density = np.maximum(np.nan_to_num(densities[index], posinf=0), 0)
    record = Record(next(axes), next(axes), density, f"{path.name}{time_words}{site_words}")
    if 4 * record.variance**0.5 > _HIGHEST_HS_M:
        raise SceneError(f"{record} is over the limit of {_HIGHEST_HS_M:g} m")
    return record


@functools.lru_cache(maxsize=2)
def _open(path: Path, stamps: tuple[FileStamp, ...], file_format: str | None) -> Any:
    return open_spectra(path, file_format)


def _at_site(spectra: Any, site: int | str | None, path: Path) -> tuple[Any, str]:
    """A grid's points count as sites too, row by row."""
    axes = [name for name in spectra.dims if name not in ("time", "freq", "dir")]
    shape = [spectra.sizes[name] for name in axes]
    count = int(np.prod(shape))
    if isinstance(site, str):
        names = [str(name) for name in np.atleast_1d(spectra.coords.get("site", []))]
        if site not in names:
            hint = suggest(site, names[:20]) if names else "give its number, counted from 0"
            raise SceneError(f"{path}: has no site named '{site}'; {hint}")
        site = names.index(site)
    if (site or 0) >= count:
        raise SceneError(f"{path}: has no site {site}; its sites run from 0 to {count - 1}")
    place = dict(zip(axes, np.unravel_index(site or 0, shape), strict=True))
    return spectra.isel(place, drop=True), f", site {site or 0}" if count > 1 else ""


def _nearest(times: Any, is_present: Bools, wanted: datetime.datetime | None, path: Path) -> int:
    if wanted is None:
        return int(np.flatnonzero(is_present)[times[is_present].argmax()])
    times, moment = times.astype("M8[s]"), np.datetime64(wanted, "s")
    if not times.min() - _GRACE <= moment <= times.max() + _GRACE:
        span = f"{_words(times.min())} to {_words(times.max())} UTC"
        raise SceneError(f"{path}: has no record near {_words(moment)}; it runs from {span}")
    index = int(np.abs(times - moment).argmin())
    if not is_present[index]:
        raise SceneError(f"{path}: the record at {_words(times[index])} holds only missing values")
    return index


def _words(moment: Any) -> str:
    return str((moment + np.timedelta64(30, "s")).astype("M8[m]")).replace("T", " ")
