"""`Darkroom`: takes the radiance of a camera's faces to its finished picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
import numpy as np

from ocean.geometry.view import View
from ocean.gpu import Device, RenderTarget, ResourceOwner
from ocean.gpu.state import DrawState
from ocean.render.core.bindings.screen import ABOVE_WATER, Projection
from ocean.render.core.context import Needs
from ocean.render.core.contract import PreparedView
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.core.quality import QualityLevel
from ocean.render.core.view_buffers import ViewBuffers
from ocean.render.post.defocus import defocused
from ocean.render.post.exposure import Exposure, Meter
from ocean.render.post.passes import Film, tone_map, upscale
from ocean.render.sensors.lens import Lens

Exposed = tuple[PreparedView, moderngl.Texture]
"""A face at the frame's own instant, and the radiance that the shutter gathered there."""

_MULTIPLY = DrawState(blend=(moderngl.ZERO, moderngl.SRC_COLOR))


class LensRays(ResourceOwner):
    """A wide lens's unit rays, with an alpha of 1 inside the lens."""

    def __init__(self, device: Device, view: View) -> None:
        super().__init__(device)
        rays = view.directions()
        texels = np.dstack([np.nan_to_num(rays), np.isfinite(rays[..., 0])]).astype(np.float16)
        self.texture = self._resources.texture(view.size, "f2", texels)

    def black_outside(self, picture: moderngl.Framebuffer) -> None:
        """Take off the glare and the noise that lie outside the lens."""
        fragment = "post/image_circle.frag"
        self._device.draw_fullscreen(picture, fragment, _MULTIPLY, lens_rays=self.texture)


@dataclass(frozen=True)
class Darkroom:
    """A pinhole is developed and then distorted. A wide lens's faces are joined first, so that
    they have one exposure and one bloom.
    """

    device: Device
    buffers: ViewBuffers
    view: View
    lens: Lens | None
    targets: FrameTargets

    def develop(
        self, faces: Sequence[Exposed], needs: Needs, may_stay_reduced: bool
    ) -> moderngl.Framebuffer:
        """Fill the targets' colour and radiance, as they are needed. Return the picture."""
        if needs & Needs.RADIANCE:
            self._fill(self.targets.radiance, [lit.targets.radiance for lit, _ in faces], False)
        if self.view.is_wide:
            self._develop_wide(faces, needs)
            return self.targets.colour
        ((lit, radiance),) = faces
        exposure, picture = self._metered(lit, radiance), lit.targets.colour
        if needs & Needs.PICTURE:
            blurred = defocused(self.device, self.view, lit, radiance, exposure)
            film = Film(lit.ctx.view, lit.screen, blurred, picture, self.buffers, faces)
            tone_map(self.device, film, exposure)
            if may_stay_reduced:
                return picture
            self._fill(self.targets.colour, [picture], is_sharp=True)
        return self.targets.colour

    def _develop_wide(self, faces: Sequence[Exposed], needs: Needs) -> None:
        assert self.lens
        view, (lit, _) = self.view, faces[-1]
        joined = self.buffers.get("joined", RenderTarget, view.size, dtype="f4")
        is_sharp = lit.ctx.quality.level == QualityLevel.HIGH
        self.lens.bend_light(joined.framebuffer, [radiance for _, radiance in faces], is_sharp)
        exposure = self._metered(lit, joined.texture)
        if not needs & Needs.PICTURE:
            return
        if view.camera.f_stop:
            blurred = [defocused(self.device, view, *face, exposure) for face in faces]
            self.lens.bend_light(joined.framebuffer, blurred, is_sharp)
        screen = lit.screen._replace(projection=Projection.of(view, 0.0), waterline=ABOVE_WATER)
        rays = self.buffers.get("lens rays", LensRays, view.lens_alone).texture
        film = Film(view, screen, joined.texture, self.targets.colour, self.buffers, faces, rays)
        tone_map(self.device, film, exposure)

    def _metered(self, lit: PreparedView, radiance: moderngl.Texture) -> Exposure:
        assert lit.daylight
        return self.buffers.get("meter", Meter).measure(lit.ctx.scene, lit.daylight, radiance)

    def _fill(
        self, target: moderngl.Framebuffer, faces: Sequence[moderngl.Framebuffer], is_sharp: bool
    ) -> None:
        if self.lens:
            self.lens.bend_light(target, list(map(texture_of, faces)), is_sharp)
        elif faces[0] is not target:
            upscale(self.device, faces[0], target)
