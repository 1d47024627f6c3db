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
    """The masks of those of a scene's bodies that have one."""

    def __init__(self, device: Device, shapes: Sequence[Shape]) -> None:
        super().__init__(device)
        self._shapes, self._meshes = shapes, {}
        for shape in set(shapes):
            if len(shape.water_mask):
                vertices = shape.water_mask.reshape(-1, 3), {"vertex_position": 3}
                mesh = Mesh(device, _SHADERS[0], vertices=vertices, instance_layout=POSE_LAYOUT)
                self._meshes[shape] = self._resources.own(mesh)

    def draw(
        self, target: moderngl.Framebuffer, chosen: Iterable[int], poses: Floats, camera: Bound
    ) -> None:
        """Draw those of the `chosen` bodies. `poses` has a row for every body."""
        by_shape = defaultdict(list)
        for index in chosen:
            by_shape[self._shapes[index]].append(index)
        copies = [
            (self._meshes[shape], range(3 * len(shape.water_mask)), poses.take(indices, axis=0))
            for shape, indices in by_shape.items()
            if shape in self._meshes
        ]
        if self._meshes:
            self._device.draw_meshes(target, _SHADERS, _DEPTH_ONLY, copies, camera)
