"""A camera together with a picture size: its axes, its rays and its matrices."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Size
from ocean.scene import Camera

# One of pyrr's docstrings has a stray backslash, which Python 3.12 and later warn of.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    from pyrr import matrix33

MAX_SIDE_PIXELS = 8192

# The near plane's corners are never closer than this. Among the waves, the waterline crosses it.
NEAREST_PLANE_M = 0.1

# Rows are right, down and forward, for a level camera that looks north.
_LEVEL_AXES = np.array([[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]])


@lru_cache(maxsize=4)
def camera_axes(camera: Camera) -> Floats:
    """The camera's right, down and forward directions in the world, as the rows of a matrix."""
    roll = matrix33.create_from_z_rotation(math.radians(camera.roll))
    pitch = matrix33.create_from_x_rotation(math.radians(-camera.pitch))
    heading = matrix33.create_from_y_rotation(math.radians(camera.heading))
    axes: Floats = _LEVEL_AXES @ roll @ pitch @ heading
    return axes


@dataclass(frozen=True)
class View:
    """Follows OpenCV: x right, y down, z forward, and whole coordinates at pixel centres."""

    camera: Camera
    size: Size
    pixel_width: float = 1.0
    """Against its height. It is 1, except in a picture that is shaded narrow and upscaled."""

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
        """The same view from over (0, 0), for what does not change as the camera flies level."""
        camera = self.camera.model_copy(update={"position": (0.0, self.height, 0.0)})
        return View(camera, self.size, self.pixel_width)

    @cached_property
    def focal_length(self) -> float:
        """In pixels."""
        return self.size[1] / 2 / math.tan(math.radians(self.camera.fov) / 2)

    @cached_property
    def half_extent(self) -> Floats:
        """Half the picture's width and height, at a depth of 1."""
        extent: Floats = np.array(self.size) * (self.pixel_width, 1) / 2 / self.focal_length
        return extent

    @cached_property
    def corner_stretch(self) -> float:
        """The length of the ray to a corner, at a depth of 1."""
        return math.hypot(*self.half_extent, 1)

    @cached_property
    def upright_half_angle(self) -> float:
        """How far the picture reaches above and below its centre in the world, in radians."""
        roll = math.radians(self.camera.roll)
        return math.atan(self.half_extent @ np.abs([math.sin(roll), math.cos(roll)]))

    @property
    def intrinsics(self) -> Floats:
        """The 3 × 3 matrix from camera coordinates to pixels."""
        centre_x, centre_y = ((side - 1) / 2 for side in self.size)
        focal = self.focal_length
        return np.array([[focal, 0, centre_x], [0, focal, centre_y], [0, 0, 1]])

    @property
    def world_to_camera(self) -> Floats:
        """The 4 × 4 matrix from world to camera coordinates, for column vectors."""
        matrix = np.eye(4)
        matrix[:3, :3] = self.axes
        matrix[:3, 3] = -self.axes @ self.camera.position
        return matrix

    def rays(self) -> Floats:
        """(H, W, 3): the world offset from the camera to each pixel centre at a depth of 1."""
        across, down = (
            (np.arange(side) - (side - 1) / 2) / self.focal_length for side in self.size
        )
        right_axis, down_axis, forward = self.axes
        rays: Floats = across[:, None] * right_axis + (down[:, None, None] * down_axis + forward)
        return rays

    def edge_normals(self) -> Floats:
        """(4, 3): the inward unit normals of the planes through the camera and each edge."""
        half_width, half_height = self.half_extent
        normals = np.array(
            [[1, 0, half_width], [-1, 0, half_width], [0, 1, half_height], [0, -1, half_height]]
        )
        in_world: Floats = normals / np.linalg.norm(normals, axis=1, keepdims=True) @ self.axes
        return in_world

    @cached_property
    def sky_share(self) -> float:
        """The share of the picture's rows, from the top, that holds all that is above level."""
        (half_width, half_height), (right, down, forward) = self.half_extent, self.axes[:, 1]
        if down >= 0:
            return 1.0
        lowest = (forward + abs(right) * half_width) / -down
        return float(min(max(0.5 + 0.5 * lowest / half_height, 0), 1))

    def near_plane(self, nearest_m: float) -> float:
        """As far out as the nearest thing allows, which gives the depth buffer its precision."""
        return max(nearest_m / 2, NEAREST_PLANE_M) / self.corner_stretch

    def mirrored(self, downscale: float) -> "View":
        """A smaller view from this one's reflection. It shows the mirror image upside down."""
        camera, (x, y, z) = self.camera, self.camera.position
        flipped = {"position": (x, -y, z), "pitch": -camera.pitch, "roll": -camera.roll}
        width, height = (math.ceil(side / downscale) for side in self.size)
        return View(camera.model_copy(update=flipped), (width, height), self.pixel_width)
