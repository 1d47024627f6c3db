"""The dome: the whole sky with its clouds, as the water under the camera sees it."""

import math

import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.memo import remember_last
from ocean.render.quality import Quality
from ocean.render.targets import Sketch
from ocean.scene import Scene
from ocean.waves.wind import fine_slope_covariance

_BLUR_PER_SLOPE = 0.5  # Of the clouds' reflection, as a share of the dome's width.
_BLUR_TEXELS, _FEWEST_TEXELS = 4.0, 64


class DomeStage:
    """The rougher the water, the more blurred the clouds in it, and the fewer texels they need."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._clouds: Slot[Sketch] = self._resources.own(Slot())
        self._whole: Slot[Sketch] = self._resources.own(Slot())
        self._clear_for: object = None

    def clouds(self, scene: Scene, quality: Quality, inputs: Inputs) -> Sketch:
        """The layer of clouds alone, or none, for any banks to be added to."""
        wanted = 2 ** round(math.log2(_BLUR_TEXELS / (_blur(scene) + 1e-6)))
        texels = min(max(wanted, _FEWEST_TEXELS), quality.dome_texels)
        sketch = self._clouds.hold((texels,), lambda: Sketch(self._device, (texels, texels)))
        if inputs["HAS_CLOUDS"]:
            sketch.fill("clouds/dome.frag", inputs)
        else:
            sketch.target.clear(alpha=1.0)
        return sketch

    def whole(
        self, scene: Scene, quality: Quality, clouds: Sketch | None, inputs: Inputs
    ) -> Inputs:
        """Inputs for `sky/dome.glsl`."""
        texels = min(2 * clouds.texture.width if clouds else math.inf, quality.dome_texels)
        size = (int(texels), int(texels))
        dome = self._whole.hold((size,), lambda: Sketch(self._device, size, dtype="f4"))
        if clouds or (scene.sky, size) != self._clear_for:
            over = {"cloud_dome": clouds.texture, "cloud_blur": _blur(scene)} if clouds else {}
            dome.fill("sky/dome.frag", {**inputs, **over, "HAS_CLOUDS": bool(clouds)})
            self._clear_for = None if clouds else (scene.sky, size)
        return {"sky_dome": dome.texture, "dome_scale": 0.5 - 0.5 / texels}

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()


@remember_last
def _blur(scene: Scene) -> float:
    return _BLUR_PER_SLOPE * math.sqrt(np.trace(fine_slope_covariance(scene)))
