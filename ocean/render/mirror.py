"""The mirror stage: land and objects as a still sea would reflect them."""

from collections.abc import Sequence
from dataclasses import replace

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.render.kinds import shade, sort_kinds
from ocean.render.plan import FramePlan
from ocean.render.solids import Immersion, Solids
from ocean.render.targets import Targets

_COARSEST_BLUR = 4  # mip levels


class MirrorStage:
    """Draws them small, from a camera as far under the sea as the real one is above it."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._targets: Slot[Targets] = self._resources.own(Slot())

    def update(self, all_solids: Sequence[Solids], plan: FramePlan, inputs: Inputs) -> Inputs:
        """Inputs for `water/mirror.glsl`."""
        view, quality = plan.view, plan.quality
        below = view.mirrored(shrink=quality.mirror_pixels)
        targets = self._targets.hold((below.size,), lambda: Targets(self._device, below.size))
        hits, light = targets.surface.color_attachments[0], targets.radiance.color_attachments[0]
        mirrored = {**inputs, **below.inputs(), "surface_hits": hits, "sample_weight": 1.0}
        mirrored |= {"IS_MIRRORED": True, "AMONG_WAVES": False, "IS_UNDER": False, "NORMALS": False}
        targets.surface.clear()
        targets.radiance.clear()
        targets.surface.use()
        self._device.ctx.enable_only(moderngl.DEPTH_TEST)
        self._device.ctx.depth_func = "<"
        for solids in all_solids:
            solids.draw({**mirrored, **solids.update(replace(plan, view=below), Immersion())})
        sort_kinds(self._device, targets, mirrored)
        targets.radiance.use()
        for solids in all_solids:
            shade(self._device, solids.kind, solids.shader, mirrored)
        assert isinstance(light, moderngl.Texture)
        light.build_mipmaps(max_level=_COARSEST_BLUR)
        light.filter = quality.mip_filter
        stretch = [side / view.focal_length * below.focal_length for side in view.size]
        return {
            "mirror_hits": hits,
            "mirror_light": light,
            "mirror_stretch": (stretch[0] / below.size[0], -stretch[1] / below.size[1]),
        }

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()
