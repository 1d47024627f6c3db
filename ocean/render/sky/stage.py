"""The sky's stage."""

from typing import TYPE_CHECKING

import moderngl

from ocean.gpu import Device, KeyedResource
from ocean.gpu.state import DrawState
from ocean.render.core.bindings.screen import Projection, Screen
from ocean.render.core.bindings.sky import NO_BANKS, NO_CLOUDS, Light
from ocean.render.core.classify import Shading
from ocean.render.core.context import Tick, ViewContext
from ocean.render.core.contract import Stage
from ocean.render.core.gbuffer import MaterialClass
from ocean.render.sky.atmosphere import AtmosphereTables
from ocean.render.sky.cloud_march import NO_CLOUD_VIEW, CloudView
from ocean.render.sky.environment_map import Environment
from ocean.scene import Scene
from ocean.waves.wind import scene_wind

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.render.sky.cloud_banks import CloudBankSet
    from ocean.render.sky.cloud_layer import CloudLayer

_THROUGH_CLOUD = (moderngl.ONE, moderngl.SRC_ALPHA)
_OVER_EVERYTHING = DrawState(blend=_THROUGH_CLOUD)
_OVER_ALL_BUT_SKY = DrawState(blend=_THROUGH_CLOUD, depth_test=">")


class SkyStage(Stage):
    """Clouds are made at the first shaded tick, since drawing shapes alone needs none."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._atmosphere = self._resources.own(AtmosphereTables(device))
        self._environment = self._resources.own(Environment(device))
        self._layer: KeyedResource[CloudLayer] = self._resources.keyed()
        self._banks: KeyedResource[CloudBankSet] = self._resources.keyed()

    def sync(self, scene: Scene) -> None:
        self.reads_gbuffer = bool(scene.cloud_banks)
        if not scene.cloud_banks:
            self._banks.release()
        if not scene.sky.cloud_cover:
            self._layer.release()

    def advance(self, tick: Tick) -> None:
        scene = tick.scene
        if tick.is_shaded and scene.sky.cloud_cover:
            from ocean.render.sky.cloud_layer import CloudLayer

            self._layer.get_or_create(CloudLayer)
        if tick.is_shaded and scene.cloud_banks:
            from ocean.render.sky.cloud_banks import CloudBankSet

            key = (scene.cloud_banks, scene_wind(scene), scene.seed)
            with self._device.timed("clouds"):
                self._banks.get_or_create(CloudBankSet, *key).advance(tick.time)

    def prepare(self, ctx: ViewContext) -> Light:
        """The light around a camera."""
        with self._device.timed("sky"):
            air = self._atmosphere.prepare(ctx.scene.sky, ctx.view.height)
        with self._device.timed("clouds"):
            slabs, shadows, banks = [], NO_CLOUDS, NO_BANKS
            if layer := self._layer.held:
                slabs.append(layer.slab(ctx))
                shadows = layer.shadows(ctx.scene.sky, slabs[0], air)
            if bank_set := self._banks.held:
                slabs += bank_set.slabs(ctx)
                banks = bank_set.prepare(ctx.view)
            return Light(*air, shadows, banks, self._environment.prepare(ctx, air, banks, slabs))

    def march_layer(self, ctx: ViewContext, projection: Projection, light: Light) -> CloudView:
        """The layer of clouds as the camera sees it."""
        if not self._layer.held:
            return NO_CLOUD_VIEW
        with self._device.timed("clouds"):
            return self._layer.held.march(ctx, projection, light)

    def shade(self, shading: Shading, light: Light, layer: CloudView) -> None:
        """The pixels that show the sky."""
        with self._device.timed("sky"):
            shading.in_air(MaterialClass.SKY, "sky/sky.frag", light, layer)

    def composite_clouds(
        self,
        ctx: ViewContext,
        radiance: moderngl.Framebuffer,
        screen: Screen,
        light: Light,
        layer: CloudView,
    ) -> None:
        """Lay over the radiance the layer, where the camera is above it, and then the banks."""

        def composite(clouds: CloudView, state: DrawState) -> None:
            fragment = "sky/cloud_composite.frag"
            self._device.draw_fullscreen(radiance, fragment, state, screen, light.daylight, clouds)

        with self._device.timed("clouds"):
            if self._layer.held and ctx.view.height > ctx.scene.sky.cloud_altitude:
                composite(layer, _OVER_ALL_BUT_SKY)
            if self._banks.held:
                composite(self._banks.held.march(ctx, screen, light), _OVER_EVERYTHING)
