"""`Lens`: resamples the pinhole faces that the pipeline draws into a sensor's own picture."""

from collections.abc import Sequence

import moderngl

from ocean.arrays import Size
from ocean.geometry.faces import Face
from ocean.gpu import Device, ResourceOwner
from ocean.gpu.state import ADDITIVE, OVERWRITE, TRANSLUCENT, DrawState, clear, scissored
from ocean.render.core.context import Needs
from ocean.render.core.gbuffer import FrameTargets, texture_of

_DATA = {Needs.GBUFFER: "gbuffer", Needs.NORMALS: "normals", Needs.FLOW: "flow"}

Textures = Sequence[moderngl.Texture]
"""One for each face."""


class Lens(ResourceOwner):
    """For one set of faces, and one size."""

    def __init__(self, device: Device, faces: tuple[Face, ...], size: Size) -> None:
        super().__init__(device)
        self.targets = self._resources.own(FrameTargets(device, size))
        self._patches = [
            (index, face.size, box, self._resources.texture(box[2:], data=places))
            for index, face in enumerate(faces)
            for box, places in face.patches
        ]

    def bend_light(self, target: moderngl.Framebuffer, light: Textures, is_sharp: bool) -> None:
        """Fill a target, and fade from each face to the next."""
        clear(target)
        fragment = "post/lens_sharp_light.frag" if is_sharp else "post/lens_light.frag"
        self._draw(target, fragment, ADDITIVE, light)

    def lay_over(self, drawings: Textures) -> None:
        """Blend something that was drawn on each face over the picture."""
        self._draw(self.targets.colour, "post/lens_light.frag", TRANSLUCENT, drawings)

    def bend_data(self, faces: Sequence[FrameTargets], needs: Needs) -> None:
        """Fill those of its targets that are needed. What no face shows is sky."""
        for need, name in _DATA.items():
            if need & needs:
                clear(target := getattr(self.targets, name))
                data = [texture_of(getattr(each, name)) for each in faces]
                self._draw(target, "post/lens_data.frag", OVERWRITE, data, need)

    def _draw(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        state: DrawState,
        textures: Textures,
        holds: Needs = Needs.NOTHING,
    ) -> None:
        for index, size, box, places in self._patches:
            with self._device.timed("lens"), scissored(target, box):
                self._device.draw_fullscreen(
                    target,
                    fragment,
                    state,
                    face=textures[index],
                    face_size=size,
                    places=places,
                    patch_corner=box[:2],
                    has_depth=holds == Needs.GBUFFER,
                    is_smooth=holds == Needs.FLOW,
                )
