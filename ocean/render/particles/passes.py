"""The particles' passes. Particles have no memory: each one's place is a function of the time."""

from ocean.gpu import Bound, Device
from ocean.render.core.bindings.sky import Light
from ocean.render.core.contract import PreparedView
from ocean.render.particles.rain import draw_rain
from ocean.render.particles.splashes import draw_splashes, splashes_in
from ocean.render.particles.spray import LEAST_SPRAY_WIND, LEAST_TUMBLING_WIND, Spray, SurfSpray


def draw_particles(
    device: Device, prepared: PreparedView, light: Light, lace: Bound, has_surf: bool
) -> None:
    """Blend them over the radiance, from far to near."""
    ctx, radiance, screen = prepared.ctx, prepared.targets.radiance, prepared.screen
    surface, noise, sprites = prepared.sea.surface, prepared.noise, ctx.quality.spray_sprites
    least_wind = LEAST_TUMBLING_WIND if ctx.quality.has_bubbles else LEAST_SPRAY_WIND
    with device.timed("spray"):
        if surface.whitecaps.HAS_WHITECAPS and ctx.wind.strongest.speed > least_wind:
            spray = ctx.buffers.get("spray", Spray, sprites)
            spray.draw(ctx, radiance, screen, surface, light, noise)
        if has_surf and surface.swells.SWELL_COUNT and ctx.scene.water.foam:
            surf = ctx.buffers.get("surf", SurfSpray, ctx.quality.surf_sprites)
            surf.draw(ctx, radiance, screen, surface, light, noise)
    if ctx.view.height > 0 and splashes_in(ctx):
        draw_splashes(
            ctx, radiance, (screen, light, noise, lace), prepared.sea.field.significant_height
        )
    if (ripples := ctx.scene.ripples) and ripples.rain:
        with device.timed("rain"):
            draw_rain(ctx, radiance, ripples, screen, light)
