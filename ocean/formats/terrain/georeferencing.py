"""Lays a georeferenced grid out in metres, with north at −z."""

import math
from typing import Any, NamedTuple

import numpy as np

from ocean.arrays import Floats, Pixels
from ocean.errors import SceneError
from ocean.formats.terrain.elevation_grid import ElevationGrid, Notify, reduced_shape

_WIDEST_DEGREE_CELL = 0.05  # With no projection, narrower cells than this are in degrees.
# A projection's own metres and north are kept while they are this true, as a UTM zone's are.
_SCALE_TOLERANCE, _NORTH_TOLERANCE = 0.01, math.radians(4)
_LATITUDE_AND_LONGITUDE = "EPSG:4326"
_LANDMARKS = np.array([(0.5, 0.5), (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)])  # Across, and down.
_Z_IS_SOUTH = np.diag([1.0, -1.0])


class MapGrid(NamedTuple):
    """Heights in metres, on a file's own map."""

    heights: Floats
    transform: Any
    """From a column and a row to the file's own x and y."""
    crs: Any
    source_shape: tuple[int, int]
    """The file's rows and columns, of which `heights` may have fewer."""

    @property
    def reduction(self) -> tuple[float, float]:
        """How many of the file's columns, and of its rows, each cell covers."""
        taller, wider = np.divide(self.source_shape, self.heights.shape).tolist()
        return wider, taller


def laid_out(
    grid: MapGrid, cell_size: float | None, picture: Pixels | None, notify: Notify
) -> ElevationGrid:
    """The picture has its north at the top, whichever way the file's rows run."""
    transform, crs = _placing(grid, cell_size, notify)
    placed = grid._replace(transform=transform * transform.scale(*grid.reduction), crs=crs)
    return _in_metres(_upright(placed), picture)


def _placing(grid: MapGrid, cell_size: float | None, notify: Notify) -> tuple[Any, Any]:
    """The file's transform and its projection, which is None for plain metres."""
    from rasterio.crs import CRS

    transform, (rows, columns) = grid.transform, grid.source_shape
    has_scale = not transform.is_identity and transform.determinant
    across, down = math.hypot(transform.a, transform.d), math.hypot(transform.b, transform.e)
    if cell_size and has_scale:
        return transform * transform.scale(cell_size / across, cell_size / down), None
    if cell_size:
        return transform.scale(cell_size, -cell_size), None
    if not has_scale:
        raise SceneError(f"has {columns}x{rows} cells and no scale; give `cell_size` in metres")
    farthest_x, farthest_y = np.abs([transform * (0, 0), transform * (columns, rows)]).max(axis=0)
    is_on_globe = farthest_x <= 360 + across and farthest_y <= 90 + down
    # Coarser cells are in degrees too if, in metres, the land would be taller than it is wide.
    relief = np.fmax.reduce(grid.heights, None) - np.fmin.reduce(grid.heights, None)
    is_too_steep = max(across, down) <= 1 and relief > max(across * columns, down * rows)
    if not grid.crs and is_on_globe and (max(across, down) < _WIDEST_DEGREE_CELL or is_too_steep):
        notify(f"names no projection, so its cells of {across:.3g} were taken as degrees")
        return transform, CRS.from_string(_LATITUDE_AND_LONGITUDE)
    return transform, grid.crs or None


def ground_unit(crs: Any) -> float:
    """In metres, for all but degrees."""
    return 1.0 if crs is None or crs.is_geographic else float(crs.units_factor[1])


def _upright(grid: MapGrid) -> MapGrid:
    """With its columns running east and its rows south, as nearly as they can."""
    heights, transform = grid.heights, grid.transform
    rows, columns = heights.shape
    if transform.a < 0:
        heights = heights[:, ::-1]
        transform = transform * transform.translation(columns, 0) * transform.scale(-1, 1)
    if transform.determinant > 0:
        heights = heights[::-1]
        transform = transform * transform.translation(0, rows) * transform.scale(1, -1)
    return grid._replace(heights=heights, transform=transform)


def _in_metres(grid: MapGrid, picture: Pixels | None) -> ElevationGrid:
    crs, transform = grid.crs, grid.transform
    steps = ground_unit(crs) * np.array([[transform.a, transform.b], [transform.d, transform.e]])
    if crs and (crs.is_geographic or crs.is_projected):
        local, true_steps = _local_projection(grid)
        (stretch, _), (turn, _) = true_steps @ np.linalg.inv(steps)
        is_true = abs(math.hypot(stretch, turn) - 1) < _SCALE_TOLERANCE
        if crs.is_geographic or not is_true or abs(math.atan2(turn, stretch)) > _NORTH_TOLERANCE:
            return _reprojected(grid, picture, local, true_steps)
        rows, columns = grid.heights.shape
        landmarks = _on_earth(crs, *transform * tuple((_LANDMARKS * (columns, rows)).T))
        return ElevationGrid(grid.heights, _Z_IS_SOUTH @ steps, picture, landmarks)
    return ElevationGrid(grid.heights, _Z_IS_SOUTH @ steps, picture)


def _local_projection(grid: MapGrid) -> tuple[Any, Floats]:
    """One that is true at the grid's middle, and the steps from cell to cell in it."""
    from rasterio import warp
    from rasterio.crs import CRS

    row, column = np.divide(grid.heights.shape, 2)
    xs, ys = grid.transform * (column + np.array([0, 1, 0]), row + np.array([0, 0, 1]))
    (longitude,), (latitude,) = warp.transform(grid.crs, _LATITUDE_AND_LONGITUDE, xs[:1], ys[:1])
    if not abs(latitude) <= 90:
        raise SceneError(f"its middle, ({xs[0]:g}, {ys[0]:g}), is off the earth; give `cell_size`")
    local = CRS.from_dict(proj="aeqd", lat_0=latitude, lon_0=longitude, datum="WGS84")
    places = np.array(warp.transform(grid.crs, local, xs, ys))
    return local, places[:, 1:] - places[:, :1]


def _reprojected(
    grid: MapGrid, picture: Pixels | None, local: Any, true_steps: Floats
) -> ElevationGrid:
    from rasterio import warp

    rows, columns = grid.heights.shape
    extent = np.abs(true_steps) @ (columns, rows)

    def warped(plane: Floats, missing: float | None) -> Floats:
        """At about its own resolution."""
        ratios = np.divide((columns, rows), plane.shape[::-1])
        cell = np.linalg.norm(true_steps * ratios, axis=0).min()
        shape = reduced_shape(tuple(np.rint(extent[::-1] / cell).astype(int).tolist()))
        width, height = extent / shape[::-1]
        corner = grid.transform.translation(-extent[0] / 2, extent[1] / 2)
        result: Floats = np.zeros(shape, plane.dtype)
        warp.reproject(
            np.ascontiguousarray(plane),
            result,
            src_transform=grid.transform * grid.transform.scale(*ratios),
            src_crs=grid.crs,
            src_nodata=missing,
            dst_transform=corner * corner.scale(width, -height),
            dst_crs=local,
            resampling=warp.Resampling.bilinear,
        )
        return result

    heights = warped(grid.heights, math.nan)
    if picture is not None:
        picture = np.dstack([warped(plane, None) for plane in np.moveaxis(picture, -1, 0)])
    landmarks = _on_earth(local, *((_LANDMARKS - 0.5) * extent * (1, -1)).T)
    return ElevationGrid(heights, np.diag(extent / heights.shape[::-1]), picture, landmarks)


def _on_earth(crs: Any, xs: Floats, ys: Floats) -> Floats:
    """(N, 2): latitudes and longitudes."""
    from rasterio import warp

    return np.column_stack(warp.transform(crs, _LATITUDE_AND_LONGITUDE, xs, ys)[::-1])
