"""Measures objects in a picture, to a fraction of a pixel.

A box's free edges come from the model's own vertices, so that a mast thinner than a pixel does not
come and go. Its hidden edges come from samples that are finer than the pixels.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Bools, Floats, Integers
from ocean.bodies.probes import Probes, probes_of
from ocean.bodies.state import BodyState
from ocean.geometry.projections import is_within_lens
from ocean.geometry.view import NEAREST_PLANE_M, View
from ocean.render.outputs.instances import InstancePicture

_SMALL_PIXELS = 100.0  # Up to this radius on the screen, the outermost vertices give the outline.
_SAMPLE_REACH_PIXELS = 0.125
_ALL_ROUND = 0.9  # A box this wide in a sphere is of something that goes round the camera.
_SHARE_CELLS = 8  # Along a side of a full box.


class Boxes:
    """Each array has a row for each instance, and one for 0. A box is its two corners."""

    def __init__(
        self,
        bodies: Mapping[int, BodyState],
        view: View,
        instance: NDArray[np.uint16],
        close_ups: Sequence[InstancePicture],
    ) -> None:
        self._view, self._close_ups, self._size = view, close_ups, np.array(view.size)
        count = max(bodies, default=0) + 1
        (self._origins, centres), self._axes = np.zeros((2, count, 3)), np.zeros((count, 3, 3))
        for row, body in bodies.items():
            self._origins[row], centres[row], self._axes[row] = (
                body.position,
                body.centre,
                body.axes,
            )
        self._middles = view.pixels_of(view.in_camera_axes(centres))
        self.seen = np.tile([[np.inf], [-np.inf]], (count, 1, 2))
        self.full = self.seen.copy()
        self.shares = np.zeros(count)
        self.shown = self._add_pixels(instance)
        """The instances that have a pixel."""
        for picture in close_ups:
            self._add_samples(picture)
        groups = defaultdict(list)
        for shown in self.shown:
            body = bodies[shown]
            away = np.linalg.norm(body.centre - view.camera.position)
            is_small = view.focal_length * body.shape.radius < _SMALL_PIXELS * away
            groups[body.shape, is_small].append(shown)
        for (shape, is_small), group in groups.items():
            probes = probes_of(shape)
            self._add_vertices(np.array(group), probes.outermost if is_small else probes.corners)
            self._measure_shares(np.array(group), probes)
        self.seen = np.sort(self.seen, axis=1)
        # Something that reaches behind the camera has no end in the picture's plane.
        self.full = self.full.clip(-0.5 - self._size, 2 * self._size - 0.5)

    def parts(self, instance: int) -> list[tuple[float, ...]]:
        """Return the box of what is seen. A sphere's edge may cut it in two: the wider is first."""
        box, width = self.seen[instance], self._size[0]
        boxes = [box]
        if self._view.is_sphere and box[1, 0] - box[0, 0] > _ALL_ROUND * width:
            boxes = [np.add(box, ((-width, 0), (width, 0)))]
        elif self._view.is_sphere:
            boxes += [np.add(box, (turn, 0)) for turn in (-width, width)]
        cut = sorted(
            (each.clip(-0.5, self._size - 0.5) for each in boxes),
            key=lambda each: each[0, 0] - each[1, 0],
        )
        kept = cut[:1] + [each for each in cut[1:2] if each[1, 0] - each[0, 0] >= 1]
        return [tuple(each.ravel().tolist()) for each in kept]

    def _add_pixels(self, instance: NDArray[np.uint16]) -> list[int]:
        rows, columns = _ends_of_runs(instance)
        owners, pixels = instance[rows, columns], np.column_stack([columns, rows])
        # Through a lens, a pixel has the nearest sample to its centre.
        reach = -0.5 if self._view.is_distorted else _SAMPLE_REACH_PIXELS
        # What touches the picture's border goes on past it.
        goes_on = np.array([not self._view.is_sphere, True])
        before, after = goes_on * (pixels == 0), goes_on * (pixels == self._size - 1)
        centres = self._view.near_side(pixels.astype(float), self._middles[owners])
        _grow(self.seen, owners, centres - reach - before, centres + reach + after)
        return [int(each) for each in np.unique(owners)]

    def _add_samples(self, picture: InstancePicture) -> None:
        rows, columns = _ends_of_runs(picture.instances)
        owners = picture.instances[rows, columns]
        rays = picture.view.directions_at(rows, columns) @ picture.view.axes @ self._view.axes.T
        pixels = self._view.pixels_of(rays)
        inside = self._is_inside(rays, pixels)
        pixels = self._view.near_side(pixels, self._middles[owners])
        # On the side where something hides it, the edge is half a sample farther on average.
        half = self._view.focal_lengths / picture.view.focal_lengths / 2
        low, high = (
            pixels
            + way * np.where(_is_cut(picture, rows, columns, way), half, _SAMPLE_REACH_PIXELS)
            for way in (-1, 1)
        )
        _grow(self.seen, owners[inside], low[inside], high[inside])
        # A flag is no part of its buoy's model.
        offsets = rays * picture.depths[rows, columns, None] @ self._view.axes
        offsets -= self._view.offsets_to(self._origins[owners])
        above = np.sum(offsets * self._axes[owners, 1], axis=1) > 0
        _grow(self.full, owners[above], low[above], high[above])

    def _add_vertices(self, group: Integers, vertices: Floats) -> None:
        pixels, is_seen = self._look_at(group, self._placed(group, vertices))
        pixels = pixels.swapaxes(1, 2).copy()  # NumPy reduces far quicker along the last axis.
        for boxes, counted in ((self.seen, is_seen[:, None]), (self.full, True)):
            low = np.where(counted, pixels, np.inf).min(axis=2)
            _grow(boxes, group, low, np.where(counted, pixels, -np.inf).max(axis=2))

    def _measure_shares(self, group: Integers, probes: Probes) -> None:
        """Each cell of a full box counts for as much as is covered, however many faces deep."""
        placed = self._placed(group, probes.samples)
        pixels, is_seen = self._look_at(group, placed)
        low, high = self.full[group, :1], self.full[group, 1:]
        cell = np.maximum(high - low, 1e-6) / _SHARE_CELLS
        cells = ((pixels - low) / cell).astype(int).clip(0, _SHARE_CELLS - 1) @ (1, _SHARE_CELLS)
        cells += np.arange(len(group))[:, None] * _SHARE_CELLS**2
        facing = np.abs(np.sum(probes.areas @ self._turns(group) * placed, axis=-1))
        depths = np.maximum(self._view.depths_of(placed), NEAREST_PLANE_M)
        # A closed surface covers each cell twice.
        cover = facing / depths**3 * self._view.focal_lengths.prod() / cell.prod(axis=-1) / 2
        totals = np.bincount(cells.ravel(), cover.ravel())
        # What reaches behind the camera has no end in the picture's plane, and goes by solid angle.
        is_around = depths.min(axis=1, initial=np.inf, keepdims=True) <= NEAREST_PLANE_M
        angles = facing / np.maximum(np.sum(placed**2, axis=-1), NEAREST_PLANE_M**2) ** 1.5
        weights = np.where(is_around, angles, cover / np.maximum(totals[cells], 1))
        self.shares[group] = np.sum(weights * is_seen, axis=1) / (weights.sum(axis=1) + 1e-300)

    def _turns(self, group: Integers) -> Floats:
        turns: Floats = self._axes[group] @ self._view.axes.T
        return turns

    def _placed(self, group: Integers, points: Floats) -> Floats:
        origins = self._view.in_camera_axes(self._origins[group])
        placed: Floats = points @ self._turns(group) + origins[:, None]
        return placed

    def _look_at(self, group: Integers, placed: Floats) -> tuple[Floats, Bools]:
        """Return the points' pixels, and whether each is in the picture and not hidden."""
        view, is_clear = self._view, np.zeros(placed.shape[:-1], bool)
        best = np.full(is_clear.shape, np.inf)
        for picture in self._close_ups:  # Each point is judged in the one that it is least outside.
            seen = placed @ (view.axes @ picture.view.axes.T)
            places, size = picture.view.pixels_of(seen) + 0.5, np.array(picture.view.size)
            outside = np.maximum(-places, places - size).max(axis=-1)
            across, down = np.moveaxis(places.clip(0, size - 1).astype(int), -1, 0)
            in_front = picture.depths[down, across]
            shows = (picture.instances[down, across] == group[:, None]) | (in_front == 0)
            outside[seen[..., 2] <= 0] = np.inf
            is_clear = np.where(outside < best, shows | (in_front > seen[..., 2]), is_clear)
            best = np.minimum(best, outside)
        pixels = view.pixels_of(placed)
        is_seen = (
            is_clear & (view.depths_of(placed) > NEAREST_PLANE_M) & self._is_inside(placed, pixels)
        )
        return view.near_side(pixels, self._middles[group, None]), is_seen

    def _is_inside(self, points: Floats, pixels: Floats) -> Bools:
        is_within = np.abs(pixels - (self._size - 1) / 2) <= self._size / 2
        is_inside: Bools = is_within[..., 0] & is_within[..., 1]
        return (
            is_inside & is_within_lens(self._view.camera, points)
            if self._view.is_wide
            else is_inside
        )


def _ends_of_runs(instances: NDArray[np.uint16]) -> tuple[Integers, ...]:
    """The rows and columns of each run's first and last, among which are all its extremes."""
    flat, width = instances.ravel(), instances.shape[1]
    lasts, starts = np.flatnonzero(flat[1:] != flat[:-1]), np.arange(0, len(flat), width)
    ends = np.concatenate([lasts, lasts + 1, starts, starts + width - 1])
    return np.divmod(ends[flat[ends] > 0], width)


def _is_cut(picture: InstancePicture, rows: Integers, columns: Integers, way: int) -> Bools:
    """(N, 2): whether the next sample across, and the next one down, see something nearer."""
    height, width = picture.depths.shape
    across, down = (columns + way).clip(0, width - 1), (rows + way).clip(0, height - 1)
    beside = np.column_stack([rows, down]), np.column_stack([across, columns])
    is_other = picture.instances[beside] != picture.instances[rows, columns, None]
    depths = picture.depths[beside]
    is_cut: Bools = is_other & (depths > 0) & (depths < picture.depths[rows, columns, None])
    return is_cut


def _grow(boxes: Floats, owners: NDArray[np.integer], low: Floats, high: Floats) -> None:
    for axis in range(2):
        np.minimum.at(boxes[:, 0, axis], owners, low[:, axis])
        np.maximum.at(boxes[:, 1, axis], owners, high[:, axis])
