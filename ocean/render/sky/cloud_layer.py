"""One drifting layer of clouds, with its shadows."""

import math
from statistics import NormalDist

from ocean.gpu import Device, KeyedResource, RenderTarget, ResourceOwner
from ocean.gpu.state import OVERWRITE
from ocean.render.core.bindings.screen import Projection
from ocean.render.core.bindings.sky import NO_BANKS, Atmosphere, CloudShadows, Daylight, Light
from ocean.render.core.context import ViewContext
from ocean.render.core.patterns import seeded_place
from ocean.render.sky.cloud_march import WIND_ALOFT, CloudSlab, CloudView, cloudy_rows, ray_spacing
from ocean.render.sky.cloud_noise import CLOUD_NOISE_TEXELS, cloud_noise
from ocean.scene.schema import Sky
from ocean.waves.physics import towards
from ocean.waves.warp import square_tiles, tile_transform
from ocean.waves.wind import scene_wind

_SHADOW_SIDE = 256
_TILE_BASES = 9.0  # The tile's width over the height of the clouds' base.
_THICKNESS_BASES = 0.36
_LEAST_DRIFT = 3.0  # m/s
_STRAIN = 0.08
_OVERCAST_GAP = 1e-4  # The share of a full overcast that is still open.


class CloudLayer(ResourceOwner):
    """It has no memory: the wind only slides its noise along."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._noise = cloud_noise(self._resources)
        self._shadows = self._resources.texture((_SHADOW_SIDE, _SHADOW_SIDE), "f1", wraps=True)
        self._shadows_for: Sky | None = None
        self._view: KeyedResource[RenderTarget] = self._resources.keyed()

    def slab(self, ctx: ViewContext, has_detail: bool = False) -> CloudSlab:
        """The layer as it lies over a camera."""
        sky, wind = ctx.scene.sky, scene_wind(ctx.scene)
        width = _TILE_BASES * sky.cloud_altitude
        drift = towards(wind.direction) * max(WIND_ALOFT * wind.speed, _LEAST_DRIFT) * ctx.time
        origin = ctx.view.origin_xz + drift + seeded_place(ctx.scene.seed) * width
        clear = min(max(1 - sky.cloud_cover, _OVERCAST_GAP), 1 - 1e-9)
        self._noise.filter = ctx.quality.mip_filter
        return CloudSlab(
            HAS_DETAIL_NOISE=has_detail,
            cloud_noise=self._noise,
            cloud_transform=tile_transform(square_tiles(width), origin.tolist(), _STRAIN),
            log2_cloud_texel=math.log2(width / CLOUD_NOISE_TEXELS),
            cloud_base=sky.cloud_altitude,
            cloud_thickness=_THICKNESS_BASES * sky.cloud_altitude,
            cloud_threshold=NormalDist().inv_cdf(clear),
        )

    def shadows(self, sky: Sky, slab: CloudSlab, air: tuple[Daylight, Atmosphere]) -> CloudShadows:
        """They are cast once for a sky, and slide with the layer."""
        if sky is not self._shadows_for and sky != self._shadows_for:
            kernel = "sky/cloud_shadow_map.kernel"
            self._device.run_kernel(kernel, self._shadows, slab, air, NO_BANKS)
        self._shadows_for = sky
        return CloudShadows(
            cloud_shadows=self._shadows,
            cloud_shadow_transform=slab.cloud_transform,
            cloud_shadow_base=slab.cloud_base,
        )

    def march(self, ctx: ViewContext, projection: Projection, light: Light) -> CloudView:
        """The layer as the camera sees it."""
        view, quality = ctx.view, ctx.quality
        target = self._view.get_or_create(RenderTarget, view.size, ray_spacing(view, quality))
        slab = self.slab(ctx, quality.has_cloud_detail)
        target.framebuffer.clear(alpha=1.0)
        target.draw(
            "sky/cloud_layer.frag",
            OVERWRITE,
            projection,
            slab,
            light._replace(banks=NO_BANKS),
            rows=cloudy_rows(target, view, slab.cloud_base),
            cloud_steps=quality.cloud_steps,
        )
        return CloudView(cloud_view=target.texture)
