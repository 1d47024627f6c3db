"""`RipplePatch`: one square of ripples, from its lattice to the texture that the sea reads."""

import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.lattice.basin import Basin, Ground
from ocean.lattice.ripples import RippleRule
from ocean.lattice.stepper import Lattice, run_kernel
from ocean.render.reach import Reach
from ocean.render.ripple_surface import RippleSurface
from ocean.scene import Scene
from ocean.scene.ripple_plan import NARROWEST_DROP_CELLS, plan_ripples
from ocean.scene.ripples import Drop, Ripples

# How far above the tallest source the water may get, as rings pile up and pools resonate.
_PILING = 12.0
_QUAKE_SHARE = 0.5  # Of its uplift, which leaves in each direction.
_MOST_SQUEEZE = 0.6  # A crest folds over at 1.


class RipplePatch:
    """Its sea, seed and coasts are the scene's, and `ripples` says the rest."""

    def __init__(self, device: Device, scene: Scene, ripples: Ripples, ground: Ground) -> None:
        self._device = device
        self._seed, self._water_depth = scene.seed, scene.water.depth
        self._resources = Resources(device.ctx)
        self._basin = self._resources.own(Basin(device, ripples, self._water_depth, ground))
        self._rule_resources = self._resources.own(Resources(device.ctx))
        self._follow(ripples)
        self._lattice = self._resources.own(Lattice(device, self._rule))
        self.texture = self._resources.texture((ripples.cells, ripples.cells), "f2")
        self.texture.repeat_x = self.texture.repeat_y = self._basin.wraps
        self._shown: object = None

    @property
    def reach(self) -> Reach:
        """How far it can move the surface."""
        height = max((height for height, _ in self._sources), default=0.0)
        return Reach(2 * height, _PILING * height, 2 * self._sway_and_squeeze()[0])

    @property
    def style(self) -> tuple[float, float, float]:
        """For `patch_styles` in ripples/patches.glsl."""
        return (self._basin.wraps, *self._sway_and_squeeze())

    @property
    def speed(self) -> float:
        """Of its rings where the water is deepest, in m/s."""
        return self._plan.speed

    @property
    def seconds_behind(self) -> float:
        """How much of the sea's time a hurried `update` has left to replay."""
        return self._lattice.replay.steps_behind * self._plan.step_seconds

    def place(self, ground: Floats) -> tuple[float, ...]:
        """For `patch_places` in ripples/patches.glsl, with the GPU's origin at `ground`."""
        origin = (ground - self.ripples.center) / self.ripples.size + 0.5
        origin = origin % 1 if self._basin.wraps else origin
        return (*origin, 1 / self.ripples.size, math.log2(self._plan.cell))

    def is_still(self, time: float) -> bool:
        """Whether everything that ever disturbed it has faded, or is yet to come."""
        return self._rule.is_still(self._rule.landing_step(time))

    def update(self, time: float, seconds_allowed: float = math.inf) -> None:
        """Bring `texture` to a time."""
        moment = "still" if self.is_still(time) else time
        if moment == self._shown and not self._lattice.replay.steps_behind:
            return
        self._shown = None
        inputs = {
            **self._basin.inputs,
            "step_fraction": self._lattice.advance_to(time, seconds_allowed),
            "state": self._lattice.state,
            "cell_size": self._plan.cell,
            "reach": self.reach.vertical,
        }
        run_kernel(self._device, "ripples/surface.comp", self.texture, inputs)
        self.texture.build_mipmaps()
        self.texture.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
        self._shown = moment

    def read(self) -> RippleSurface:
        """Copy what `update` made back from the GPU."""
        texels = np.frombuffer(self.texture.read(), np.float16).reshape(*self.texture.size, 4)
        return RippleSurface(self.ripples, texels[..., :3], self._sway_and_squeeze()[0])

    def add_drop(self, drop: Drop) -> None:
        """A drop that is not in the scene. It shows at once, even while time is paused."""
        step, reached = self._rule.landing_step(drop.time), self._lattice.replay.step
        if reached is None or reached < step:
            self._rule.schedule(drop, step)
        else:
            self._rule.stamp(self._lattice, self._rule.schedule(drop, reached)[None])
        self._sources.add(self._drop_source(drop))
        self._shown = None

    def retune(self, ripples: Ripples) -> bool:
        """Carry the present water on under other rain, damping or mode, if that is all it is."""
        tuned = {key: getattr(ripples, key) for key in ("rain", "half_life", "mode", "choppiness")}
        step_seconds = plan_ripples(ripples, self._water_depth).step_seconds
        if self.ripples.model_copy(update=tuned) != ripples:
            return False
        if step_seconds != self._plan.step_seconds:
            return False
        earlier_rule, earlier_sources = self._rule, self._sources
        self._rule_resources.release()
        self._follow(ripples)
        self._rule.take_over_drops(earlier_rule)
        self._sources |= earlier_sources
        self._lattice.rule, self._shown = self._rule, None
        return True

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _follow(self, ripples: Ripples) -> None:
        self.ripples = ripples
        self._plan = plan = plan_ripples(ripples, self._water_depth)
        rule = RippleRule(self._device, self._basin, ripples, plan, self._seed)
        self._rule = self._rule_resources.own(rule)
        self._sources = {self._drop_source(drop) for drop in ripples.drops}
        """The height of the waves that each makes, and 1 / their wavenumber, in metres."""
        for paddle in ripples.paddles:
            self._sources.add((paddle.amplitude, plan.speed * paddle.period / math.tau))
        for quake in ripples.quakes:
            radius = max(quake.radius, NARROWEST_DROP_CELLS * plan.cell)
            self._sources.add((abs(quake.uplift) * _QUAKE_SHARE, radius))
        if rain := rule.rain:
            self._sources.add((max(rain.depth, 2 * rain.rms_height), rain.radius / math.sqrt(2)))

    def _drop_source(self, drop: Drop) -> tuple[float, float]:
        radius = max(drop.radius, NARROWEST_DROP_CELLS * self._plan.cell)
        return abs(drop.depth), radius / math.sqrt(2)

    def _sway_and_squeeze(self) -> tuple[float, float]:
        """A wave's orbit is its slope over k. The shortest sets it, as it is the first to fold."""
        sources = [(height, scale) for height, scale in self._sources if height > 0]
        if not (sources and self.ripples.choppiness):
            return 0.0, 0.0
        sway = min(
            min(self.ripples.choppiness * scale, _MOST_SQUEEZE * scale**2 / height)
            for height, scale in sources
        )
        _, tallest_scale = max(sources)
        return sway, sway / tallest_scale**2
