"""The stage that makes the finished picture."""

from typing import TYPE_CHECKING

import moderngl

from ocean.gpu import Device, KeyedResource, RenderTarget
from ocean.gpu.state import OVERWRITE
from ocean.render.core.bindings.screen import Screen
from ocean.render.core.bindings.sky import Daylight
from ocean.render.core.contract import Stage
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.core.quality import Quality
from ocean.render.post.bloom import Bloom
from ocean.scene import Scene
from ocean.scene.overlays import OverlayKeys

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.overlays.group import OverlayGroup
    from ocean.render.post.overlays import OverlayPainter


class PostStage(Stage):
    """Bloom, tone mapping, FXAA and the overlays."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._bloom: KeyedResource[Bloom] = self._resources.keyed()
        self._jagged: KeyedResource[RenderTarget] = self._resources.keyed()
        self._overlays: KeyedResource[OverlayPainter] = self._resources.keyed()

    @property
    def overlays(self) -> "OverlayGroup | None":
        """The live models, if the scene has any."""
        return self._overlays.held.group if self._overlays.held else None

    def sync(self, scene: Scene) -> None:
        if scene.overlays == OverlayKeys():
            self._overlays.release()
            return
        from ocean.render.post.overlays import OverlayPainter

        self._overlays.get_or_create(OverlayPainter).sync(scene)

    def develop(
        self,
        targets: FrameTargets,
        quality: Quality,
        screen: Screen,
        daylight: Daylight,
        has_silhouettes: bool,
    ) -> None:
        """From `radiance` to `colour`. On open water alone, haze has softened every far edge."""
        device, radiance = self._device, texture_of(targets.radiance)
        with device.timed("tone"):
            bloom = jagged = None
            if quality.has_bloom:
                bloom = self._bloom.get_or_create(Bloom, targets.size).of(radiance, daylight)
            if quality.has_fxaa and has_silhouettes:
                jagged = self._jagged.get_or_create(RenderTarget, targets.size, dtype="f1")
            device.draw_fullscreen(
                jagged.framebuffer if jagged else targets.colour,
                "post/tonemap.frag",
                OVERWRITE,
                (screen, daylight),
                HAS_BLOOM=quality.has_bloom,
                radiance=radiance,
                bloom=bloom,
            )
            if jagged:
                device.draw_fullscreen(
                    targets.colour, "post/fxaa.frag", OVERWRITE, jagged=jagged.texture
                )

    def draw_overlays(self, picture: moderngl.Framebuffer, time: float) -> None:
        """They are laid out in the picture, so they move to the time only here."""
        if self._overlays.held:
            with self._device.timed("overlays"):
                self._overlays.held.draw(picture, time)
