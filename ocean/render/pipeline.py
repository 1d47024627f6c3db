"""Draws a frame, stage by stage. The viewer and `Renderer` both draw through this."""

import functools
import math
from collections.abc import Collection

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.grid import lay_out_grid
from ocean.render.kinds import Kind, shade, sort_kinds
from ocean.render.quality import Quality
from ocean.render.sky import SkyStage, sun_direction
from ocean.render.surface import SurfaceStage
from ocean.render.targets import Targets
from ocean.render.view import View
from ocean.render.water import finest_spacing, glint_inputs, water_inputs
from ocean.render.world import World
from ocean.scene import Scene

_LIT_PASSES = frozenset({"color", "hdr"})


class Pipeline:
    """Any frame can follow any other: the stages keep only what is still true of the next."""

    def __init__(self, device: Device) -> None:
        self.stopwatch = Stopwatch()
        self.replay_seconds = math.inf
        """How long a frame may spend catching up. What is left over shows as a lag."""
        self._device = device
        self._resources = Resources(device.ctx)
        self.world = self._resources.own(World(device))
        self._sky = self._resources.own(SkyStage(device))
        self._surface = self._resources.own(SurfaceStage(device))
        self._targets: Slot[Targets] = self._resources.own(Slot())
        self._lay_out_grid = functools.lru_cache(maxsize=1)(lay_out_grid)

    def draw(
        self,
        scene: Scene,
        time: float,
        view: View,
        quality: Quality,
        passes: Collection[str] = ("color",),
    ) -> Targets:
        """Draw what the passes need. The targets hold it until the next call."""
        stage = self.stopwatch.stage
        targets = self._targets.hold((view.size,), lambda: Targets(self._device, view.size))
        inputs = self._move(scene, time, view, quality)
        inputs["surface_hits"] = targets.surface.color_attachments[0]
        raining = scene.ripples if scene.ripples and scene.ripples.rain else None

        is_lit = not _LIT_PASSES.isdisjoint(passes)
        if is_lit or self.world.solids:  # Their normals come from the shaders that light them.
            with stage("sky"):
                inputs |= self._sky.update(scene.sky, view.height)
        if is_lit:
            self._draw_radiance(targets, view, quality, inputs, mark_sky=bool(raining))
            if raining:
                from ocean.render.streaks import draw_streaks

                with stage("rain"):
                    draw_streaks(self._device, scene, raining, time, view, inputs)
        if "color" in passes:
            with stage("tone"):
                self._draw_tone(targets, inputs)
            if scene.grid.wireframe:
                with stage("wireframe"):
                    self._draw_hits(targets, inputs, mark_sky=False, sort=False)
                    self._surface.draw_wireframe(targets, inputs)
            if self.world.overlays:
                with stage("overlays"):
                    self.world.overlays.draw(targets.colour, time)
        if not _LIT_PASSES.issuperset(passes):
            with stage("surface"):
                self._draw_hits(targets, inputs, mark_sky=True, sort="normal" in passes)
        if "normal" in passes:
            self._draw_normals(targets, inputs)
        return targets

    def release(self) -> None:
        """Free every GL object."""
        self._resources.release()

    def _move(self, scene: Scene, time: float, view: View, quality: Quality) -> dict[str, object]:
        """Bring everything to the frame's time and view. Gives the inputs for drawing it."""
        stage, world = self.stopwatch.stage, self.world
        world.follow(scene)
        inputs = {
            **view.inputs(),
            **world.inputs(view.ground),
            **water_inputs(scene, quality),
            **glint_inputs(time, view),
            "PATCHES": 0,
        }
        if world.ripples:
            with stage("ripples"):
                inputs |= world.ripples.update(time, view.ground, self.replay_seconds)
        with stage("grid"):
            grid = self._lay_out_grid(view, world.reach, quality.cell_pixels)
        with stage("waves"):
            finest_shade = finest_spacing(view, world.waves.field, quality)
            inputs |= world.waves.update(time, view.ground, grid.finest_cell, finest_shade)
        with stage("grid"):
            inputs |= self._surface.pose(grid, scene.grid.displace == "bone", inputs)
            for solids in world.solids:
                inputs |= solids.update(time, view, quality, sees_seabed=grid.among_waves)
        if world.terrain:
            world.terrain.light(sun_direction(scene.sky))
        nearest = min([grid.nearest_m, *(solids.nearest_m for solids in world.solids)])
        inputs["near_plane"] = view.near_plane(nearest)
        return inputs

    def _draw_hits(self, targets: Targets, inputs: Inputs, mark_sky: bool, sort: bool) -> None:
        """Fill the depth buffer and the `surface` target, whose sky is left stale unless marked."""
        all_solids = self.world.solids
        (targets.surface if mark_sky or all_solids else targets.depth).clear()
        targets.surface.use()
        self._device.ctx.enable_only(moderngl.DEPTH_TEST)
        self._device.ctx.depth_func = "<"
        self._surface.draw(inputs)
        for solids in all_solids:
            solids.draw(inputs)
        if all_solids and sort:
            sort_kinds(self._device, targets, inputs)

    def _draw_radiance(
        self, targets: Targets, view: View, quality: Quality, inputs: Inputs, mark_sky: bool
    ) -> None:
        """Draw the scene once for each sample of a pixel, and add them up."""
        ctx, stage = self._device.ctx, self.stopwatch.stage
        shaders = {Kind.WATER: "water/water.frag", Kind.SKY: "sky/backdrop.frag"}
        shaders |= {solids.kind: solids.shader for solids in self.world.solids}
        for index, offset in enumerate(quality.samples):
            weight = 1 / len(quality.samples)
            sample = {**inputs, **view.inputs(offset), "sample_weight": weight, "NORMALS": False}
            with stage("surface"):
                self._draw_hits(targets, sample, mark_sky, sort=True)
            targets.radiance.use()
            ctx.enable_only(moderngl.DEPTH_TEST | (moderngl.BLEND if index else 0))
            ctx.blend_func = moderngl.ONE, moderngl.ONE
            for kind, shader in shaders.items():
                with stage(kind.name.lower()):
                    shade(self._device, kind, shader, sample)

    def _draw_normals(self, targets: Targets, inputs: Inputs) -> None:
        targets.normals.use()
        shade(self._device, Kind.WATER, "water/normal.frag", inputs)
        for solids in self.world.solids:
            shade(self._device, solids.kind, solids.shader, {**inputs, "NORMALS": True})

    def _draw_tone(self, targets: Targets, inputs: Inputs) -> None:
        targets.colour.use()
        self._device.ctx.enable_only(moderngl.NOTHING)
        radiance = targets.radiance.color_attachments[0]
        self._device.fill("tone/tone.frag", {**inputs, "radiance": radiance})
