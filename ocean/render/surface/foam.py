"""Whitecaps: a grid on two wave tiles, which remembers where their crests broke.

It lies on the tiles by rest position, so it rides the waves and knows nothing of the camera.
"""

import functools

from ocean.constants import FFT_SAMPLES
from ocean.environment.whitecaps import Whitecaps, plan_whitecaps
from ocean.environment.wind import WindHistory, scene_wind, wind_history
from ocean.gpu import Device, KeyedResource, ResourceOwner
from ocean.render.core.bindings.sea import NO_WHITECAPS, FoamHistory
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Stage
from ocean.render.surface.cascade_source import CascadeSource
from ocean.render.surface.stage import SurfaceStage
from ocean.render.surface.waves import WaveTextures
from ocean.scene import Scene
from ocean.scene.changes import changes_of
from ocean.sim.foam import FoamSolver
from ocean.sim.grid import SimulationGrid
from ocean.waves.cascades import Cascade
from ocean.world.state import Moment

_REPLAYED_KNOTS = 16  # Two threads replay the two cascades, and need the same ones.


class Foam(ResourceOwner):
    """For one sea under one wind."""

    def __init__(
        self, device: Device, waves: WaveTextures, wind: WindHistory, whitecaps: Whitecaps
    ) -> None:
        super().__init__(device)
        self._whitecaps, fft, sea = whitecaps, waves.fft, waves.sea

        @functools.lru_cache(maxsize=_REPLAYED_KNOTS)
        def compressions(knot: int) -> tuple[Cascade, ...]:
            breeze = wind.at(sea.knot_time(knot)) if sea.is_changing else wind.strongest
            return whitecaps.compressions(sea.knot(knot), breeze)

        pair = CascadeSource(sea.blend, compressions)
        solver = FoamSolver(
            whitecaps.step_seconds,
            whitecaps.memory_steps,
            whitecaps.keep,
            limits=(whitecaps.least_compression, whitecaps.most_compression),
            compression_at=fft.heights(self._resources, pair),
            on_cpu=fft.height_arrays(pair),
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

    def prepare(self, ctx: ViewContext) -> FoamHistory:
        """Return the history, with the threshold for the present wind."""
        self._history.filter, scene = ctx.quality.mip_filter, ctx.scene
        threshold, tail = self._whitecaps.calibration(scene_wind(scene).speed, scene.water.foam)
        return FoamHistory(
            FIRST_BREAKER=self._whitecaps.cascades[0],
            SECOND_BREAKER=self._whitecaps.cascades[1],
            foam_history=self._history,
            foam_threshold=threshold,
            foam_tail=tail,
        )


class FoamStage(Stage):
    """The whitecaps' history, which only shaded outputs need replayed."""

    def __init__(self, device: Device, surface: SurfaceStage) -> None:
        super().__init__(device)
        self._surface = surface
        self._foam: KeyedResource[Foam] = self._resources.keyed()
        self._plan = functools.lru_cache(maxsize=1)(plan_whitecaps)

    def sync(self, scene: Scene) -> None:
        self._amount = max(state.water.foam for state in changes_of(scene).states)

    def advance(self, moment: Moment) -> None:
        wind, waves = wind_history(moment.scene), self._surface.waves
        with self._device.timed("foam"):
            if whitecaps := self._plan(waves.sea.highest, wind.strongest, self._amount):
                self._foam.get_or_create(Foam, waves, wind, whitecaps).advance(moment)
            else:
                self._foam.release()

    def prepare(self, ctx: ViewContext) -> FoamHistory:
        """Return the history, as a view reads it."""
        return self._foam.held.prepare(ctx) if self._foam.held else NO_WHITECAPS
