"""`MeasuredRecord`: the one spectrum that a `measured` layer picks from its file."""

import datetime
import functools
import logging
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.errors import SceneError, suggest
from ocean.formats.files import FileStamp, file_stamp
from ocean.formats.spectra.directions import DIRECTIONS, HARMONICS, Spreading, bin_widths, shares
from ocean.formats.spectra.formats import open_spectra
from ocean.formats.spectra.ndbc import companions

# A buoy's summaries are stamped some minutes off its spectra.
_GRACE = np.timedelta64(30, "m")
_HIGHEST_HS_M = 30.0
_FREQUENCIES_HZ = (0.005, 10.0)

_log = logging.getLogger("ocean")


@dataclass(frozen=True, eq=False)
class MeasuredRecord:
    """Frequencies and directions both rise. Records compare by their numbers alone."""

    frequencies: Floats  # Hz
    directions: Floats  # Where the waves come from. With only one, the file gives none.
    density: Floats  # (frequencies, directions) in m²/Hz/degree, or m²/Hz with one direction.
    origin: str
    """The record's file, time and site, in words."""
    series: "RecordSeries | None" = None
    """The records before and after it, if the sea follows the clock."""

    @property
    def by_frequency(self) -> Floats:
        """In m²/Hz."""
        summed: Floats = self.density @ bin_widths(self.directions)
        return summed

    @property
    def variance(self) -> float:
        """Of the height, in m²."""
        return float(self.by_frequency @ np.gradient(self.frequencies))

    @functools.cached_property
    def _numbers(self) -> tuple[bytes, ...]:
        arrays = [self.frequencies, self.directions, self.density]
        arrays += [self.series.times, self.series.by_frequency] if self.series else []
        return tuple(each.tobytes() for each in arrays)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MeasuredRecord) and self._numbers == other._numbers

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __str__(self) -> str:
        return f"{self.origin}: Hs {4 * self.variance**0.5:.2f} m"


class RecordSeries:
    """The good records of one site. Each is given its directions only when it is wanted."""

    def __init__(self, spectra: Any, path: Path, site_words: str, choice: "Choice") -> None:
        if "time" not in spectra.dims or spectra["time"].dtype.kind != "M":
            raise SceneError(f"{path}: has no series of times, so it cannot follow the clock")
        spectra = spectra.drop_duplicates("time").sortby("time")
        density = spectra["efth"].transpose("time", "freq", ...).to_numpy()
        density = density.reshape(*density.shape[:2], -1)
        is_present = np.isfinite(density).any(axis=(1, 2))
        is_good = is_present & ~np.asarray(spectra.get("is_bad", False))
        is_kept = is_good if is_good.any() else is_present
        self._spectra, self._spreading = spectra.isel(time=is_kept).load(), choice.spreading
        self._words, dates = (path.name, site_words), self._spectra["time"].to_numpy()
        _nearest(dates, np.ones(len(dates), bool), choice.time, path)  # It checks the time.
        self._start = np.datetime64(choice.time or dates[0], "s")
        self.times: Floats = (dates - self._start) / np.timedelta64(1, "s")
        """Of the records, in the scene's seconds."""
        self.frequencies: Floats = np.asarray(spectra["freq"], float)
        self.by_frequency: Floats = np.nan_to_num(density[is_kept], posinf=0).clip(0).sum(axis=2)
        """(records, frequencies), in proportion to m²/Hz."""

    def at(self, time: float) -> MeasuredRecord:
        """Return the record at a time, whose energy is a blend of those on either side."""
        place = float(np.interp(time, self.times, np.arange(len(self.times))))
        (directions, before), (_, after) = (
            _by_direction(self._spectra.isel(time=index), self._spreading)
            for index in (math.floor(place), math.ceil(place))
        )
        date = _words(self._start + np.timedelta64(round(time), "s"))
        origin = f"{self._words[0]} at {date} UTC{self._words[1]}"
        density = before + place % 1 * (after - before)
        return MeasuredRecord(self.frequencies, directions, density, origin)


@dataclass(frozen=True)
class Choice:
    """Which of a file's records is wanted, and how it is read. None stands for the usual."""

    time: datetime.datetime | None
    site: int | str | None
    file_format: str | None
    spreading: Spreading | None
    follows_clock: bool = False


def find_record(path: Path, choice: Choice) -> MeasuredRecord:
    """The files are read again only once they have changed."""
    return _find_record(path, tuple(map(file_stamp, companions(path))), choice)


@functools.lru_cache(maxsize=64)
def _find_record(path: Path, stamps: tuple[FileStamp, ...], choice: Choice) -> MeasuredRecord:
    spectra = _open(path, stamps, choice.file_format, choice.spreading)
    spectra = spectra.isel(freq=np.isfinite(spectra["freq"].to_numpy()))
    spectra = spectra.sortby("freq").sel(freq=slice(*_FREQUENCIES_HZ))
    if spectra.sizes["freq"] < 2:
        raise SceneError(f"{path}: has under two frequencies; for one wave, use a gerstner layer")
    spectra, site_words = _at_site(spectra, choice.site, path)
    if choice.follows_clock:
        series = RecordSeries(spectra, path, site_words, choice)
        record = replace(series.at(0), series=series)
    else:
        spectrum, time_words = _at_time(spectra, choice.time, path)
        frequencies, origin = np.asarray(spectrum["freq"], float), f"{time_words}{site_words}"
        by_direction = _by_direction(spectrum, choice.spreading)
        record = MeasuredRecord(frequencies, *by_direction, f"{path.name}{origin}")
    if 4 * record.variance**0.5 > _HIGHEST_HS_M:
        raise SceneError(f"{record} is over the limit of {_HIGHEST_HS_M:g} m")
    if not record.variance:
        _log.warning(f"{record}, so the sea is flat")
    return record


@functools.lru_cache(maxsize=2)
def _open(path: Path, stamps: tuple[FileStamp, ...], *how: Any) -> Any:
    return open_spectra(path, *how)


def _at_site(spectra: Any, site: int | str | None, path: Path) -> tuple[Any, str]:
    """A grid's points count as sites too, row by row. Left out, it is the first that is at sea."""
    density = spectra["efth"]
    axes = [name for name in density.dims if name not in ("time", "freq", "dir")]
    shape = [density.sizes[name] for name in axes]
    has_waves = (density > 0).any([name for name in density.dims if name not in axes])
    at_sea, count = np.flatnonzero(has_waves.transpose(*axes)).tolist(), math.prod(shape)
    if not (at_sea or (count == 1 and (density == 0).any())):
        raise SceneError(f"{path}: holds only missing values or no waves, as a point on land does")
    index = next(iter(at_sea), 0) if site is None else _site_index(spectra, site, count, path)
    if at_sea and index not in at_sea:
        nearest = min(at_sea, key=lambda other: abs(other - index))
        raise SceneError(
            f"{path}: site {site} is land, or has no waves at any time; site {nearest} has some"
        )
    place = dict(zip(axes, np.unravel_index(index, shape), strict=True)) if axes else {}
    return spectra.isel(place, drop=True), f", site {index}" if count > 1 else ""


def _site_index(spectra: Any, site: int | str, count: int, path: Path) -> int:
    if isinstance(site, str):
        names = [str(name) for name in np.atleast_1d(spectra.coords.get("site", []))]
        if site not in names:
            hint = suggest(site, names[:20]) if names else "give its number, counted from 0"
            raise SceneError(f"{path}: has no site named '{site}'; {hint}")
        return names.index(site)
    if site >= count:
        raise SceneError(f"{path}: has no site {site}; its sites run from 0 to {count - 1}")
    return site


def _at_time(spectra: Any, time: datetime.datetime | None, path: Path) -> tuple[Any, str]:
    has_times = "time" in spectra.coords and spectra["time"].dtype.kind == "M"
    spectra = spectra if "time" in spectra.dims else spectra.expand_dims("time")
    densities = spectra["efth"].transpose("time", ...).to_numpy()
    is_present = np.isfinite(densities.reshape(len(densities), -1)).any(axis=1)
    if not has_times:
        return spectra.isel(time=np.flatnonzero(is_present)[-1]), ""
    times = spectra["time"].to_numpy()
    is_good = is_present & ~np.asarray(spectra.get("is_bad", False))
    index = _nearest(times, is_good if time is None and is_good.any() else is_present, time, path)
    if not is_good[index]:
        which = f"the record at {_words(times[index])}" if is_good.any() else "every record"
        _log.warning(f"{path}: {which} is flagged as bad by the buoy's own checks")
    return spectra.isel(time=index), f" at {_words(times[index])} UTC"


def _by_direction(spectrum: Any, spreading: Spreading | None) -> tuple[Floats, Floats]:
    """The directions and the density of a `MeasuredRecord`."""
    density = spectrum["efth"]
    if "dir" not in density.dims:
        density = density.expand_dims(dir=[0.0])
    density = density.assign_coords(dir=density["dir"] % 360).drop_duplicates("dir").sortby("dir")
    values = np.asarray(density.transpose("freq", "dir"), float)
    values = np.maximum(np.nan_to_num(values, posinf=0), 0)
    if HARMONICS[0] not in spectrum:
        return np.asarray(density["dir"], float), values
    harmonics = (np.asarray(spectrum[name], float) for name in HARMONICS)
    usual = spectrum.attrs.get("spreading", "cos2s")
    return DIRECTIONS, values * shares(spreading or usual, *harmonics)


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
