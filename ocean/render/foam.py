"""The foam stage: a lattice on two wave tiles, which remembers where their crests broke.

It lies on the tiles by rest position, so it rides the waves and knows nothing of the camera.
"""

import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.lattice.stepper import Lattice, Rule, run_kernel
from ocean.render.cpu_tiles import CpuLayers, uses_cpu_fft
from ocean.render.plan import FramePlan
from ocean.render.tiles import ComputeLayers
from ocean.render.waves import WaveStage
from ocean.waves.cascades import MODES, TILE_SAMPLES
from ocean.waves.field import WaveField
from ocean.waves.transform import Transform
from ocean.waves.whitecaps import Whitecaps

_SIZE = (TILE_SAMPLES, TILE_SAMPLES)


class _FoamRule(Rule):
    """A point holds both cascades' records, and then both as they were a step ago."""

    def __init__(
        self, device: Device, resources: Resources, waves: WaveStage, whitecaps: Whitecaps
    ) -> None:
        super().__init__(
            "foam", "foam/step.comp", _SIZE, whitecaps.step_seconds, whitecaps.memory_steps
        )
        self._squeezes = _squeeze_layers(device, resources, waves.field, whitecaps)
        weights = np.zeros((MODES, MODES, 4), np.float32)
        weights[..., :2] = np.moveaxis(whitecaps.weights, 0, -1)
        self._inputs = {
            "modes": waves.modes,
            "breaking_cascades": whitecaps.cascades,
            "squeeze_weights": resources.texture((MODES, MODES), data=weights),
            "squeezes": self._squeezes.signal,
            "keep": whitecaps.keep,
            "lowest_records": whitecaps.lowest_records,
            "highest_records": whitecaps.highest_records,
        }

    def inputs(self, step: int) -> Inputs:
        """Works out the waves' squeeze at that step first."""
        self._squeezes.move_to(step * self.step_seconds, self._inputs)
        return self._inputs


def _squeeze_layers(
    device: Device, resources: Resources, field: WaveField, whitecaps: Whitecaps
) -> ComputeLayers | CpuLayers:
    """One layer, with each cascade's squeeze in a channel."""
    if not uses_cpu_fft(device):
        return ComputeLayers(device, resources, "foam/squeeze.comp", layers=1)
    pair = zip(
        (field.cascades[index] for index in whitecaps.cascades), whitecaps.weights, strict=True
    )
    transforms = [Transform(each, (weights * each.amplitudes)[None]) for each, weights in pair]
    return CpuLayers(resources, [transforms])


class FoamStage:
    """For one sea under one wind."""

    def __init__(self, device: Device, waves: WaveStage, whitecaps: Whitecaps) -> None:
        self._device = device
        self._whitecaps = whitecaps
        self._resources = Resources(device.ctx)
        rule = _FoamRule(device, self._resources, waves, whitecaps)
        self._lattice = self._resources.own(Lattice(device, rule))
        self._records = self._resources.texture(_SIZE, "f2")
        self._records.repeat_x = self._records.repeat_y = True
        self._time: float | None = None

    def update(self, plan: FramePlan) -> Inputs:
        """Inputs for `foam/cover.glsl`."""
        time = plan.time
        if time != self._time or self._lattice.replay.steps_behind:
            self._time = None
            between = {"step_fraction": self._lattice.advance_to(time, plan.replay_seconds)}
            between_steps = {**between, "state": self._lattice.state}
            run_kernel(self._device, "foam/records.comp", self._records, between_steps)
            self._records.build_mipmaps()
            self._time = time
        self._records.filter = plan.quality.mip_filter
        first, second = self._whitecaps.cascades
        return {
            "HAS_WHITECAPS": True,
            "FIRST_BREAKER": first,
            "SECOND_BREAKER": second,
            "foam_records": self._records,
            "foam_threshold": self._whitecaps.threshold,
            "foam_tail": self._whitecaps.tail,
        }

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()


NO_WHITECAPS: Inputs = {
    "HAS_WHITECAPS": False,
    "FIRST_BREAKER": 0,
    "SECOND_BREAKER": 0,
    "HAS_BUBBLES": False,
}
