"""Whitecaps: a grid on two wave tiles, which remembers where their crests broke.

It lies on the tiles by rest position, so it rides the waves and knows nothing of the camera.
"""

import functools

from ocean.constants import FFT_SAMPLES
from ocean.environment.whitecaps import Whitecaps, plan_whitecaps
from ocean.environment.wind import scene_wind
from ocean.gpu import Device, KeyedResource, ResourceOwner
from ocean.render.core.bindings.sea import NO_WHITECAPS, FoamHistory
from ocean.render.core.contract import Stage
from ocean.render.core.quality import Quality
from ocean.render.surface.cascade_textures import FftBackend
from ocean.render.surface.stage import SurfaceStage
from ocean.sim.foam import FoamSolver
from ocean.sim.grid import SimulationGrid
from ocean.world.state import Moment


class Foam(ResourceOwner):
    """For one sea under one wind."""

    def __init__(self, device: Device, fft: FftBackend, whitecaps: Whitecaps) -> None:
        super().__init__(device)
        self._whitecaps = whitecaps
        solver = FoamSolver(
            whitecaps.step_seconds,
            whitecaps.memory_steps,
            whitecaps.keep,
            limits=(whitecaps.least_compression, whitecaps.most_compression),
            compression_at=fft.compression(self._resources, whitecaps.cascades, whitecaps.weights),
            on_cpu=fft.compression_arrays(whitecaps.cascades, whitecaps.weights),
        )
        self._grid = self._resources.own(SimulationGrid(device, solver))
        # As the waves' tiles are, so that a software driver has one format to make mipmaps of.
        self._history = self._resources.texture_array((FFT_SAMPLES, FFT_SAMPLES), 2, fft.dtype)
        self._time: float | None = None

    def advance(self, moment: Moment) -> None:
        """Bring the history to a time, which may lie between two of the grid's steps."""
        if moment.time == self._time and not self._grid.replay.steps_behind:
            return
        self._time = None
        fraction = self._grid.advance_to(moment.time, moment.replay_seconds)
        kernel, state = "surface/foam_history.kernel", self._grid.state
        self._device.run_kernel(kernel, self._history, state=state, step_fraction=fraction)
        self._history.build_mipmaps()
        self._time = moment.time

    def prepare(self, quality: Quality) -> FoamHistory:
        """The history, filtered for a quality."""
        self._history.filter = quality.mip_filter
        return FoamHistory(
            FIRST_BREAKER=self._whitecaps.cascades[0],
            SECOND_BREAKER=self._whitecaps.cascades[1],
            foam_history=self._history,
            foam_threshold=self._whitecaps.threshold,
            foam_tail=self._whitecaps.tail,
        )


class FoamStage(Stage):
    """The whitecaps' history, which only shaded outputs need replayed."""

    def __init__(self, device: Device, surface: SurfaceStage) -> None:
        super().__init__(device)
        self._surface = surface
        self._foam: KeyedResource[Foam] = self._resources.keyed()
        self._plan = functools.lru_cache(maxsize=1)(plan_whitecaps)

    def advance(self, moment: Moment) -> None:
        scene, waves = moment.scene, self._surface.waves
        with self._device.timed("foam"):
            if whitecaps := self._plan(waves.field, scene_wind(scene), scene.water.foam):
                self._foam.get_or_create(Foam, waves.fft, whitecaps).advance(moment)
            else:
                self._foam.release()

    def prepare(self, quality: Quality) -> FoamHistory:
        """Return the history, filtered for a quality."""
        return self._foam.held.prepare(quality) if self._foam.held else NO_WHITECAPS
