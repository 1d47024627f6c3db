"""Draws the wires that are too thin for the G-buffer, all in one call."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.bodies.state import BodyStates, BodyTable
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
    owners, on_body, looks = _chosen_wires(library, bodies.table, tuple(thinnest.items()))
    ends = poses[owners, None, :3] + on_body @ bodies.axes[owners]
    return np.concatenate([ends.reshape(-1, 6), looks], axis=1)


@functools.lru_cache(maxsize=1)
def _chosen_wires(
    library: ModelLibrary, table: BodyTable, thinnest: tuple[tuple[int, float], ...]
) -> tuple[Integers, Floats, Floats]:
    """Return each one's body, its ends on that, and its look. These seldom change."""
    by_mesh: dict[int, dict[int, float]] = defaultdict(dict)
    for index, limit in thinnest:
        by_mesh[library.mesh_indices[index]][index] = limit
    parts: list[tuple[Any, ...]] = [(np.zeros(0, int), np.zeros((0, 2, 3)), np.zeros((0, 4)))]
    for mesh_index, members in by_mesh.items():
        wires, limits = library.meshes[mesh_index].wires, np.array([*members.values()])[:, None]
        copies, chosen = np.nonzero(
            (wires.diameters < limits) & (wires.diameters > _FAINTEST * limits)
        )
        owners = np.take([*members], copies)
        fits, colours = library.fits[owners], wires.colours[chosen]
        on_body = wires.ends[chosen] * fits[:, None, 3:]
        on_body[..., 0] *= library.widenings[owners, None]
        albedos = colours[:, :3] * (1 + colours[:, 3:] * (table.paints[owners] - 1))
        looks = np.column_stack([albedos, wires.diameters[chosen] * fits[:, 3]])
        parts.append((owners, on_body + fits[:, None, :3], looks))
    owners, on_body, looks = map(np.concatenate, zip(*parts, strict=True))
    return owners, on_body, looks


def draw_wires(
    buffers: ViewBuffers, radiance: moderngl.Framebuffer, rows: Floats, lit: Bound
) -> None:
    """Lay them over the radiance."""
    strips = moderngl.TRIANGLE_STRIP
    mesh = buffers.get("wires", Mesh, "objects/wire.vert", instance_layout=_LAYOUT, mode=strips)
    mesh.set_instances(rows)
    mesh.draw(radiance, "objects/wire.frag", TRANSLUCENT, range(4), lit)
