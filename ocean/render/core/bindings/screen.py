"""The camera, and what each of its pixels sees."""

import math
from typing import NamedTuple

import moderngl

from ocean.arrays import Floats
from ocean.geometry.view import View
from ocean.gpu import Bindings
from ocean.waves.warp import TileTransform


class Projection(Bindings, glsl="core/view.glsl"):
    """One view, for one sample of its pixels."""

    IS_CURVED: bool
    curvature: float
    horizon_rise: float
    camera_to_world: Floats
    camera_height: float
    focal_length: float
    pixel_width: float
    sqrt_pixel_width: float
    near_plane: float
    picture_size: tuple[int, int]
    principal_point: tuple[float, float]

    @staticmethod
    def of(view: View, near_plane: float, offset: tuple[float, float] = (0, 0)) -> "Projection":
        """With every sample moved from its pixel's centre by `offset`, in pixels."""
        across, down = view.principal_point.tolist()
        return Projection(
            IS_CURVED=view.curvature > 0,
            curvature=view.curvature,
            horizon_rise=view.horizon_rise,
            camera_to_world=view.axes,
            camera_height=view.height,
            focal_length=view.focal_length,
            pixel_width=view.pixel_width,
            sqrt_pixel_width=math.sqrt(view.pixel_width),
            near_plane=near_plane,
            picture_size=view.size,
            principal_point=(across + 0.5 - offset[0], down + 0.5 - offset[1]),
        )


class GBuffer(Bindings, glsl="core/gbuffer.glsl"):
    """What each sample sees."""

    gbuffer: moderngl.Texture


class Waterline(Bindings, glsl="core/waterline.glsl"):
    """Where the surface crosses the near plane."""

    MAY_BE_UNDERWATER: bool = True
    waterline: moderngl.Texture | None = None
    waterline_depth: float | None = None


ABOVE_WATER = Waterline(MAY_BE_UNDERWATER=False)


class Screen(NamedTuple):
    """All that a full-screen pass needs to know of its pixels."""

    projection: Projection
    gbuffer: GBuffer
    waterline: Waterline


class Noise(Bindings, glsl="core/noise.glsl"):
    """The tile, and two ways of laying it over the world."""

    noise_tile: moderngl.TextureArray
    coarse_noise_transform: TileTransform
    fine_noise_transform: TileTransform
