"""The overlays stage: draws each model's quads over the finished picture, in one call."""

import math

import moderngl

from ocean.gpu.device import Device
from ocean.gpu.instances import Instances
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.overlays.group import OverlayGroup
from ocean.overlays.quads import ROW_FORMAT
from ocean.overlays.wave_edge import WaveEdge
from ocean.render.targets import Sketch
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.overlays import WaveEdgeKeys
from ocean.scene.pictures import decode_picture

_WOBBLE_SECONDS = 24.0  # The refraction repeats after this long.


class OverlayStage:
    """Colours blend in sRGB, as they do on a canvas or in a browser."""

    def __init__(self, device: Device) -> None:
        self.group = OverlayGroup()
        self._device = device
        self._resources = Resources(device.ctx)
        self._quads = self._resources.own(Instances(device, "overlays/quad.vert", *ROW_FORMAT))
        self._copy: Slot[Sketch] = self._resources.own(Slot())
        self._image: Slot[moderngl.Texture] = self._resources.own(Slot())
        self._edge_keys = WaveEdgeKeys()

    def follow(self, scene: Scene) -> None:
        """Take on a scene's `[overlays]`."""
        self.group.follow(scene)
        self._edge_keys = scene.overlays.wave_edge or WaveEdgeKeys()
        if picture := content_of(self._edge_keys):
            self._image.hold((picture,), lambda: self._upload(picture))

    def draw(self, target: moderngl.Framebuffer, time: float) -> None:
        """Blend them over a target."""
        self.group.seek(time, target.size)
        ctx = self._device.ctx
        for model, layout, rows in self.group.layers():
            is_edge = isinstance(model, WaveEdge)
            inputs = {
                **(self._mask_inputs(target, time) if is_edge else {}),
                "design_scale": layout.scale,
                "design_offset": layout.offset,
                "picture_size": target.size,
            }
            target.use()
            ctx.enable_only(moderngl.BLEND)
            ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            self._quads.fill(rows)
            self._quads.draw("overlays/span.frag" if is_edge else "overlays/shape.frag", inputs)

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _mask_inputs(self, target: moderngl.Framebuffer, time: float) -> Inputs:
        keys = self._edge_keys
        shows_view = keys.image is None and keys.colour is None
        masked = self._image.held
        if shows_view:
            # A draw cannot read the picture that it writes.
            key = (target.size, 1, "f1")
            copy = self._copy.hold(key, lambda: Sketch(self._device, *key))
            self._device.ctx.copy_framebuffer(copy.target, target)
            masked = copy.texture
        return {
            "SHOWS_VIEW": shows_view,
            "SHOWS_IMAGE": keys.image is not None,
            "masked": masked,
            "refraction": keys.refraction,
            "wobble": math.fmod(time / _WOBBLE_SECONDS, 1),
        }

    def _upload(self, picture: bytes) -> moderngl.Texture:
        pixels = decode_picture(picture)
        texture = self._device.ctx.texture(pixels.shape[1::-1], 4, pixels.tobytes())
        texture.repeat_x = texture.repeat_y = False
        texture.build_mipmaps()
        return texture
