"""Draws the wires that are too thin for the G-buffer, all in one call."""

from collections import defaultdict
from collections.abc import Mapping

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.bodies.state import BodyStates
from ocean.gpu import Bound, Mesh
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.view_buffers import ViewBuffers
from ocean.render.objects.model_mesh import ModelLibrary

_LAYOUT = {"first_end": 3, "second_end": 3, "albedo_and_diameter": 4}
_FAINTEST = 0.04  # Of the thinnest wire that the G-buffer holds.


def wire_rows(
    library: ModelLibrary, bodies: BodyStates, poses: Floats, thinnest: Mapping[int, float]
) -> Floats:
    """Return a row for each wire of the bodies in `thinnest` that is thinner than it says."""
    by_mesh: dict[int, list[int]] = defaultdict(list)
    for index in thinnest:
        by_mesh[library.mesh_indices[index]].append(index)
    rows: list[Floats] = [np.zeros((0, sum(_LAYOUT.values())))]
    for mesh_index, members in by_mesh.items():
        wires, limits = library.meshes[mesh_index].wires, np.array([[thinnest[i]] for i in members])
        copies, chosen = np.nonzero(
            (wires.diameters < limits) & (wires.diameters > _FAINTEST * limits)
        )
        owners = np.take(members, copies)
        fits, colours = library.fits[owners], wires.colours[chosen]
        on_body = wires.ends[chosen] * fits[:, None, 3:]
        on_body[..., 0] *= library.widenings[owners, None]
        on_body += fits[:, None, :3]
        ends = poses[owners, None, :3] + on_body @ bodies.axes[owners]
        albedos = colours[:, :3] * (1 + colours[:, 3:] * (bodies.table.paints[owners] - 1))
        diameters = wires.diameters[chosen] * fits[:, 3]
        rows.append(np.column_stack([ends.reshape(-1, 6), albedos, diameters]))
    return np.concatenate(rows)


def draw_wires(
    buffers: ViewBuffers, radiance: moderngl.Framebuffer, rows: Floats, lit: Bound
) -> None:
    """Lay them over the radiance."""
    strips = moderngl.TRIANGLE_STRIP
    mesh = buffers.get("wires", Mesh, "objects/wire.vert", instance_layout=_LAYOUT, mode=strips)
    mesh.set_instances(rows)
    mesh.draw(radiance, "objects/wire.frag", TRANSLUCENT, range(4), lit)
