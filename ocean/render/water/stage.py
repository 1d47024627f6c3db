"""The water's stage."""

from ocean.gpu import Device
from ocean.render.core.bindings.screen import Noise, Projection, Waterline
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.bindings.sky import Light
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Stage
from ocean.render.water import foam
from ocean.render.water.caustics import CausticTile, ShaftMarcher
from ocean.render.water.foam import NO_FOAM_DETAIL, FoamTexture
from ocean.render.water.gusts import gusts
from ocean.render.water.optics import optics
from ocean.render.water.shading import DetailedSurface, LitWater
from ocean.render.water.sparkle import capillaries, glints
from ocean.render.water.waterline import WaterlineProbe


class WaterStage(Stage):
    """Makes what the passes in `shading.py` are drawn with."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._probe = self._resources.own(WaterlineProbe(device))
        self._foam = self._resources.own(FoamTexture(device))
        self._caustics = self._resources.own(CausticTile(device))
        self._shafts = self._resources.own(ShaftMarcher(device))

    def waterline(self, ctx: ViewContext, projection: Projection, sea: SeaView) -> Waterline:
        """Where the surface crosses the camera's near plane."""
        with self._device.timed("grid"):
            return self._probe.prepare(ctx, projection, sea)

    def surface_detail(self, ctx: ViewContext, sea: SeaView, noise: Noise) -> DetailedSurface:
        """Lay the gusts and the foam on the surface."""
        with self._device.timed("foam"):
            surf = foam.surf(ctx, sea)
            surface = sea.surface
            has_whitecaps = surface.whitecaps.HAS_WHITECAPS
            has_foam = has_whitecaps or surf.HAS_SURF or surface.wakes.HAS_WAKE_MAP
            has_foam = has_foam or bool(ctx.state.moment.impulses)
            detail = (
                self._foam.prepare(ctx, has_whitecaps, surf.HAS_SURF)
                if has_foam
                else NO_FOAM_DETAIL
            )
            return DetailedSurface(surface, noise, gusts(ctx), detail, surf)

    def light(
        self,
        ctx: ViewContext,
        projection: Projection,
        sea: SeaView,
        detailed: DetailedSurface,
        light: Light,
    ) -> LitWater:
        """Follow the light into the water."""
        caustics = self._caustics.prepare(ctx, sea)
        shafts = self._shafts.prepare(
            ctx, projection, sea, light.daylight, caustics, detailed.noise
        )
        sparkle = glints(ctx, sea.field), capillaries(ctx, sea)
        return LitWater(detailed, light, optics(ctx), *sparkle, caustics, shafts)
