"""The erosion solver: running water cuts gullies and drops its load, and steep slopes crumble."""

from ocean.gpu import Bindings
from ocean.sim.grid import SimulationGrid, Solver
from ocean.world.island_erosion import CRUMBLING, CUTTING, GRID_SIDE, MOST_STEPS


class ErosionSolver(Solver):
    """A point holds its height in cells, the water and the sediment that leave it, and their way.

    It runs once, for `memory_steps`, so it has steps but no time.
    """

    cutting, crumbling = CUTTING, CRUMBLING

    def __init__(self, amount: float, shape: Bindings, side: int = GRID_SIDE) -> None:
        """`amount` runs from 0 to 1, and `shape` is for terrain/generate/erosion_domain.glsl."""
        super().__init__("erosion", (side, side), 1.0, round(amount * MOST_STEPS))
        self._shape = shape

    def first_step(self, step: int) -> int:
        return 0

    def begin(self, grid: SimulationGrid, step: int) -> None:
        grid.apply("terrain/generate/erosion_init.kernel", self._shape)

    def step(self, grid: SimulationGrid, step: int) -> None:
        grid.apply("sim/erosion.kernel", cutting=self.cutting, crumbling=self.crumbling)
