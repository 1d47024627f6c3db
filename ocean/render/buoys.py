"""The buoys stage: floats them on the drawn surface, and flies their flags."""

import math

import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.instances import Instances
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.lattice.cloth import COLUMNS, ROWS, ClothRule
from ocean.lattice.stepper import Lattice, run_kernel
from ocean.render.buoy_model import HEIGHT_M, MASTHEAD, buoy_vertices
from ocean.render.kinds import Kind
from ocean.render.plan import FramePlan
from ocean.render.reach import Reach
from ocean.render.solids import Immersion
from ocean.scene.landmarks import Buoy
from ocean.waves.physics import towards
from ocean.waves.wind import Breeze

_VERTICES_A_ROW = 256  # As in buoys/buoy.vert.
_FLAG_VERTICES = 6 * (COLUMNS - 1) * (ROWS - 1)


class BuoyStage:
    """For one set of buoys in one wind. Their poses stay on the GPU."""

    kind = Kind.OBJECT
    shader = "objects/object.frag"

    def __init__(self, device: Device, buoys: tuple[Buoy, ...], wind: Breeze) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._places = np.array([buoy.position for buoy in buoys])
        self._reach = Reach()
        self._vertex_count = len(buoy_vertices())
        rows = math.ceil(self._vertex_count / _VERTICES_A_ROW)
        model = np.resize(buoy_vertices(), (rows * _VERTICES_A_ROW, 3, 4))
        self._inputs = {
            "buoy_model": self._resources.texture((3 * _VERTICES_A_ROW, rows), data=model),
            "buoy_poses": self._resources.texture((len(buoys), 2)),
        }
        self._hulls = self._resources.own(Instances(device, "buoys/buoy.vert", "4f", "row"))
        self._hulls.fill(np.array([(*buoy.colour, index) for index, buoy in enumerate(buoys)]))
        flagged = [index for index, buoy in enumerate(buoys) if buoy.flag]
        self._flags = self._resources.own(Instances(device, "buoys/flag.vert", "2f", "row"))
        self._flags.fill(np.column_stack([flagged, range(len(flagged))]))
        rule = ClothRule(len(flagged), -towards(wind.direction) * wind.speed)
        self._cloth = self._resources.own(Lattice(device, rule)) if flagged else None

    def float_on(self, plan: FramePlan, reach: Reach, inputs: Inputs) -> Inputs:
        """Bring them to the frame's water. Gives inputs for the foam around them."""
        self._reach, view = reach, plan.view
        places = {"BUOYS": len(self._places), "buoy_places": self._places - view.ground}
        posing = {**inputs, **places, "cell_angle": plan.quality.cell_pixels / view.focal_length}
        run_kernel(self._device, "buoys/pose.comp", self._inputs["buoy_poses"], posing)
        if self._cloth:
            self._cloth.advance_to(plan.time, plan.replay_seconds)
        return places

    def distance(self, plan: FramePlan) -> float:
        """None of them is nearer to the camera than this."""
        view = plan.view
        beside = np.linalg.norm(self._places - view.ground, axis=1).min() - self._reach.horizontal
        above = abs(view.height) - self._reach.vertical
        return max(math.hypot(max(beside, 0), max(above, 0)) - HEIGHT_M, 0.0)

    def update(self, plan: FramePlan, immersion: Immersion) -> Inputs:
        """They look the same from any view."""
        return {}

    def draw(self, inputs: Inputs) -> None:
        """Record them in the bound `surface` target."""
        inputs = {**inputs, **self._inputs}
        self._hulls.draw("buoys/buoy.frag", inputs, self._vertex_count)
        if self._cloth:
            flying = {**inputs, "state": self._cloth.state, "masthead": MASTHEAD}
            self._flags.draw("buoys/flag.frag", flying, _FLAG_VERTICES)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()
