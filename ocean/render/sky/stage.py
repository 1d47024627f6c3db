"""The sky's stage."""

from dataclasses import replace
from typing import TYPE_CHECKING

import moderngl

from ocean.environment.cloud_kinds import layers_of
from ocean.environment.wind import wind_history
from ocean.gpu import Bound, Device, KeyedResource
from ocean.gpu.state import DrawState, scissored
from ocean.render.core.bindings.screen import Noise, Projection, Screen
from ocean.render.core.bindings.sky import NO_BANKS, CloudBanks, CloudShadows, EnvironmentMap, Light
from ocean.render.core.classify import Shading
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Stage
from ocean.render.core.gbuffer import MaterialClass
from ocean.render.sky import cloud_layer
from ocean.render.sky.atmosphere import AtmosphereTables
from ocean.render.sky.celestial import Stars, boxes_of_discs, discs, shows_stars
from ocean.render.sky.cloud_march import NO_CLOUD_VIEW, CloudView
from ocean.render.sky.cloud_noise import CloudNoise, CloudTextures
from ocean.render.sky.environment_map import environment_map, mirrored_origin
from ocean.render.sky.panorama import PanoramaTextures
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.world.state import Moment

if TYPE_CHECKING:  # It is imported by the first scene that needs it.
    from ocean.render.sky.cloud_banks import CloudBankSet

_THROUGH_CLOUD = (moderngl.ONE, moderngl.SRC_ALPHA, moderngl.ZERO, moderngl.ONE)
_OVER_EVERYTHING = DrawState(blend=_THROUGH_CLOUD)
_OVER_ALL_BUT_SKY = DrawState(blend=_THROUGH_CLOUD, depth_test=">")


class SkyStage(Stage):
    """The air, the clouds and what shines through them."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._atmosphere = self._resources.own(AtmosphereTables(device))
        self._no_shadows = CloudShadows(cloud_shadows=self._resources.constant_texture(1.0))
        self._panorama: KeyedResource[PanoramaTextures] = self._resources.keyed()
        self._cloud_textures: KeyedResource[CloudTextures] = self._resources.keyed()
        self._banks: KeyedResource[CloudBankSet] = self._resources.keyed()
        self._stars: KeyedResource[Stars] = self._resources.keyed()

    def sync(self, scene: Scene) -> None:
        if not scene.cloud_banks:
            self._banks.release()
        if scene.sky.image:
            self._panorama.get_or_create(PanoramaTextures, content_of(scene.sky))
        else:
            self._panorama.release()

    def advance(self, moment: Moment) -> None:
        scene = moment.scene
        if scene.cloud_banks:
            from ocean.render.sky.cloud_banks import CloudBankSet

            key = (scene.cloud_banks, wind_history(scene).strongest, scene.seed)
            with self._device.timed("clouds"):
                self._banks.get_or_create(CloudBankSet, *key).advance(moment.time)

    def prepare(self, ctx: ViewContext) -> Light:
        """The light around a camera."""
        with self._device.timed("sky"):
            air = self._atmosphere.prepare(ctx, self._panorama.held)
        with self._device.timed("clouds"):
            shadows, bank_set = self._no_shadows, self._banks.held
            if layers_of(ctx.scene.sky):
                shadows = cloud_layer.cast_shadows(ctx, air, self._cloud_noise(ctx))
            banks = bank_set.prepare(ctx.view) if bank_set else NO_BANKS
            return Light(*air, shadows, banks, self._mirrored_sky(ctx, air, banks))

    def march_layers(self, ctx: ViewContext, projection: Projection, light: Light) -> CloudView:
        """The layers of clouds as the camera sees them."""
        if not layers_of(ctx.scene.sky):
            return NO_CLOUD_VIEW
        with self._device.timed("clouds"):
            return cloud_layer.march(ctx, projection, light, self._cloud_noise(ctx))

    def shade(
        self, ctx: ViewContext, shading: Shading, light: Light, noise: Noise, layers: CloudView
    ) -> None:
        """The pixels that show the sky."""
        sky, panorama = ctx.scene.sky, self._panorama.held
        beyond = discs(ctx.ephemeris), panorama.whole(sky) if panorama else ()
        with self._device.timed("sky"):
            shading.in_air(MaterialClass.SKY, "sky/sky.frag", light, noise, layers, beyond)
            # A pass of their own spares the rest of the sky their cost.
            boxes = [(0, 0, 1, 1)] if self._device.is_warming_up else boxes_of_discs(ctx)
            for box in boxes:
                with scissored(shading.target, box):
                    added = replace(shading, adds=True)
                    added.in_air(MaterialClass.SKY, "sky/discs.frag", light, noise, layers, beyond)
            if shows_stars(ctx.state.moment):
                self._stars.get_or_create(Stars).draw(ctx, shading, light, layers)

    def composite_clouds(
        self,
        ctx: ViewContext,
        radiance: moderngl.Framebuffer,
        screen: Screen,
        light: Light,
        layers: CloudView,
        summit: float,
    ) -> None:
        """Lay over the radiance the layers, where they can hide land or sea, and then the banks."""

        def composite(clouds: CloudView, state: DrawState) -> None:
            fragment = "sky/cloud_composite.frag"
            self._device.draw_fullscreen(radiance, fragment, state, screen, light.daylight, clouds)

        with self._device.timed("clouds"):
            layered, base = layers.HAS_CLOUD_VIEW, ctx.scene.sky.cloud_altitude
            if layered and summit > base:
                before_land = cloud_layer.march_to_land(ctx, screen, light, self._cloud_noise(ctx))
                composite(before_land, _OVER_ALL_BUT_SKY)
            elif layered and ctx.view.height > base:
                composite(layers, _OVER_ALL_BUT_SKY)
            if banks := self._banks.held:
                composite(banks.march(ctx, screen, light, self._cloud_noise(ctx)), _OVER_EVERYTHING)

    def _mirrored_sky(self, ctx: ViewContext, air: Bound, banks: CloudBanks) -> EnvironmentMap:
        slabs, state = [], list[object]([ctx.scene.seed])
        if layers_of(ctx.scene.sky):
            origin = mirrored_origin(ctx, cloud_layer.drifted_origin(ctx))
            slabs += cloud_layer.layer_slabs(ctx, origin, height=0.0)
            state += origin.tolist()
        if bank_set := self._banks.held:
            slabs += bank_set.slabs(ctx)
            state += [bank_set, bank_set.time, *ctx.view.origin_xz.tolist()]
        marched = (banks, self._cloud_noise(ctx), ctx.quality.mirrored_clouds) if slabs else ()
        draws: list[tuple[str, Bound]] = [
            ("sky/environment_clouds.frag", (slab, marched)) for slab in slabs
        ]
        if panorama := self._panorama.held:
            draws.insert(0, ("sky/environment_panorama.frag", panorama.sunless(ctx.scene.sky)))
        return environment_map(ctx, air, draws, state)

    def _cloud_noise(self, ctx: ViewContext) -> CloudNoise:
        return self._cloud_textures.get_or_create(CloudTextures).prepare(ctx.quality)
