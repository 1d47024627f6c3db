"""The waves stage: moves the cascades to the frame's time and says how to sample every wave."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.render.formulas import FormulaProgram
from ocean.render.quality import Quality
from ocean.render.roughness import TABLE_MAPPING, kept_share_line, lost_slope_table, packed
from ocean.render.tiles import Tiles, mode_layers
from ocean.scene.schema import MAX_WAVE_LAYERS
from ocean.waves.cascades import MAX_CASCADES, MODES, TILE_SAMPLES
from ocean.waves.field import WaveField
from ocean.waves.warp import placement

_MAX_TRAINS = 2 * MAX_WAVE_LAYERS
_MESH_FADE = 2**1.5  # MESH_FADE_OCTAVES in waves/displacement.glsl, as a factor.
_LEAST_CELLS_HIGH = 0.2  # Lower waves move the surface by under a pixel.

# The uniform block in waves/waves.glsl, in std140 layout.
_CASCADE = np.dtype(
    [
        ("placement", "f4", (3, 4)),
        ("log2_size", "f4"),
        ("log2_faded", "f4"),
        ("height", "f4", 2),
    ]
)
_TRAIN = np.dtype(
    [("cycles_per_metre", "f4", 2), ("phase", "f4"), ("wavelength", "f4"), ("size", "f4", 4)]
)
_BLOCK = np.dtype([("cascades", _CASCADE, MAX_CASCADES), ("trains", _TRAIN, _MAX_TRAINS)])


class WaveStage:
    """Holds one `WaveField` on the GPU."""

    def __init__(self, device: Device, field: WaveField) -> None:
        self.field = field
        self._device = device
        self._resources = Resources(device.ctx)
        self._block = _constant_parameters(field)
        self._formulas = FormulaProgram(field.formulas)
        self._buffer = self._resources.buffer(self._block)
        self._slopes = self._resources.own(Tiles(device, slopes=True))
        self._displacements = self._resources.own(Tiles(device, slopes=False))
        self._constants: dict[str, object] = {
            "HAS_TRAINS": bool(field.trains),
            "HAS_CASCADES": bool(field.cascades),
            "Waves": self._buffer,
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
        self._place(time, ground)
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

    def _place(self, time: float, ground: Floats) -> None:
        """Reduce positions and phases in float64, where they are still exact."""
        for index, cascade in enumerate(self.field.cascades):
            placed = placement(cascade.tile.from_world, ground, cascade.tile.strain)
            # Sample 0 of the FFT is at the tile's corner, and a texture has it at a texel's centre.
            placed[2, :2] += 0.5 / TILE_SAMPLES
            self._block["cascades"]["placement"][index] = placed
        for index, train in enumerate(self.field.trains):
            self._block["trains"]["phase"][index] = train.angle(ground, time) / math.tau % 1
        self._buffer.write(self._block.tobytes())

    def _cascades_shown_at(self, spacing: float) -> int:
        faded = self._block["cascades"]["log2_faded"][: len(self.field.cascades)]
        return int(np.count_nonzero(spacing < 2.0**faded))


def _constant_parameters(field: WaveField) -> np.ndarray:
    block = np.zeros((), _BLOCK)
    for index, cascade in enumerate(field.cascades):
        block["cascades"][index] = (
            0,
            math.log2(cascade.tile.size),
            math.log2(cascade.tile.longest_wave / 2),
            cascade.significant_height,
        )
    for index, train in enumerate(field.trains):
        block["trains"][index] = (
            np.array(train.wavevector) / math.tau,
            0,
            math.tau / train.wavenumber,
            (train.amplitude, train.orbit, train.significant_height, 0),
        )
    return block
