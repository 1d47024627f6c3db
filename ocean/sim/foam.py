"""The foam solver: a fading history of how hard the crests of two wave tiles were compressed."""

from collections.abc import Callable, Sequence

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.constants import FFT_SAMPLES
from ocean.sim.grid import SimulationGrid, Solver
from ocean.threads import in_parallel


class FoamSolver(Solver):
    """Fades the compression of two cascades, which lie one under the other in its grid."""

    def __init__(
        self,
        step_seconds: float,
        memory_steps: int,
        keep: float,
        limits: tuple[Floats, Floats],
        compression_at: Callable[[float], moderngl.TextureArray],
        on_cpu: Sequence[Callable[[float], Floats]] = (),
    ) -> None:
        """`limits` are the least compression that is kept, and the most that is recorded.

        `on_cpu` gives each cascade's compression as an array, where NumPy does the FFTs.
        """
        super().__init__("foam", (FFT_SAMPLES, 2 * FFT_SAMPLES), step_seconds, memory_steps)
        self._keep, self._limits, self._compression_at = keep, limits, compression_at
        self._on_cpu = on_cpu

    def leap(self, grid: SimulationGrid, first: int, goal: int) -> int:
        """NumPy takes all but the last step, to the bit as the kernel would, in far less time."""
        if not self._on_cpu:
            return first
        state = np.zeros((len(self._on_cpu), FFT_SAMPLES, FFT_SAMPLES, 4), np.float32)

        def replay(index: int) -> None:
            least, most = (np.float32(limit[index]) for limit in self._limits)
            history = present = np.zeros(state.shape[1:3], np.float32)
            for step in range(first + 1, goal):
                present = np.minimum(self._on_cpu[index](step * self.step_seconds), most)
                history *= np.float32(self._keep)
                history *= history >= least
                np.maximum(history, present, out=history)
            state[index, ..., 0], state[index, ..., 1] = history, present

        in_parallel(replay, range(len(state)))
        grid.state.write(state)
        return goal - 1

    def step(self, grid: SimulationGrid, step: int) -> None:
        grid.apply(
            "sim/foam.kernel",
            compressions=self._compression_at(step * self.step_seconds),
            keep=self._keep,
            least_compression=self._limits[0],
            most_compression=self._limits[1],
        )
