"""Draws a frame, stage by stage. The viewer and `Renderer` both draw through this."""

import functools
from collections.abc import Collection

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Size
from ocean.gpu.shader import Inputs
from ocean.gpu.timing import Stopwatch
from ocean.render.grid import lay_out_grid
from ocean.render.quality import Quality
from ocean.render.sky import SkyStage
from ocean.render.surface import SurfaceStage
from ocean.render.targets import Targets
from ocean.render.view import View
from ocean.render.water import draw_normals, draw_water, finest_spacing, glint_inputs, water_inputs
from ocean.render.waves import WaveStage
from ocean.scene import Scene
from ocean.waves.field import WaveField, wave_field

_LIT_PASSES = frozenset({"color", "hdr"})


class Pipeline:
    """Any frame can follow any other: the stages keep only what is still true of the next."""

    def __init__(self, device: Device) -> None:
        self.stopwatch = Stopwatch()
        self._device = device
        self._sky = SkyStage(device)
        self._surface = SurfaceStage(device)
        self._waves: WaveStage | None = None
        self._targets: Targets | None = None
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
        targets = self._targets_of_size(view.size)
        waves = self._stage_for(wave_field(scene))
        inputs = {
            **view.inputs(),
            **water_inputs(scene, quality),
            **glint_inputs(time, view),
            "surface_hits": targets.surface.color_attachments[0],
        }
        with stage("grid"):
            grid = self._lay_out_grid(view, waves.field, quality.cell_pixels)
        with stage("waves"):
            finest_shade = finest_spacing(view, waves.field, quality)
            inputs |= waves.update(time, view.ground, grid.finest_cell, finest_shade)
        with stage("grid"):
            inputs |= self._surface.pose(grid, scene.grid.displace == "bone", inputs)

        if not _LIT_PASSES.isdisjoint(passes):
            with stage("sky"):
                inputs |= self._sky.update(scene.sky, view.height)
            self._draw_radiance(targets, view, quality, inputs)
        if scene.grid.wireframe or not _LIT_PASSES.issuperset(passes):
            with stage("surface"):
                self._surface.draw(targets, inputs, mark_sky=True)
        if "normal" in passes:
            draw_normals(self._device, targets, inputs)
        if "color" in passes:
            with stage("tone"):
                self._draw_tone(targets, inputs)
            if scene.grid.wireframe:
                with stage("wireframe"):
                    self._surface.draw_wireframe(targets, inputs)
        return targets

    def release(self) -> None:
        """Free every GL object."""
        for part in (self._targets, self._waves, self._surface, self._sky):
            if part is not None:
                part.release()
        self._targets = self._waves = None

    def _draw_radiance(
        self,
        targets: Targets,
        view: View,
        quality: Quality,
        inputs: Inputs,
    ) -> None:
        """Draw the scene once for each sample of a pixel, and add them up."""
        ctx, stage = self._device.ctx, self.stopwatch.stage
        for index, offset in enumerate(quality.samples):
            sample = {**inputs, **view.inputs(offset), "sample_weight": 1 / len(quality.samples)}
            with stage("surface"):
                self._surface.draw(targets, sample, mark_sky=False)
            targets.radiance.use()
            ctx.enable_only(moderngl.DEPTH_TEST | (moderngl.BLEND if index else 0))
            ctx.blend_func = moderngl.ONE, moderngl.ONE
            with stage("water"):
                draw_water(self._device, sample)
            with stage("sky"):
                self._sky.draw(sample)

    def _draw_tone(self, targets: Targets, inputs: Inputs) -> None:
        targets.colour.use()
        self._device.ctx.enable_only(moderngl.NOTHING)
        radiance = targets.radiance.color_attachments[0]
        self._device.fill("tone/tone.frag", {**inputs, "radiance": radiance})

    def _targets_of_size(self, size: Size) -> Targets:
        if self._targets is not None and self._targets.size != size:
            self._targets.release()
            self._targets = None
        self._targets = self._targets or Targets(self._device, size)
        return self._targets

    def _stage_for(self, field: WaveField) -> WaveStage:
        if self._waves is not None and self._waves.field is not field:
            self._waves.release()
            self._waves = None
        self._waves = self._waves or WaveStage(self._device, field)
        return self._waves
