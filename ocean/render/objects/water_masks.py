"""Level lids in the depth buffer, which keep the sea out of open boats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import moderngl

from ocean.arrays import Floats
from ocean.bodies.shape import Shape
from ocean.gpu import Bound, Device, Mesh, ResourceOwner
from ocean.gpu.state import DrawState
from ocean.render.objects.instancing import POSE_LAYOUT

_SHADERS = "objects/water_mask.vert", "objects/water_mask.frag"
_DEPTH_ONLY = DrawState(blend=(moderngl.ZERO, moderngl.ONE), depth_test="<", writes_depth=True)


class WaterMasks(ResourceOwner):
    """The masks of the shapes that were last drawn."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._meshes: dict[Shape, Mesh] = {}

    def draw(
        self,
        target: moderngl.Framebuffer,
        shapes: Sequence[Shape],
        chosen: Iterable[int],
        poses: Floats,
        camera: Bound,
    ) -> None:
        """Draw those of the `chosen` bodies. The `shapes` and the `poses` are every body's."""
        by_shape = defaultdict(list)
        for index in chosen:
            if len(shapes[index].water_mask):
                by_shape[shapes[index]].append(index)
        for shape in self._meshes.keys() - shapes:
            self._meshes.pop(shape).release()
        copies = [
            (self._mesh(shape), range(3 * len(shape.water_mask)), poses.take(indices, axis=0))
            for shape, indices in by_shape.items()
        ]
        if copies or self._device.is_warming_up:
            self._device.draw_meshes(target, _SHADERS, _DEPTH_ONLY, copies, camera)

    def release(self) -> None:
        while self._meshes:
            self._meshes.popitem()[1].release()

    def _mesh(self, shape: Shape) -> Mesh:
        if shape not in self._meshes:
            vertices = shape.water_mask.reshape(-1, 3), {"vertex_position": 3}
            self._meshes[shape] = Mesh(
                self._device, _SHADERS[0], vertices=vertices, instance_layout=POSE_LAYOUT
            )
        return self._meshes[shape]
