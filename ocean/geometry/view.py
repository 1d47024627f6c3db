"""A camera together with a picture size: its axes, its rays and its matrices."""

import math
import warnings
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ocean.arrays import Bools, Box, Floats, Integers, Size
from ocean.errors import SceneError
from ocean.geometry.globe import horizon_dip, onto_globe
from ocean.geometry.lens import distorted, undistorted
from ocean.geometry.projections import wide_directions, wide_places
from ocean.scene import Camera
from ocean.scene.camera import NO_DISTORTION

# One of pyrr's docstrings has a stray backslash, which Python 3.12 and later warn of.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    from pyrr import matrix33

MAX_SIDE_PIXELS = 8192

# The near plane's corners are never closer than this. Among the waves, the waterline crosses it.
NEAREST_PLANE_M = 0.1
_NEAREST_DEPTH_M = 0.01

# Rows are right, down and forward, for a level camera that looks north.
_LEVEL_AXES = np.array([[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]])


def camera_axes(camera: Camera) -> Floats:
    """The camera's right, down and forward directions in the world, as the rows of a matrix."""
    return turned_axes(camera.heading, camera.pitch, camera.roll)


@lru_cache(maxsize=8)
def turned_axes(heading: float, pitch: float, roll: float) -> Floats:
    """As `camera_axes`, from angles in degrees."""
    axes: Floats = _tilted(pitch, roll) @ matrix33.create_from_y_rotation(math.radians(heading))
    return axes


@lru_cache(maxsize=8)
def _tilted(pitch: float, roll: float) -> Floats:
    rolled = _LEVEL_AXES @ matrix33.create_from_z_rotation(math.radians(roll))
    axes: Floats = rolled @ matrix33.create_from_x_rotation(math.radians(-pitch))
    return axes


@dataclass(frozen=True)
class View:
    """Follows OpenCV: x right, y down, z forward, and whole coordinates at pixel centres.

    A tangent is a ray's right and down at a depth of 1. Stages draw only plain pinholes.
    """

    camera: Camera
    size: Size
    curvature: float = 0.0
    """One over the earth's radius, in 1/m."""
    part_of: Size | None = None
    """The size of a picture that it is one face of. That decides how finely it is drawn."""

    @property
    def picture_size(self) -> Size:
        """Its own, or that of the picture that it is part of."""
        return self.part_of or self.size

    @cached_property
    def axes(self) -> Floats:
        """See `camera_axes`."""
        return camera_axes(self.camera)

    @property
    def height(self) -> float:
        """The camera's height above the still sea, in metres."""
        return self.camera.position[1]

    @cached_property
    def origin_xz(self) -> Floats:
        """The (x, z) under the camera, which is the origin on the GPU."""
        return np.array(self.camera.position[::2])

    @cached_property
    def over_origin(self) -> "View":
        """This view moved over (0, 0), as a key for what does not change in level flight."""
        camera = self.camera.model_copy(update={"position": (0.0, self.height, 0.0)})
        return replace(self, camera=camera)

    @cached_property
    def horizon_rise(self) -> float:
        """The sine of the horizon's elevation, which is never positive."""
        return -math.sin(horizon_dip(self.height, self.curvature))

    @cached_property
    def focal_length(self) -> float:
        """In heights of a pixel."""
        if self.is_wide:
            return self.size[1] / (math.pi if self.is_sphere else math.radians(self.camera.fov))
        return self.size[1] / 2 / math.tan(math.radians(self.camera.fov) / 2)

    @property
    def pixel_width(self) -> float:
        """Against its height."""
        return 1 / self.camera.pixel_aspect

    @cached_property
    def focal_lengths(self) -> Floats:
        """fx and fy."""
        if self.is_sphere:
            return np.divide(self.size, (math.tau, math.pi))
        return np.array([self.focal_length * self.camera.pixel_aspect, self.focal_length])

    @cached_property
    def principal_point(self) -> Floats:
        """cx and cy."""
        across, down = (0.5, 0.5) if self.is_sphere else self.camera.principal_point
        width, height = self.size
        return np.array([across * width - 0.5, down * height - 0.5])

    @property
    def is_distorted(self) -> bool:
        """Whether its lens bends straight lines."""
        return self.is_wide or any(self.camera.distortion)

    @property
    def coefficients(self) -> tuple[float, ...]:
        """Its distortion, as OpenCV's functions for its projection take it."""
        camera = self.camera
        return camera.distortion[:4] if camera.projection == "fisheye" else camera.distortion

    @property
    def is_wide(self) -> bool:
        """Whether it is a fisheye or a sphere, which no single pinhole can hold."""
        return self.camera.projection != "pinhole"

    @property
    def is_sphere(self) -> bool:
        """Whether it is equirectangular, so that its left and right edges meet."""
        return self.camera.projection == "equirectangular"

    @cached_property
    def edges(self) -> Floats:
        """The tangents of the top left and bottom right corners, were there no distortion."""
        (across, down), (width, height) = self.camera.principal_point, self.size
        wide, high = width * self.pixel_width / self.focal_length, height / self.focal_length
        left, top = -across * wide, -down * high
        return np.array([[left, top], [left + wide, top + high]])

    @cached_property
    def half_extent(self) -> Floats:
        """The tangents of its farthest edges, across and down."""
        (left, top), (right, bottom) = self.edges.tolist()
        return np.array([max(-left, right), max(-top, bottom)])

    @cached_property
    def corner_stretch(self) -> float:
        """The length of the ray to a corner, at a depth of 1."""
        return math.hypot(*self.half_extent.tolist(), 1)

    @cached_property
    def upright_half_angle(self) -> float:
        """How far the picture reaches above and below its centre in the world, in radians."""
        roll = math.radians(self.camera.roll)
        across, down = self.half_extent.tolist()
        return math.atan(across * abs(math.sin(roll)) + down * abs(math.cos(roll)))

    @property
    def intrinsics(self) -> Floats:
        """The 3 × 3 matrix from camera coordinates to pixels."""
        (fx, fy), (cx, cy) = self.focal_lengths, self.principal_point
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])

    @property
    def world_to_camera(self) -> Floats:
        """The 4 × 4 matrix from world to camera coordinates, for column vectors."""
        matrix = np.eye(4)
        matrix[:3, :3] = self.axes
        matrix[:3, 3] = -self.axes @ self.camera.position
        return matrix

    def tangents(self) -> tuple[Floats, Floats]:
        """Return the tangents that a pinhole's pixel centres see. They broadcast to (H, W)."""
        if self.is_distorted:
            return _bent_tangents(self.lens_alone)
        return _even_tangents(self)

    def directions(self) -> Floats:
        """(H, W, 3): each pixel centre's ray in the camera's axes, and NaN outside the lens.

        Each has a depth of 1. Raises `SceneError` for a lens that folds over.
        """
        return _directions(self.lens_alone)

    def directions_at(self, rows: Integers | int, columns: Integers | int) -> Floats:
        """(..., 3): those of some pixels alone."""
        if self.is_distorted:
            return np.asarray(self.directions()[rows, columns])
        (fx, fy), (cx, cy) = self.focal_lengths, self.principal_point
        return np.stack(np.broadcast_arrays((columns - cx) / fx, (rows - cy) / fy, 1.0), axis=-1)

    def rays(self) -> Floats:
        """(H, W, 3): the world offset from the camera to each pixel centre at a depth of 1."""
        if self.is_wide:
            return self.directions() @ self.axes
        (across, down), (right_axis, down_axis, forward) = self.tangents(), self.axes
        rays: Floats = across[..., None] * right_axis + (down[..., None] * down_axis + forward)
        return rays

    def depths_of(self, points: Floats) -> Floats:
        """Return the depths of points in the camera's axes. A wide lens has them along the ray."""
        depths: Floats = np.linalg.norm(points, axis=-1) if self.is_wide else points[..., 2]
        return depths

    def pixels_of(self, points: Floats) -> Floats:
        """(..., 2): where points in the camera's axes land. A pinhole holds them before itself."""
        if self.is_wide:
            places = wide_places(self.camera, points)
        else:
            places = points[..., :2] / np.maximum(points[..., 2:], _NEAREST_DEPTH_M)
            if self.is_distorted:
                bent = distorted(self.camera.distortion, places[..., 0], places[..., 1])
                places = np.stack(bent, axis=-1)
        pixels: Floats = places * self.focal_lengths + self.principal_point
        return pixels

    def near_side(self, pixels: Floats, of: Floats) -> Floats:
        """Return a sphere's pixels a whole turn across, where that is nearer to some others."""
        if not self.is_sphere:
            return pixels
        turns = np.round((of[..., :1] - pixels[..., :1]) / self.size[0])
        moved: Floats = pixels + turns * (self.size[0], 0)
        return moved

    @cached_property
    def lens_alone(self) -> "View":
        """This view from one fixed pose, as a key for what does not change as the camera moves."""
        nowhere = {"position": (0.0, 0.0, 0.0), "heading": 0.0, "pitch": 0.0, "roll": 0.0}
        sharp = {"focus": None, "f_stop": None}
        return View(self.camera.model_copy(update=nowhere | sharp), self.size)

    def window(self, edges: Floats, size: Size) -> "View":
        """A picture of that size, with no distortion, between those tangents."""
        width, height = (edges[1] - edges[0]).tolist()
        lens = {
            "fov": math.degrees(2 * math.atan(height / 2)),
            "pixel_aspect": size[0] / width * height / size[1],
            "principal_point": tuple((-edges[0] / (width, height)).tolist()),
            "distortion": NO_DISTORTION,
            "projection": "pinhole",
        }
        return replace(self, camera=self.camera.model_copy(update=lens), size=size)

    def cropped(self, box: Box) -> "View":
        """The part of it in a box."""
        corners = np.cumsum(np.reshape(box, (2, 2)), axis=0) - 0.5
        return self.window((corners - self.principal_point) / self.focal_lengths, box[2:])

    def offsets_to(self, positions: Floats) -> Floats:
        """(..., 3): the straight lines from the camera to places over the sea."""
        if not self.curvature:
            return positions - self.camera.position
        x, y, z = self.camera.position
        return onto_globe(positions - (x, 0, z), self.curvature) - (0, y, 0)

    def in_camera_axes(self, positions: Floats) -> Floats:
        """(..., 3): right, down and depth."""
        seen: Floats = self.offsets_to(positions) @ self.axes.T
        return seen

    def boxes_around(self, positions: Floats) -> list[Box]:
        """Return the pixels that anything between each set of positions, (sets, N, 3), covers."""
        seen = self.in_camera_axes(positions)
        pixels = self.pixels_of(seen) + 0.5
        corners = np.array([np.floor(pixels.min(axis=1)), np.ceil(pixels.max(axis=1))])
        corners[:, self.depths_of(seen).min(axis=1) < NEAREST_PLANE_M] = [[[0]], [[np.inf]]]
        low, high = np.minimum(np.maximum(corners, 0), self.size).astype(int)
        return list(map(tuple, np.concatenate([low, high - low], axis=1).tolist()))

    def horizon(self) -> Floats:
        """(W,): the row at which each column grazes the sea, and NaN with none or from below."""
        rays = self.directions()
        rises = rays @ self.axes[:, 1] - self.horizon_rise * np.linalg.norm(rays, axis=-1)
        is_inside = np.isfinite(rises[1:] + rises[:-1]) & (self.height >= 0)
        rows, columns = np.nonzero(np.diff(rises > 0, axis=0) & is_inside)
        above, below = rises[rows, columns], rises[rows + 1, columns]
        horizon = np.full(self.size[0], np.nan)
        horizon[columns] = rows + above / (above - below)
        return horizon

    @cached_property
    def edge_normals(self) -> Floats:
        """(4, 3): the inward unit normals of the planes through the camera and each edge."""
        in_world: Floats = _edge_normals(*self.edges.ravel().tolist()) @ self.axes
        return in_world

    @cached_property
    def sky_share(self) -> float:
        """The share of the picture's rows, from the top, that holds all above the horizon."""
        across, (top, bottom) = self.edges.T.tolist()
        right, down, forward = self.axes[:, 1].tolist()
        if down >= 0:
            return 1.0
        lowest = (
            forward + max(right * each for each in across) - self.horizon_rise * self.corner_stretch
        ) / -down
        return float(min(max((lowest - top) / (bottom - top), 0), 1))

    def near_plane(self, nearest_m: float) -> float:
        """As far out as the nearest thing allows, which gives the depth buffer its precision.

        It moves in steps, so that depths stay the same while a boat sails by.
        """
        half_octaves = math.ceil(2 * math.log2(max(min(nearest_m, 1e12) / 2 / NEAREST_PLANE_M, 1)))
        return NEAREST_PLANE_M * math.sqrt(2) ** half_octaves / self.corner_stretch

    def mirrored(self, downscale: float) -> "View":
        """A smaller view from this one's reflection. It shows the mirror image upside down."""
        camera, (x, y, z) = self.camera, self.camera.position
        flipped = {"position": (x, -y, z), "pitch": -camera.pitch, "roll": -camera.roll}
        flipped["principal_point"] = (camera.principal_point[0], 1 - camera.principal_point[1])
        width, height = (math.ceil(side / downscale) for side in self.size)
        return View(camera.model_copy(update=flipped), (width, height))


class Window(NamedTuple):
    """A part of a view, out to a range."""

    box: Box
    view: View
    reach_m: float


@lru_cache(maxsize=16)
def _edge_normals(left: float, top: float, right: float, bottom: float) -> Floats:
    normals = np.array([[1, 0, -left], [-1, 0, right], [0, 1, -top], [0, -1, bottom]])
    units: Floats = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    return units


def _even_tangents(view: View) -> tuple[Floats, Floats]:
    (fx, fy), (cx, cy), (width, height) = view.focal_lengths, view.principal_point, view.size
    return (np.arange(width)[None] - cx) / fx, (np.arange(height)[:, None] - cy) / fy


@lru_cache(maxsize=4)
def _bent_tangents(view: View) -> tuple[Floats, Floats]:
    if tangents := undistorted(view.camera.distortion, *np.broadcast_arrays(*_even_tangents(view))):
        return tangents
    raise SceneError(
        f"camera.distortion: the lens folds over inside a picture of {view.size[0]}x{view.size[1]} "
        f"with a `fov` of {view.camera.fov:.3g}; use a narrower one, or weaker coefficients"
    )


@lru_cache(maxsize=2)
def _directions(view: View) -> Floats:
    if view.is_wide:
        return wide_directions(view.camera, *_even_tangents(view))
    return np.stack(np.broadcast_arrays(*view.tangents(), 1.0), axis=-1)


class Spheres(NamedTuple):
    """Centres of shape (N, 3) in the world, and radii of shape (N,), in metres."""

    centres: Floats
    radii: Floats

    def ranges(self, view: View) -> Floats:
        """Return the distance from the camera to each centre."""
        offsets = self.centres - view.camera.position
        ranges: Floats = np.sqrt(np.vecdot(offsets, offsets))
        return ranges

    def pixels(self, view: View, ranges: Floats) -> Floats:
        """Return each radius on the screen, were the whole sphere as near as its nearest point."""
        nearest = np.maximum(ranges - self.radii, self.radii / 100)
        pixels: Floats = view.focal_length * self.radii / nearest
        return pixels

    def in_view(self, view: View, margin_m: float = 0.0) -> Bools:
        """Return whether each comes within a margin of the view's frustum."""
        inside = view.offsets_to(self.centres) @ view.edge_normals.T
        is_seen: Bools = inside.min(axis=1) > -self.radii - margin_m
        return is_seen
