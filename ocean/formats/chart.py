"""`Chart`: a scene's map, an azimuthal equidistant projection on WGS 84."""

import functools
import importlib.util
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats, signed_degrees
from ocean.errors import import_extra


class Chart(NamedTuple):
    """Its origin is in degrees. Distances and bearings from there are true."""

    latitude: float
    longitude: float

    def to_xz(self, latitude: ArrayLike, longitude: ArrayLike) -> tuple[Floats, Floats]:
        """Return how far east and south a place is, in metres."""
        return self.to_xz_and_north(latitude, longitude)[:2]

    def to_xz_and_north(
        self, latitude: ArrayLike, longitude: ArrayLike
    ) -> tuple[Floats, Floats, Floats]:
        """Also return the bearing on the map of true north there, in degrees."""
        outward, homeward, distance = _ellipsoid().inv(*self._beside(longitude, latitude))
        north = np.where(distance > 0, (outward - homeward) % 360 - 180, 0)
        bearing = np.radians(outward)
        return distance * np.sin(bearing), 0 - distance * np.cos(bearing), north

    def to_lat_lon(self, x: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats]:
        """Return a place's latitude and longitude, in degrees."""
        polar = np.degrees(np.arctan2(x, np.negative(z))), np.hypot(x, z)
        longitude, latitude, _ = _ellipsoid().fwd(*self._beside(*polar))
        return latitude, longitude

    def _beside(self, first: ArrayLike, second: ArrayLike) -> list[Any]:
        """Return pyproj's arguments, which must all be of one shape."""
        arrays = np.broadcast_arrays(self.longitude, self.latitude, first, second)
        return [each.astype(float) if each.ndim else float(each) for each in arrays]

    def __str__(self) -> str:
        longitude = signed_degrees(self.longitude)
        north, east = "NS"[self.latitude < 0], "EW"[longitude < 0]
        return f"{abs(self.latitude):.5f}° {north}, {abs(longitude):.5f}° {east}"


@functools.cache
def can_project() -> bool:
    """Return whether pyproj is there. A scene that only places its sun does not need it."""
    return importlib.util.find_spec("pyproj") is not None


@functools.cache
def _ellipsoid() -> Any:
    return import_extra("pyproj", "geo", "a latitude and longitude").Geod(ellps="WGS84")
