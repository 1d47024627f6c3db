"""The waves stage: moves the cascades to the frame's time and says how to sample every wave."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.memo import remember_last
from ocean.render.formulas import FormulaProgram
from ocean.render.quality import Quality
from ocean.render.roughness import TABLE_MAPPING, kept_share_line, lost_slope_table, packed
from ocean.render.tiles import Tiles, mode_layers
from ocean.scene.schema import MAX_WAVE_LAYERS
from ocean.waves.cascades import MAX_CASCADES, MODES, TILE_SAMPLES, Cascade
from ocean.waves.field import WaveField
from ocean.waves.warp import UNDER_ORIGIN, placement

_MAX_TRAINS = 2 * MAX_WAVE_LAYERS
_MESH_FADE = 2**1.5  # MESH_FADE_OCTAVES in waves/displacement.glsl, as a factor.
_LEAST_CELLS_HIGH = 0.2  # Lower waves move the surface by under a pixel.

_TRAIN_FLOATS = 8  # `Train` in waves/waves.glsl, in std140 layout.
_PHASE = 2  # Its place among them.


class WaveStage:
    """Holds one `WaveField` on the GPU."""

    def __init__(self, device: Device, field: WaveField) -> None:
        self.field = field
        self._device = device
        self._resources = Resources(device.ctx)
        self._trains = _train_rows(field)
        self._sizes = [_sizes(cascade) for cascade in field.cascades]
        self._formulas = FormulaProgram(field.formulas)
        self._buffer = self._resources.buffer(self._trains)
        self._slopes = self._resources.own(Tiles(device, field.cascades, slopes=True))
        self._displacements = self._resources.own(Tiles(device, field.cascades, slopes=False))
        self._constants: dict[str, object] = {
            "HAS_TRAINS": bool(field.trains),
            "HAS_CASCADES": bool(field.cascades),
            "Trains": self._buffer,
            "train_count": len(field.trains),
            "wave_height": field.significant_height,
            "cascade_slope_covariance": packed(field.random_slope_covariance),
        }
        if field.cascades:
            modes, table = mode_layers(field.cascades), lost_slope_table(field.cascades)
            self.modes = self._resources.texture_array((MODES, MODES), len(modes), data=modes)
            self._constants |= {
                "modes": self.modes,
                "lost_slopes": self._resources.texture((len(table), 1), data=table),
                "lost_slopes_mapping": TABLE_MAPPING,
                "meshed_share": kept_share_line(table),
            }

    def update(
        self, time: float, ground: Floats, finest_cell: float, finest_shade: float, quality: Quality
    ) -> Inputs:
        """Inputs for the shaders in `waves/`, with the GPU's origin at `ground`.

        A cascade is transformed only if the grid's finest cell, or the finest spacing of the
        shading's samples, can show some of it.
        """
        self._turn_trains(time, ground)
        sloped = self._cascades_shown_at(finest_shade)
        displaced = self._cascades_shown_at(finest_cell * _MESH_FADE)
        if not quality.has_fine_detail:
            lowest = _LEAST_CELLS_HIGH * finest_cell
            displaced -= sum(
                c.significant_height < lowest for c in self.field.cascades[1:displaced]
            )
        # A software driver pays for a branch that is not taken, so it gets a shader for each
        # count. A GPU does not, and is spared the pause of compiling them as the camera climbs.
        most = 0 if self._device.driver.is_software else len(self.field.cascades)
        inputs = {
            **self._constants,
            **self._formulas.inputs(time, ground),
            "cascade_columns": self._cascade_columns(ground),
            "MOST_SLOPED": max(sloped, most),
            "MOST_DISPLACED": max(displaced, most),
            "sloped_cascades": sloped,
            "displaced_cascades": displaced,
            "log2_finest_spacing": math.log2(finest_shade),
        }
        if self.field.cascades:
            inputs["slope_tiles"] = self._slopes.at(time, sloped, inputs)
            inputs["displacement_tiles"] = self._displacements.at(time, displaced, inputs)
        return inputs

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _turn_trains(self, time: float, ground: Floats) -> None:
        """Phases are reduced in float64, where they are still exact."""
        if trains := self.field.trains:
            turns = [train.angle(ground, time) / math.tau % 1 for train in trains]
            self._trains[: len(trains), _PHASE] = turns
            self._buffer.write(self._trains)

    @remember_last
    def _cascade_columns(self, ground: Floats) -> Floats:
        origin, columns = ground.tolist(), np.zeros((MAX_CASCADES, 16))
        for index, (cascade, sizes) in enumerate(
            zip(self.field.cascades, self._sizes, strict=True)
        ):
            tile = cascade.tile
            columns[index, :15] = placement(tile.from_world.tolist(), origin, tile.strain) + sizes
        # Sample 0 of the FFT is at the tile's corner, and a texture has it at a texel's centre.
        columns[:, UNDER_ORIGIN] += 0.5 / TILE_SAMPLES
        return columns

    def _cascades_shown_at(self, spacing: float) -> int:
        return sum(spacing < cascade.tile.longest_wave / 2 for cascade in self.field.cascades)


def _sizes(cascade: Cascade) -> tuple[float, float, float]:
    """The rest of `Cascade` in waves/waves.glsl."""
    tile = cascade.tile
    return math.log2(tile.size), math.log2(tile.longest_wave / 2), cascade.significant_height


def _train_rows(field: WaveField) -> Floats:
    rows = np.zeros((_MAX_TRAINS, _TRAIN_FLOATS), np.float32)
    for row, train in zip(rows, field.trains, strict=False):
        row[:2] = np.array(train.wavevector) / math.tau
        row[3:7] = (
            math.tau / train.wavenumber,
            train.amplitude,
            train.orbit,
            train.significant_height,
        )
    return rows
