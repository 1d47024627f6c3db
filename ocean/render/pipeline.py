"""Draws a frame, stage by stage. The viewer and `Renderer` both draw through this."""

import functools
import math
from collections.abc import Collection

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.finish import FinishStage, widen
from ocean.render.grid import lay_out_grid
from ocean.render.kinds import Kind, needs_sorting, shade, sort_kinds
from ocean.render.lighting import Lighting
from ocean.render.quality import Quality
from ocean.render.sky import sun_direction
from ocean.render.surface import SurfaceStage
from ocean.render.targets import Targets
from ocean.render.view import View
from ocean.render.water import finest_spacing, glint_inputs, water_inputs
from ocean.render.weather import draw_weather, needs_depths
from ocean.render.world import World
from ocean.scene import Scene

_LIT_PASSES = frozenset({"color", "hdr"})
_SHADED_PASSES = frozenset({"normal", "foam"})
_ABOVE_WATER = {Kind.WATER: "water/water.frag", Kind.SKY: "sky/backdrop.frag"}
_UNDER_WATER = {Kind.WATER: "under/underside.frag", Kind.SKY: "under/deep.frag"}
_LARGE_COLUMNS = 960
_SWITCHED_OFF = dict.fromkeys(("PATCHES", "BUOYS", "NORMALS", "IS_UNDER", "IS_MIRRORED"), 0)


class Pipeline:
    """Any frame can follow any other: the stages keep only what is still true of the next."""

    def __init__(self, device: Device) -> None:
        self.stopwatch = Stopwatch()
        self.replay_seconds = math.inf
        """How long a frame may spend catching up. What is left over shows as a lag."""
        self._device = device
        self._resources = Resources(device.ctx)
        self.world = self._resources.own(World(device))
        self._lighting = self._resources.own(Lighting(device, self.world))
        self._surface = self._resources.own(SurfaceStage(device))
        self._finish = self._resources.own(FinishStage(device))
        self._targets: Slot[Targets] = self._resources.own(Slot())
        self._fewer: Slot[Targets] = self._resources.own(Slot())
        self._lay_out_grid = functools.lru_cache(maxsize=2)(lay_out_grid)

    def draw(
        self,
        scene: Scene,
        time: float,
        view: View,
        quality: Quality,
        passes: Collection[str] = ("color",),
    ) -> Targets:
        """Draw what the passes need. The targets hold it until the next call."""
        self.world.follow(scene)
        targets = self._targets.hold((view.size,), lambda: Targets(self._device, view.size))
        shaded_view, quality = self._spared(scene, view, quality)
        if shaded_view is not view and (lit := _LIT_PASSES.intersection(passes)):
            size = shaded_view.size
            fewer = self._fewer.hold((size,), lambda: Targets(self._device, size))
            self._draw_passes(fewer, scene, time, shaded_view, quality, lit)
            with self.stopwatch.stage("tone"):
                widen(self._device, fewer, targets, lit)
            left = frozenset(passes) - lit
        else:
            left = frozenset(passes)
        if left:
            self._draw_passes(targets, scene, time, view, quality, left)
        if self.world.overlays and "color" in passes:
            with self.stopwatch.stage("overlays"):
                self.world.overlays.draw(targets.colour, time)
        return targets

    def release(self) -> None:
        """Free every GL object."""
        self._resources.release()

    def _spared(self, scene: Scene, view: View, quality: Quality) -> tuple[View, Quality]:
        """What a software driver shades of a large picture, and how. A GPU is spared nothing."""
        if not self._device.driver.is_software or view.size[0] < _LARGE_COLUMNS:
            return view, quality
        if not self.world.solids and view.height > self.world.reach.vertical:
            quality = quality.for_open_water()
        is_whole = scene.grid.wireframe or quality.cpu_shares == (1, 1)
        return (view if is_whole else view.coarser(quality.cpu_shares)), quality

    def _draw_passes(
        self,
        targets: Targets,
        scene: Scene,
        time: float,
        view: View,
        quality: Quality,
        passes: Collection[str],
    ) -> None:
        stage, world = self.stopwatch.stage, self.world
        is_lit = not _LIT_PASSES.isdisjoint(passes)
        is_shaded = not _SHADED_PASSES.isdisjoint(passes)

        inputs = self._move(scene, time, view, quality)
        inputs["surface_hits"] = targets.surface.color_attachments[0]
        with stage("foam"):
            shows_foam = is_lit or "foam" in passes
            inputs |= world.markings(time, view.ground, quality, shows_foam, self.replay_seconds)
        if is_lit or (is_shaded and world.solids):  # The shaders that light solids give normals.
            inputs |= self._lighting.update(scene, time, view, quality, inputs, self.stopwatch)
        with stage("grid"):
            for solids in world.solids:
                inputs |= solids.update(time, view, quality, bool(inputs["AMONG_WAVES"]))
        if is_lit:
            self._draw_radiance(targets, view, quality, inputs, mark_sky=needs_depths(scene))
            lit = (targets, scene, time, view, quality, inputs)
            draw_weather(self._device, *lit, self._lighting.banks, self.stopwatch)
        if "color" in passes:
            self._draw_picture(targets, scene, quality, inputs)
        if not _LIT_PASSES.issuperset(passes):
            with stage("surface"):
                self._draw_hits(targets, inputs, mark_sky=True, sort=is_shaded)
        if is_shaded:
            self._draw_normals(targets, inputs)

    def _move(self, scene: Scene, time: float, view: View, quality: Quality) -> dict[str, object]:
        """Bring the water to the frame's time and view. Gives the inputs for drawing it."""
        stage, world = self.stopwatch.stage, self.world
        world.shake(time)
        inputs = {
            **_SWITCHED_OFF,
            **view.inputs(),
            **world.inputs(view.ground),
            **water_inputs(scene, quality),
            **glint_inputs(time, view, quality, world.waves.field),
        }
        if world.terrain:
            world.terrain.light(sun_direction(scene.sky))
        if world.ripples:
            with stage("ripples"):
                inputs |= world.ripples.update(time, view.ground, self.replay_seconds)
        with stage("grid"):
            grid = self._lay_out_grid(view, world.reach, quality.cell_pixels)
        with stage("waves"):
            finest_shade = finest_spacing(view, world.waves.field, quality)
            inputs |= world.waves.update(time, view.ground, grid.finest_cell, finest_shade, quality)
        with stage("grid"):
            inputs |= self._surface.pose(grid, scene.grid.displace == "bone", inputs)
        if world.buoys:
            with stage("buoys"):
                floating = (inputs, world.reach, time, view, quality, self.replay_seconds)
                inputs |= world.buoys.float_on(*floating)
        nearest = min([grid.nearest_m, *(solids.distance(time, view) for solids in world.solids)])
        inputs["near_plane"] = view.near_plane(nearest)
        return inputs

    def _draw_hits(self, targets: Targets, inputs: Inputs, mark_sky: bool, sort: bool) -> None:
        """Fill the depth buffer and the `surface` target, whose sky is left stale unless marked."""
        sort = sort and needs_sorting(inputs)
        (targets.surface if mark_sky or sort else targets.depth).clear()
        targets.surface.use()
        self._device.ctx.enable_only(moderngl.DEPTH_TEST)
        self._device.ctx.depth_func = "<"
        self._surface.draw(inputs)
        for solids in self.world.solids:
            solids.draw(inputs)
        if sort:
            sort_kinds(self._device, targets, inputs)

    def _draw_radiance(
        self, targets: Targets, view: View, quality: Quality, inputs: Inputs, mark_sky: bool
    ) -> None:
        """Draw the scene once for each sample of a pixel, and add them up."""
        ctx, stage = self._device.ctx, self.stopwatch.stage
        solids = {each.kind: each.shader for each in self.world.solids}
        sides = [_ABOVE_WATER, _UNDER_WATER] if inputs["AMONG_WAVES"] else [_ABOVE_WATER]
        for index, offset in enumerate(quality.samples):
            sample = {**inputs, **view.inputs(offset), "sample_weight": 1 / len(quality.samples)}
            with stage("surface"):
                self._draw_hits(targets, sample, mark_sky, sort=True)
            targets.radiance.use()
            ctx.enable_only(moderngl.DEPTH_TEST | (moderngl.BLEND if index else 0))
            ctx.blend_func = moderngl.ONE, moderngl.ONE
            for is_under, shaders in enumerate(sides):
                sample["IS_UNDER"] = is_under
                for kind, shader in (shaders | solids).items():
                    with stage(kind.name.lower()):
                        shade(self._device, kind, shader, sample)

    def _draw_picture(
        self, targets: Targets, scene: Scene, quality: Quality, inputs: Inputs
    ) -> None:
        stage = self.stopwatch.stage
        with stage("tone"):
            self._finish.draw(targets, quality, inputs)
        if scene.grid.wireframe:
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
