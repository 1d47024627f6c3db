"""The environment map: the whole sky with its clouds, as the water under the camera sees it."""

import math
from collections.abc import Sequence

import numpy as np

from ocean.gpu import Device, KeyedResource, RenderTarget, ResourceOwner
from ocean.gpu.state import OVERWRITE
from ocean.memo import remember_last
from ocean.render.core.bindings.sky import Atmosphere, CloudBanks, Daylight, EnvironmentMap
from ocean.render.core.context import ViewContext
from ocean.render.sky.cloud_march import OVER_FARTHER_CLOUD, CloudSlab
from ocean.scene import Scene
from ocean.waves.wind import fine_slope_covariance

_BLUR_PER_SLOPE = 0.5  # Of the clouds' reflection, as a share of the map's width.
_BLUR_TEXELS, _FEWEST_TEXELS = 4.0, 64


class Environment(ResourceOwner):
    """The rougher the water, the more blurred the clouds in it, and the fewer texels they need."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._clouds: KeyedResource[RenderTarget] = self._resources.keyed()
        self._map: KeyedResource[RenderTarget] = self._resources.keyed()
        self._clear_for: object = None

    def prepare(
        self,
        ctx: ViewContext,
        air: tuple[Daylight, Atmosphere],
        banks: CloudBanks,
        slabs: Sequence[CloudSlab],
    ) -> EnvironmentMap:
        """`slabs` run from far to near. A map with none of them is kept from frame to frame."""
        clouds = self._march(ctx, air, banks, slabs) if slabs else None
        most = ctx.quality.environment_texels
        texels = min(2 * clouds.texture.width, most) if clouds else most
        target = self._map.get_or_create(RenderTarget, (texels, texels), dtype="f4")
        if clouds or (ctx.scene.sky, texels) != self._clear_for:
            target.draw(
                "sky/environment_map.frag",
                OVERWRITE,
                air,
                SHOWS_CLOUDS=bool(clouds),
                environment_clouds=clouds and clouds.texture,
                cloud_blur=_blur(ctx.scene),
            )
            self._clear_for = None if clouds else (ctx.scene.sky, texels)
        return EnvironmentMap(environment_map=target.texture, environment_radius=0.5 - 0.5 / texels)

    def _march(
        self,
        ctx: ViewContext,
        air: tuple[Daylight, Atmosphere],
        banks: CloudBanks,
        slabs: Sequence[CloudSlab],
    ) -> RenderTarget:
        wanted = 2 ** round(math.log2(_BLUR_TEXELS / (_blur(ctx.scene) + 1e-6)))
        texels = min(max(wanted, _FEWEST_TEXELS), ctx.quality.environment_texels)
        target = self._clouds.get_or_create(RenderTarget, (texels, texels))
        for index, slab in enumerate(slabs):
            state = OVER_FARTHER_CLOUD if index else OVERWRITE
            target.draw("sky/environment_clouds.frag", state, air, banks, slab)
        return target


@remember_last
def _blur(scene: Scene) -> float:
    return _BLUR_PER_SLOPE * math.sqrt(np.trace(fine_slope_covariance(scene)))
