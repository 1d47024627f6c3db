"""From radiance to the picture: bloom, the film curve, and smoothed silhouettes."""

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Size, Slot
from ocean.gpu.shader import Inputs
from ocean.render.quality import Quality
from ocean.render.targets import Sketch, Targets

_BLOOM_ROWS = 180  # It is made at about this height, so it looks alike at any size.
_BLOOM_LEVELS = 4
_ADD = (moderngl.ONE, moderngl.ONE)


class _Bloom:
    """Each level is a blurred half of the last. Their sum falls off as a lens's glare does."""

    def __init__(self, device: Device, size: Size) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        shrink = max(size[1] / _BLOOM_ROWS, 1)
        self._levels = [
            self._resources.own(Sketch(device, size, shrink * 2**level))
            for level in range(_BLOOM_LEVELS + 1)
        ]

    def of(self, inputs: Inputs) -> moderngl.Texture:
        first, *blurred = self._levels
        first.fill("tone/bright.frag", inputs)
        for finer, level in zip(self._levels, blurred, strict=False):
            level.fill("tone/blur.frag", {"source": finer.texture, "share": 1.0})
        for coarser, level in zip(blurred[::-1], blurred[-2::-1], strict=False):
            level.fill("tone/blur.frag", {"source": coarser.texture, "share": 0.7}, _ADD)
        return blurred[0].texture

    def release(self) -> None:
        self._resources.release()


class FinishStage:
    """Leaves the picture in the `colour` target."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._bloom: Slot[_Bloom] = self._resources.own(Slot())
        self._jagged: Slot[Sketch] = self._resources.own(Slot())

    def draw(self, targets: Targets, quality: Quality, inputs: Inputs) -> None:
        """The `surface` target must still hold the frame's hits."""
        device, size = self._device, targets.size
        inputs = {**inputs, "radiance": targets.radiance.color_attachments[0]}
        inputs["HAS_BLOOM"] = quality.has_bloom
        if quality.has_bloom:
            inputs["bloom"] = self._bloom.hold((size,), lambda: _Bloom(device, size)).of(inputs)
        # With open water alone, haze and roughness have already softened every far edge.
        has_silhouettes = inputs["HAS_SOLIDS"] or inputs["AMONG_WAVES"]
        shader = "tone/tone.frag"
        if has_silhouettes and len(quality.samples) == 1:
            jagged = self._jagged.hold((size,), lambda: Sketch(device, size, dtype="f1"))
            jagged.fill(shader, inputs)
            shader, inputs = "tone/smooth.frag", {"jagged": jagged.texture}
        targets.colour.use()
        device.ctx.enable_only(moderngl.NOTHING)
        device.fill(shader, inputs)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()
