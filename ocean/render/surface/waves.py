"""A `WaveField` on the GPU, and which of its cascades a view can show."""

import functools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.geometry.view import View
from ocean.gpu import Device, ResourceOwner
from ocean.memo import remember_last
from ocean.render.core.bindings.sea import (
    NO_SWELLS,
    Displacements,
    Formulas,
    Slopes,
    Swells,
    WaveLayers,
    Waves,
)
from ocean.render.core.bindings.terrain import Ground
from ocean.render.core.context import ViewContext
from ocean.render.core.profile import Profile
from ocean.render.core.quality import Quality
from ocean.render.surface.cascade_source import CascadeSource
from ocean.render.surface.cascade_textures import CascadeTexture, FftBackend
from ocean.render.surface.fft_gpu import GpuFft
from ocean.render.surface.fft_numpy import NumpyFft
from ocean.render.surface.formula_codegen import FormulaProgram
from ocean.render.surface.slope_variance import (
    LOST_SLOPE_COLUMNS,
    chop_boost,
    kept_share_line,
    lost_slope_table,
    packed,
    shortness,
)
from ocean.scene.schema import MAX_WAVE_LAYERS
from ocean.waves.cascades import MAX_CASCADES, TILE_SAMPLES, Cascade
from ocean.waves.coast.refraction import run_up_length
from ocean.waves.coast.swells import MAX_SWELLS
from ocean.waves.field import WaveField
from ocean.waves.sea_states import SeaStates
from ocean.waves.warp import UNDER_ORIGIN, tile_transform

MAX_TRAINS = 2 * MAX_WAVE_LAYERS
MESH_FADE_OCTAVES = 1.5  # Flat triangles need nearly three times the samples that shading does.

_TRAIN_FLOATS = 8  # `Train` in surface/waves.glsl, in std140 layout.
_PHASE = 2  # Its place among them.
# The mesh misplaces water by centimetres, so shorter waves than this would move it out of phase.
_FINEST_MOVE_M = 0.25
_CLOSEST_WATER_M = 0.05
# However level the view, the faces of waves meet it at about this angle.
_SHALLOWEST_DIP = math.radians(10)


class WaveTextures(ResourceOwner):
    """A cascade is transformed only if the grid's cells, or the shading, can show some of it."""

    def __init__(self, device: Device, sea: SeaStates, profile: Profile, is_change: bool = False):
        """One that `is_change` has the waves that `change_over` gives."""
        super().__init__(device)
        self.sea, field, source = sea, sea.highest, CascadeSource.of(sea)
        self._train_buffer = self._resources.buffer(_train_rows(field, field))
        self._formulas = self._resources.own(FormulaProgram(device, field.formulas))
        self._lost_slopes = self._resources.texture((LOST_SLOPE_COLUMNS, 1))
        self._knot_table = functools.lru_cache(maxsize=2)(
            lambda at: lost_slope_table(source.knot(at))
        )
        self._shown: WaveField | None = None
        self.fft: FftBackend = NumpyFft(source)
        if field.cascades and not profile.transforms_on_cpu:
            tiles = [cascade.tile for cascade in field.cascades]
            self.fft = self._resources.own(GpuFft(device, source, tiles))
        # Shading blends mip levels across its several reads, so each read needs only one.
        slopes = CascadeTexture(device, self.fft.slopes, moderngl.LINEAR_MIPMAP_NEAREST)
        filtering = moderngl.LINEAR if is_change else moderngl.LINEAR_MIPMAP_LINEAR
        moves = CascadeTexture(device, self.fft.displacements, filtering)
        self._slope_tiles, self._displacement_tiles = map(self._resources.own, (slopes, moves))

    def prepare(self, ctx: ViewContext, finest_cell: float) -> WaveLayers:
        """For a view whose grid has no cell smaller than `finest_cell` metres."""
        self._show(ctx)
        waves, slopes = self._waves(ctx), self._slopes(ctx)
        formulas = self.formulas(ctx.time, ctx.water_origin)
        return WaveLayers(waves, formulas, self._displacements(ctx, finest_cell), slopes)

    def per_pixel(self, ctx: ViewContext) -> tuple[Waves, Displacements]:
        """For a pass that works out the displacement at each pixel."""
        self._show(ctx)
        count = self._cascades_shown_at(_FINEST_MOVE_M)
        return self._waves(ctx), self._first_displacements(ctx, count)

    def formulas(self, time: float, water_origin: Floats) -> Formulas:
        """At a time, around a place on the moving water."""
        return self._formulas.prepare(time, water_origin)

    def _show(self, ctx: ViewContext) -> None:
        """A shore damps each part by its height, which for a change is that in the sea itself."""
        self.field, whole = self.sea.at(ctx.state.moment.time), ctx.field
        if self.field is self._shown:
            return
        self._shown, self._trains = None, _train_rows(self.field, whole)
        self._sizes = tuple(_sizes(cascade) for cascade in whole.cascades)
        weights, knots = zip(*self.sea.blend(ctx.state.moment.time), strict=True)
        shares = np.array(weights, np.float32) / np.float32(sum(weights))
        self._table = table = np.tensordot(shares, list(map(self._knot_table, knots)), 1)
        self._lost_slopes.write(table)
        self._meshed_share = kept_share_line(table) if self.field.cascades else None
        self._shown = self.field

    def _waves(self, ctx: ViewContext) -> Waves:
        field, origin = self.field, ctx.water_origin
        self._turn_trains(ctx.time, origin)
        return Waves(
            HAS_TRAINS=bool(field.trains),
            Trains=self._train_buffer,
            train_count=len(field.trains),
            cascade_columns=self._cascade_columns(origin, self._sizes),
            wave_height=field.significant_height,
        )

    def _displacements(self, ctx: ViewContext, finest_cell: float) -> Displacements:
        cascades, lowest = self.field.cascades, ctx.quality.least_wave_cells * finest_cell
        count = self._cascades_shown_at(finest_cell * 2**MESH_FADE_OCTAVES)
        count -= sum(cascade.significant_height < lowest for cascade in cascades[1:count])
        return self._first_displacements(ctx, count)

    def _first_displacements(self, ctx: ViewContext, count: int) -> Displacements:
        cascades = self.field.cascades
        return Displacements(
            MOST_DISPLACED=count if ctx.profile.specialises_shaders else len(cascades),
            displaced_cascades=count,
            displacement_tiles=self._displacement_tiles.at(ctx.time, count) if cascades else None,
        )

    def _slopes(self, ctx: ViewContext) -> Slopes:
        cascades, quality = self.field.cascades, ctx.quality
        spacing = _finest_spacing(ctx.view, self.field, quality)
        count, fine = self._cascades_shown_at(spacing), ctx.fine_slopes
        is_specialised = cascades and ctx.profile.specialises_shaders
        fine_variance = float(fine[0, 0] + fine[1, 1])
        return Slopes(
            MOST_SLOPED=max(count, 1) if is_specialised else len(cascades),
            sloped_cascades=count,
            slope_tiles=self._slope_tiles.at(ctx.time, count) if cascades else None,
            QUALITY=quality.level,
            FILTER_TAPS=quality.filter_taps,
            filter_pixels=quality.filter_pixels,
            log2_filter_pixels=math.log2(quality.filter_pixels),
            log2_finest_spacing=math.log2(spacing),
            log2_cell_samples=math.log2(quality.cell_pixels / quality.filter_pixels),
            cascade_slope_covariance=packed(self.field.random_slope_covariance),
            fine_slope_covariance=packed(fine),
            chop_boost=chop_boost(self._table, fine_variance),
            chop_shape=packed(fine / max(fine_variance, 1e-12)),
            lost_slopes=self._lost_slopes,
            meshed_share=self._meshed_share,
        )

    def _turn_trains(self, time: float, origin_xz: Floats) -> None:
        """Phases are reduced in float64, where they are still exact."""
        if trains := self.field.trains:
            turns = [train.angle(origin_xz, time) / math.tau % 1 for train in trains]
            self._trains[: len(trains), _PHASE] = turns
            self._train_buffer.write(self._trains)

    @remember_last
    def _cascade_columns(self, origin_xz: Floats, sizes: tuple[tuple[float, ...], ...]) -> Floats:
        origin, columns = origin_xz.tolist(), np.zeros((MAX_CASCADES, 16))
        for index, cascade in enumerate(self.field.cascades):
            tile = cascade.tile
            transform = tile_transform(tile.from_world.tolist(), origin, tile.strain)
            columns[index] = transform + sizes[index]
        # Sample 0 of the FFT is at the tile's corner, and a texture has it at a texel's centre.
        columns[:, UNDER_ORIGIN] += 0.5 / TILE_SAMPLES
        return columns

    def _cascades_shown_at(self, spacing: float) -> int:
        return sum(spacing < cascade.tile.longest_wave / 2 for cascade in self.field.cascades)


def _sizes(cascade: Cascade) -> tuple[float, ...]:
    """The rest of `Cascade` in surface/waves.glsl."""
    tile = cascade.tile
    octaves = math.log2(tile.size), math.log2(tile.longest_wave / 2)
    return *octaves, cascade.significant_height, shortness(cascade)


def _train_rows(field: WaveField, whole: WaveField) -> Floats:
    rows = np.zeros((MAX_TRAINS, _TRAIN_FLOATS), np.float32)
    for row, train, sized in zip(rows, field.trains, whole.trains, strict=False):
        row[:2] = np.array(train.wavevector) / math.tau
        row[3] = math.tau / train.wavenumber
        row[4:7] = train.amplitude, train.orbit, sized.significant_height
    return rows


def _finest_spacing(view: View, field: WaveField, quality: Quality) -> float:
    """The least spacing in metres that shading is allowed, judged where the sea is nearest."""
    height = max(abs(view.height) - field.significant_height / 2, _CLOSEST_WATER_M)
    toward_water = view.camera.pitch if view.height < 0 else -view.camera.pitch
    dip = math.radians(toward_water) + view.upright_half_angle
    sine = math.sin(min(max(dip, _SHALLOWEST_DIP), math.pi / 2))
    pixel = height / sine / view.focal_length * math.sqrt(view.pixel_width)
    return quality.finest_pixels * pixel / math.sqrt(sine)


def swells(ctx: ViewContext, field: WaveField, ground: Ground) -> Swells:
    """There are none without land."""
    if not (ground.HAS_LAND and field.swells):
        return NO_SWELLS
    columns = np.zeros((MAX_SWELLS, 2, 4))
    for (state, kind), swell in zip(columns, field.swells, strict=False):
        approach, train = swell.approach, swell.part - len(field.formulas)
        length = run_up_length(approach.omega, ground.seabed_depth)
        state[:] = swell.turns_at(ctx.time), swell.height, swell.choppiness, length
        # Cascades count up from 0, and trains down from -1.
        part = -1 - train if approach.is_regular else train - len(field.trains)
        kind[:3] = part, not approach.is_regular, 2 * np.pi / approach.omega
    return Swells(SWELL_COUNT=len(field.swells), swell_columns=columns)
