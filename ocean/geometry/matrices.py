"""A view's matrices as OpenGL programs take them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocean.errors import SceneError
from ocean.geometry.view import View
from ocean.scene.fields import checked_number

_FARTHEST_PLANE_M = 1e12
_OPENCV_TO_OPENGL = np.diag([1.0, -1.0, -1.0, 1.0])


class Matrices(NamedTuple):
    """float32 4 × 4 arrays for row vectors, as pyrr has them: `world @ view @ projection`."""

    view: NDArray[np.float32]
    projection: NDArray[np.float32]


def checked_planes(near: float, far: float) -> tuple[float, float]:
    """Return the near and far planes in metres, if a depth buffer can lie between them."""
    near, far = (
        checked_number(*each, _FARTHEST_PLANE_M, "m") for each in (("near", near), ("far", far))
    )
    if not 0 < near < far:
        raise SceneError(f"near must be above 0 and below far, not {near:g} with a far of {far:g}")
    return near, far


def matrices_of(view: View, near: float, far: float) -> Matrices:
    """Raises `SceneError` for a view that no matrix describes."""
    from pyrr import matrix44

    if view.is_distorted:
        raise SceneError(
            "draw needs a plain pinhole camera, since no matrix can bend your geometry as this "
            "lens does; leave out camera.distortion and camera.projection, or use render"
        )
    (left, top), (right, bottom) = (near * view.edges).tolist()
    projection = matrix44.create_perspective_projection_from_bounds(
        left, right, -bottom, -top, near, far, dtype=np.float32
    )
    turned = (_OPENCV_TO_OPENGL @ view.world_to_camera).T
    return Matrices(np.ascontiguousarray(turned, np.float32), projection)
