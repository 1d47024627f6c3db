"""The order of a view's passes. Every sensor draws through this."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import moderngl

from ocean.arrays import Floats
from ocean.gpu import Device, ResourceOwner
from ocean.gpu.state import clear
from ocean.render.core.bindings.objects import NO_OBJECT_SHADOWS, NO_WAKE_MAP
from ocean.render.core.bindings.screen import GBuffer, Projection, Screen
from ocean.render.core.bindings.sea import NO_WHITECAPS, SeaView
from ocean.render.core.bindings.terrain import highest_summit
from ocean.render.core.classify import Shading, classify
from ocean.render.core.context import Needs, Shot, ViewContext
from ocean.render.core.contract import PreparedView, UnderwaterCulling, shading_models_of
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.core.profile import Profile, reduced_resolution
from ocean.render.core.stages import Stages
from ocean.render.core.still_solids import KeptPixels
from ocean.render.core.view_buffers import ViewBuffers
from ocean.render.lighting.passes import resolve_visibility, shade_solid_normals, shade_solids
from ocean.render.lighting.planar_reflection import ReflectionStage
from ocean.render.objects.stage import ObjectStage
from ocean.render.particles.passes import draw_particles
from ocean.render.particles.spray import SURF_REACH_M
from ocean.render.post.optical_flow import draw_flow
from ocean.render.sky.stage import SkyStage
from ocean.render.surface.foam import FoamStage
from ocean.render.surface.stage import SurfaceStage
from ocean.render.terrain.stage import TerrainStage
from ocean.render.textures.noise import NoiseTile
from ocean.render.water import shading as water_shading
from ocean.render.water.foam import deepest_surf
from ocean.render.water.shading import draw_specks
from ocean.render.water.stage import WaterStage
from ocean.scene import Scene
from ocean.scene.schema import has_land
from ocean.waves.coast.shore import Shore
from ocean.waves.snapshot import SurfaceComponent
from ocean.world.state import Moment, WorldState

if TYPE_CHECKING:
    from ocean.render.objects.prepared import PreparedObjects

_SHADED = Needs.LIGHT | Needs.FOAM


class Pipeline(ResourceOwner):
    """Draws any state of a world for any camera. It is a world's `LocalWater`."""

    def __init__(self, device: Device, profile: Profile | None = None) -> None:
        self.device = device = device.for_new_user()
        super().__init__(device)
        self.profile = profile or Profile.of(device)
        device.runs_passes_as_kernels = self.profile.runs_passes_as_kernels
        device.rasterises_kernels = self.profile.rasterises_kernels
        # A query of the water advances these up to the surface, and a data pass up to the objects.
        self._stages = stages = self._resources.own(Stages(device))
        self._terrain = stages.add(TerrainStage(device, self.profile))
        self._surface = stages.add(SurfaceStage(device, self.profile, seabed=self._terrain))
        self._objects = stages.add(ObjectStage(device))
        self._foam = stages.add(FoamStage(device, self._surface))
        self._sky = stages.add(SkyStage(device))
        self._water = stages.add(WaterStage(device))
        self._reflection = stages.add(ReflectionStage(device))
        self._noise = self._resources.own(NoiseTile(device))

    @property
    def seconds_behind(self) -> float:
        """How much of the ripples' time a hurried moment has left to replay."""
        return self._surface.seconds_behind

    def load(self, scene: Scene) -> None:
        """Load a scene now, which its first use would otherwise do."""
        self._stages.sync(scene)

    def shore(self, moment: Moment) -> Shore | None:
        """Read back the land and its surf, or return None for a level bed."""
        self._stages.advance(moment, last=self._terrain)
        return self._terrain.shore()

    def ripples(self, moment: Moment, near: Floats | None = None) -> Sequence[SurfaceComponent]:
        """Read back the patches of ripples: all, or those `near` some rest positions."""
        self._stages.advance(moment, last=self._surface)
        return self._surface.ripples(near)

    def draw(self, state: WorldState, shot: Shot, buffers: ViewBuffers) -> PreparedView:
        """Fill targets in the buffers with what a shot needs. Its light may have fewer pixels."""
        self._stages.advance(state.moment, last=None if shot.needs & _SHADED else self._objects)
        ctx = ViewContext(state, shot.view, shot.quality, self.profile, buffers, shot.offset)
        if shot.needs & Needs.LIGHT:
            return self._draw_light(ctx, shot)
        prepared, _ = self._prepare(ctx, shot, buffers.get("frame", FrameTargets, shot.view.size))
        if shot.needs & Needs.GBUFFER:
            with self._device.timed("surface"):
                prepared.draw(prepared.screen.projection)
        if shot.needs & Needs.NORMALS:
            sea, noise = prepared.sea, prepared.noise
            shading = self._classified(prepared, prepared.screen, prepared.targets.normals)
            water_shading.shade_normals(shading, self._water.surface_detail(ctx, sea, noise))
            shade_solid_normals(shading, shading_models_of(prepared.solids), sea.surface, noise)
        if shot.motion:
            with self._device.timed("flow"):
                water = self._surface.moves(ctx, prepared.screen, prepared.sea, shot.motion.seconds)
                draw_flow(self._device, prepared, shot.motion, water)
        return prepared

    def _draw_light(self, ctx: ViewContext, shot: Shot) -> PreparedView:
        """Draw the radiance at one instant."""
        ctx = self._reduced(ctx)
        if shot.sample:
            ctx = replace(ctx, quality=replace(ctx.quality, samples=(shot.sample,)))
        name = "frame" if ctx.view.size == shot.view.size else "reduced frame"
        targets = ctx.buffers.get(name, FrameTargets, ctx.view.size)
        prepared, objects = self._prepare(ctx, shot, targets)
        sea, solids, screen, noise = prepared.sea, prepared.solids, prepared.screen, prepared.noise
        projection, surface, models = screen.projection, sea.surface, shading_models_of(solids)

        light = self._sky.prepare(ctx)
        detailed = self._water.surface_detail(ctx, sea, noise)
        water = self._water.light(ctx, projection, sea, detailed, light)
        lit, shadows = (
            (surface, light, noise),
            objects.batch.shadows if objects else NO_OBJECT_SHADOWS,
        )
        reflection = self._reflection.prepare(ctx, projection.near_plane, solids, lit, shadows)
        hulls = objects and objects.refracted_hulls((projection, noise))
        lamps = objects and objects.lamps()
        # This comes last, so that a software driver marches them while it sets up the triangles.
        clouds = self._sky.march_layers(ctx, projection, light)

        if len(ctx.quality.samples) > 1:
            clear(targets.radiance)
        for index in range(len(ctx.quality.samples)):
            shading, kept = self._draw_sample(prepared, index)
            if index == 0:
                visibility = resolve_visibility(ctx, shading, light, sea.field.significant_height)
                water = water._replace(visibility=visibility)
            self._sky.shade(ctx, shading, light, noise, clouds)
            shade_solids(shading, models, targets, kept, lit, shadows)
            water_shading.shade_from_above(shading, water, reflection)
            if hulls:
                water_shading.show_hulls(shading, water, hulls)
            if lamps:
                water_shading.show_lamps(shading, water, lamps.brightest)
                lamps.draw(ctx, shading, light)
            if sea.is_among_waves:
                water_shading.shade_from_below(shading, water, models)

        summit = highest_summit(surface.ground)
        self._sky.composite_clouds(ctx, targets.radiance, screen, light, clouds, summit)
        if objects:
            objects.draw_blended(targets.radiance, (screen, light, noise), surface)
        draw_particles(
            self._device, prepared, light, detailed.foam_detail, self._may_see_surf(ctx, sea)
        )
        if sea.is_among_waves:
            with self._device.timed("specks"):
                draw_specks(ctx, targets.radiance, (screen, light.daylight, water.optics))
        return replace(prepared, daylight=light.daylight)

    def _may_see_surf(self, ctx: ViewContext, sea: SeaView) -> bool:
        """Return whether any surf is near enough for its sprites to be drawn."""
        if not self.profile.specialises_shaders:
            return has_land(ctx.scene)  # The depths would have to be read back.
        if self.profile.is_rehearsal:
            return bool(ctx.scene.coasts)  # A guess.
        if not (shore := self._terrain.shore()):
            return False
        return shore.bathymetry.least_depth(ctx.view.origin_xz, SURF_REACH_M) < deepest_surf(sea)

    def _prepare(
        self, ctx: ViewContext, shot: Shot, targets: FrameTargets
    ) -> "tuple[PreparedView, PreparedObjects | None]":
        noise, is_lit = self._noise.prepare(ctx), bool(shot.needs & Needs.LIGHT)
        # All passes share the lit ones' wake map, so that it is drawn once.
        objects = self._objects.prepare(
            ctx if is_lit else self._reduced(ctx), self._surface.bounds, noise, is_lit
        )
        foam = self._foam.prepare(ctx) if shot.needs & _SHADED else NO_WHITECAPS
        wakes, ground = objects.wakes if objects else NO_WAKE_MAP, self._terrain.prepare(ctx)
        sea, grid = self._surface.prepare(ctx, ground, foam, wakes, shot.windows)
        solids = [*(objects.drawables if objects else ()), *self._terrain.drawables]
        nearest_m = min([sea.nearest_m, *(solid.distance(ctx.view) for solid in solids)])
        projection = Projection.of(ctx.view, ctx.view.near_plane(nearest_m))
        if enclosure := objects.batch.enclosure() if objects else None:
            sea = replace(sea, is_among_waves=False)
        waterline = self._water.waterline(ctx, projection, sea)
        has_silhouettes = bool(solids) or sea.is_among_waves
        if not waterline.MAY_BE_UNDERWATER:
            sea = replace(sea, is_among_waves=False)
        screen = Screen(projection, GBuffer(gbuffer=texture_of(targets.gbuffer)), waterline)
        sight = water_shading.sight_under_water(ctx) if is_lit else math.inf
        culling = UnderwaterCulling(sea.bounds.ebb, sight if sea.is_among_waves else 0.0)
        geometry = sea, grid, solids, screen, noise, culling, is_lit, has_silhouettes, enclosure
        return PreparedView(ctx, targets, *geometry), objects

    def _draw_sample(self, prepared: PreparedView, index: int) -> tuple[Shading, KeptPixels | None]:
        """Fill the G-buffer for one of a pixel's samples."""
        ctx, offsets = prepared.ctx, prepared.ctx.quality.samples
        projection = Projection.of(ctx.view, prepared.screen.projection.near_plane, offsets[index])
        screen = prepared.screen._replace(projection=projection)
        with self._device.timed("surface"):
            kept = prepared.draw(projection)
            shading = self._classified(prepared, screen, prepared.targets.radiance)
        return replace(shading, weight=1 / len(offsets), adds=len(offsets) > 1), kept

    def _classified(
        self, prepared: PreparedView, screen: Screen, target: moderngl.Framebuffer
    ) -> Shading:
        sea, coast_depth = prepared.sea, water_shading.coast_depth(prepared.ctx, prepared.sea)
        if prepared.has_silhouettes:
            classify(self._device, prepared.targets.depth, screen, sea.surface.ground, coast_depth)
        return Shading(
            self._device,
            target,
            screen,
            is_classified=prepared.has_silhouettes,
            has_underwater=sea.is_among_waves,
            has_open_water=coast_depth > 0,
        )

    def _reduced(self, ctx: ViewContext) -> ViewContext:
        """Return the lit passes' context, with whatever work the profile saves on this picture."""
        view, quality, surface = ctx.view, ctx.quality, self._surface
        is_reduced = self.profile.reduces(view)
        # A smooth sea's crests are silhouettes, which a random sea's texture hides.
        is_empty = not (ctx.state.bodies or has_land(ctx.scene))
        is_open = is_empty and view.height > surface.bounds.vertical
        if is_reduced and is_open and ctx.field.cascades:
            quality = quality.for_open_water()
        view = reduced_resolution(view, ctx.quality, is_reduced)
        return replace(ctx, view=view, quality=quality, is_reduced=is_reduced)
