"""Draws a frame, stage by stage. The viewer and `Renderer` both draw through this."""

import functools
import math
from collections.abc import Collection

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Size, Slot
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.finish import FinishStage
from ocean.render.grid import lay_out_grid
from ocean.render.kinds import Kind, needs_sorting, shade, shade_open_water, sort_kinds
from ocean.render.lighting import Lighting
from ocean.render.plan import FramePlan
from ocean.render.sky import sun_direction
from ocean.render.solids import Immersion
from ocean.render.sparing import spared, widen
from ocean.render.surface import SurfaceStage
from ocean.render.targets import Targets
from ocean.render.water import finest_spacing, glint_inputs, water_inputs
from ocean.render.weather import Weather, needs_depths
from ocean.render.world import World

_LIT_PASSES = frozenset({"color", "hdr"})
_SHADED_PASSES = frozenset({"normal", "foam"})
_ABOVE_WATER = {Kind.WATER: "water/water.frag", Kind.SKY: "sky/backdrop.frag"}
_UNDER_WATER = {Kind.WATER: "under/underside.frag", Kind.SKY: "under/deep.frag"}
_SWITCHED_OFF = dict.fromkeys(
    ("PATCHES", "BUOYS", "NORMALS", "IS_UNDER", "IS_MIRRORED", "SPLITS_COAST"), 0
)
_SIGHT_CLARITIES = 3.0  # Water lets through under a ten-thousandth from further than this.


def _sight_under_water(plan: FramePlan, passes: Collection[str]) -> float:
    """The passes of geometry see through any murk."""
    is_murky = _LIT_PASSES.issuperset(passes)
    return _SIGHT_CLARITIES * plan.scene.water.clarity if is_murky else math.inf


class Pipeline:
    """Any frame can follow any other: the stages keep only what is still true of the next."""

    def __init__(self, device: Device) -> None:
        self.stopwatch = Stopwatch()
        self._device = device
        self._resources = Resources(device.ctx)
        self.world = self._resources.own(World(device))
        self._lighting = self._resources.own(Lighting(device, self.world))
        self._surface = self._resources.own(SurfaceStage(device))
        self._weather = self._resources.own(Weather(device))
        self._finish = self._resources.own(FinishStage(device))
        self._targets: Slot[Targets] = self._resources.own(Slot())
        self._fewer: Slot[Targets] = self._resources.own(Slot())
        self._lay_out_grid = functools.lru_cache(maxsize=2)(lay_out_grid)

    def draw(self, plan: FramePlan, passes: Collection[str] = ("color",)) -> Targets:
        """Draw what the passes need. The targets hold it until the next call."""
        self.world.follow(plan.scene)
        targets = self._sized(self._targets, plan.view.size)
        lit_plan, lit = spared(plan, self._device, self.world), _LIT_PASSES.intersection(passes)
        if lit_plan.view is plan.view or not lit:
            self._draw_passes(targets, lit_plan if lit else plan, passes)
        else:
            fewer = self._sized(self._fewer, lit_plan.view.size)
            self._draw_passes(fewer, lit_plan, lit)
            with self.stopwatch.stage("tone"):
                widen(self._device, fewer, targets, lit)
            if unlit := frozenset(passes) - lit:
                self._draw_passes(targets, plan, unlit)
        if self.world.overlays and "color" in passes:
            with self.stopwatch.stage("overlays"):
                self.world.overlays.draw(targets.colour, plan.time)
        return targets

    def release(self) -> None:
        """Free every GL object."""
        self._resources.release()

    def _sized(self, slot: Slot[Targets], size: Size) -> Targets:
        return slot.hold((size,), lambda: Targets(self._device, size))

    def _draw_passes(self, targets: Targets, plan: FramePlan, passes: Collection[str]) -> None:
        stage, world = self.stopwatch.stage, self.world
        is_lit = not _LIT_PASSES.isdisjoint(passes)
        is_shaded = not _SHADED_PASSES.isdisjoint(passes)

        inputs = self._move(plan)
        inputs["surface_hits"] = targets.surface.color_attachments[0]
        with stage("foam"):
            inputs |= world.markings(plan, with_foam=is_lit or "foam" in passes)
        if is_lit or (is_shaded and world.solids):  # The shaders that light solids give normals.
            inputs |= self._lighting.update(plan, inputs, self.stopwatch)
        with stage("grid"):
            sight = _sight_under_water(plan, passes) if inputs["AMONG_WAVES"] else 0.0
            for solids in world.solids:
                inputs |= solids.update(plan, Immersion(world.reach.vertical, sight))
        if is_lit:
            self._draw_radiance(targets, plan, inputs)
            self._weather.draw(targets, plan, inputs, self._lighting.banks, self.stopwatch)
        if "color" in passes:
            self._draw_picture(targets, plan, inputs)
        if not _LIT_PASSES.issuperset(passes):
            with stage("surface"):
                self._draw_hits(targets, inputs, mark_sky=True, sort=is_shaded)
        if is_shaded:
            self._draw_normals(targets, inputs)

    def _move(self, plan: FramePlan) -> dict[str, object]:
        """Bring the water to the frame's time and view. Gives the inputs for drawing it."""
        stage, world = self.stopwatch.stage, self.world
        scene, time, view, quality = plan.scene, plan.time, plan.view, plan.quality
        world.shake(time)
        inputs = {
            **_SWITCHED_OFF,
            **view.inputs(),
            **world.inputs(plan),
            **water_inputs(scene, quality),
            **glint_inputs(plan, world.waves.field),
        }
        if world.terrain:
            world.terrain.light(sun_direction(scene.sky))
        if world.ripples:
            with stage("ripples"):
                inputs |= world.ripples.update(time, view.ground, plan.replay_seconds)
        with stage("grid"):
            grid = self._lay_out_grid(view.over_origin, world.reach, quality.cell_pixels)
        with stage("waves"):
            finest_shade = finest_spacing(view, world.waves.field, quality)
            inputs |= world.waves.update(time, view.ground, grid.finest_cell, finest_shade, quality)
        with stage("grid"):
            inputs |= self._surface.pose(grid, scene.grid.displace == "bone", inputs)
        if world.buoys:
            with stage("buoys"):
                inputs |= world.buoys.float_on(plan, world.reach, inputs)
        nearest = min([grid.nearest_m, *(solids.distance(plan) for solids in world.solids)])
        inputs["near_plane"] = view.near_plane(nearest)
        return inputs

    def _draw_hits(self, targets: Targets, inputs: Inputs, mark_sky: bool, sort: bool) -> None:
        """Fill the depth buffer and the `surface` target, whose sky is left stale unless marked."""
        sort = sort and needs_sorting(inputs)
        (targets.surface if mark_sky or sort else targets.depth).clear()
        targets.surface.use()
        self._device.ctx.depth_func = "<"
        self._surface.draw(inputs)
        self._device.ctx.enable_only(moderngl.DEPTH_TEST)
        for solids in self.world.solids:
            solids.draw(inputs)
        if sort:
            sort_kinds(self._device, targets, inputs)

    def _draw_radiance(self, targets: Targets, plan: FramePlan, inputs: Inputs) -> None:
        """Draw the scene once for each sample of a pixel, and add them up."""
        ctx, stage = self._device.ctx, self.stopwatch.stage
        solids = {each.kind: each.shader for each in self.world.solids}
        sides = [_ABOVE_WATER, _UNDER_WATER] if inputs["AMONG_WAVES"] else [_ABOVE_WATER]
        offsets, mark_sky = plan.quality.samples, needs_depths(plan.scene)
        coast = {"SPLITS_COAST": plan.coast_depth > 0, "coast_depth": plan.coast_depth}
        for index, offset in enumerate(offsets):
            sample = {**inputs, **coast, **plan.view.inputs(offset)}
            sample["sample_weight"] = 1 / len(offsets)
            with stage("surface"):
                self._draw_hits(targets, sample, mark_sky, sort=True)
            targets.radiance.use()
            ctx.enable_only(moderngl.DEPTH_TEST | (moderngl.BLEND if index else 0))
            ctx.blend_func = moderngl.ONE, moderngl.ONE
            if plan.coast_depth:
                with stage("water"):
                    shade_open_water(self._device, _ABOVE_WATER[Kind.WATER], sample)
            for is_under, shaders in enumerate(sides):
                sample["IS_UNDER"] = is_under
                for kind, shader in (shaders | solids).items():
                    with stage(kind.name.lower()):
                        shade(self._device, kind, shader, sample)

    def _draw_picture(self, targets: Targets, plan: FramePlan, inputs: Inputs) -> None:
        stage = self.stopwatch.stage
        with stage("tone"):
            self._finish.draw(targets, plan.quality, inputs)
        if plan.scene.grid.wireframe:
            with stage("wireframe"):
                self._draw_hits(targets, inputs, mark_sky=False, sort=False)
                self._surface.draw_wireframe(targets, inputs)

    def _draw_normals(self, targets: Targets, inputs: Inputs) -> None:
        """Foam goes in their fourth channel."""
        targets.normals.use()
        shaders = {Kind.WATER: "water/normal.frag"}
        shaders |= {solids.kind: solids.shader for solids in self.world.solids}
        for is_under in range(1 + inputs["AMONG_WAVES"]):
            for kind, shader in shaders.items():
                shade(self._device, kind, shader, {**inputs, "NORMALS": 1, "IS_UNDER": is_under})
