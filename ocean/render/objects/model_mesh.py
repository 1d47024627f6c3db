"""A model's buffers and pictures on the GPU, which all its copies share."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.bodies.shape import Shape
from ocean.formats.meshes.model import Model, Primitive
from ocean.gpu import Bindings, Device, Mesh, ResourceOwner
from ocean.render.objects.ambient_occlusion import occlusion_volume
from ocean.render.objects.instancing import POSE_LAYOUT
from ocean.render.objects.materials import MaterialBindings, ModelTextures, finish_of
from ocean.render.objects.simplify import simplified
from ocean.render.objects.wires import Wires, wires_of

FULL_DETAIL = 9  # From this level up, a model is drawn as it is.
MODEL_SHADER = "objects/model.vert"
INSTANCE_LAYOUT = POSE_LAYOUT | {"wet_heights": 4, "paint_and_label": 4, "fit": 4}
INSTANCE_LAYOUT |= {"waterline": 4, "shadow_sphere": 4, "shadow_tile": 4}

_VERTEX_LAYOUT = {"vertex_position": 3, "vertex_normal": 3, "vertex_uv": 4, "vertex_colour": 4}
_VERTEX_LAYOUT |= {"vertex_finish": 4, "vertex_glow": 4}
_ANY_LEVEL = 100
_FEW_TRIANGLES = 64  # Simplifying such a model would save nothing, and flatten a thin wall.


class Run(NamedTuple):
    """Parts of a model that are one draw."""

    material: MaterialBindings
    is_see_through: bool
    mesh: Mesh
    indices: range
    diameters: list[float]
    """Of the wire that each of its last triangles is on, from the very last one backward."""

    def without_wires(self, diameter: float) -> range:
        """Return its indices, less those of the wires that are thinner than that."""
        return range(
            self.indices.start, self.indices.stop - 3 * bisect_left(self.diameters, diameter)
        )


class Occlusion(Bindings, glsl="objects/ambient_occlusion.glsl"):
    """One model's `OcclusionVolume`."""

    occlusion_volume: moderngl.Texture3D
    occlusion_grid: tuple[float, ...]


class ModelMesh(ResourceOwner):
    """Factors are kept in the vertices, so all the parts that have no pictures are one draw."""

    def __init__(self, device: Device, model: Model, axes: Floats) -> None:
        """`axes` turn the file's own into the object's."""
        super().__init__(device)
        self._model, self._axes = model, axes
        textures = self._resources.own(ModelTextures(device, model))
        self._kinds = [(textures.bindings_of(p.material), _is_see_through(p)) for p in model.parts]
        self._levels: dict[int, list[Run]] = {}

    @property
    def kinds(self) -> list[tuple[MaterialBindings, bool]]:
        """The `material` and `is_see_through` of each of its runs."""
        return list(dict.fromkeys(self._kinds))

    @cached_property
    def occlusion(self) -> Occlusion:
        """Only lit passes need it."""
        texels, corner, cell = occlusion_volume(self._model, tuple(map(tuple, self._axes.tolist())))
        texture = self._device.ctx.texture3d(texels.shape[2::-1], 4, texels.tobytes())
        texture.repeat_x = texture.repeat_y = texture.repeat_z = False
        grid = (*corner.tolist(), cell)
        return Occlusion(occlusion_volume=self._resources.own(texture), occlusion_grid=grid)

    @cached_property
    def wires(self) -> Wires:
        """In the object's axes, and the model's units."""
        wires = wires_of(self._model)
        return wires._replace(ends=wires.ends @ self._axes.T)

    def runs(self, level: int) -> list[Run]:
        """Return the model, true to its radius over 2 to the `level`."""
        if level not in self._levels:
            self._levels[level] = self._level(level)
        return self._levels[level]

    def _level(self, level: int) -> list[Run]:
        cell = math.hypot(*self._model.extents) / 2 / 2**level
        parts = self._model.parts if level >= FULL_DETAIL else simplified(self._model, cell)
        rows = [self._vertices(part) for part in parts]
        firsts = np.cumsum([0, *map(len, rows)])
        faces: dict[tuple[MaterialBindings, bool], list[Integers]] = {
            each: [] for each in self.kinds
        }
        for part, first, kind in zip(parts, firsts, self._kinds, strict=False):
            faces[kind].append(part.faces + first)
        by_vertex = np.concatenate(self.wires.by_vertex)
        runs, diameters = zip(
            *(_wires_last(np.vstack(each), by_vertex) for each in faces.values()), strict=True
        )
        ends = np.cumsum([0, *(run.size for run in runs)]).tolist()
        # A flattened triangle at the end keeps the buffers from being empty.
        ordered = np.vstack([*runs, [0, 0, 0]])
        used, indices = np.unique(ordered, return_inverse=True)
        mesh = Mesh(
            self._device,
            MODEL_SHADER,
            vertices=(np.concatenate(rows)[used], _VERTEX_LAYOUT),
            indices=indices,
            instance_layout=INSTANCE_LAYOUT,
        )
        self._resources.own(mesh)
        spans = zip(faces, itertools.pairwise(ends), diameters, strict=True)
        return [Run(*kind, mesh, range(*span), own) for kind, span, own in spans]

    def _vertices(self, part: Primitive) -> Floats:
        turned = part.positions @ self._axes.T, part.normals @ self._axes.T
        colours, finish = part.colours * part.material.colour, finish_of(part.material)
        finishes = np.broadcast_to(finish, (len(colours), len(finish)))
        return np.hstack([*turned, part.uvs[:, [0, 1, -2, -1]], colours, finishes], dtype="f4")


class ModelLibrary(ResourceOwner):
    """The buffers of a scene's models. Those that a change of scene leaves in it are kept."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.meshes: list[ModelMesh] = []
        self.mesh_indices: list[int] = []
        """For each body, which of the `meshes` it is a copy of."""
        self.fits = np.zeros((0, 4))
        """For each body, the attribute `fit`."""
        self.widenings, self.level_offsets = np.zeros(0), np.zeros(0)
        """For each body, what is added to its level. A simple model is always in full detail."""
        self.has_see_through_parts = self.has_wires = False
        self._shapes: Sequence[Shape] = ()
        self._by_design: dict[object, ModelMesh] = {}

    def load(self, shapes: Sequence[Shape], keeps_others: bool = False) -> None:
        """Hold the models of these bodies from now on."""
        if shapes is self._shapes:
            return
        self._shapes = ()
        designs = [(shape.model, shape.design.forward, shape.design.up) for shape in shapes]
        wanted = dict(zip(designs, shapes, strict=True))
        for design in () if keeps_others else self._by_design.keys() - wanted:
            self._by_design.pop(design).release()
        for design, shape in wanted.items():
            if design not in self._by_design:
                axes = np.rint(shape.matrix[:3, :3] / shape.scale)
                self._by_design[design] = ModelMesh(self._device, shape.model, axes)
        self.meshes = [self._by_design[design] for design in wanted]
        places = {design: index for index, design in enumerate(wanted)}
        self.mesh_indices = [places[design] for design in designs]
        self.fits = np.array([_fit(shape) for shape in shapes])
        self.widenings = np.array([shape.widening for shape in shapes])
        are_simple = [shape.model.triangle_count <= _FEW_TRIANGLES for shape in shapes]
        self.level_offsets = np.where(are_simple, _ANY_LEVEL, 0)
        self.has_see_through_parts = any(kind[1] for mesh in self.meshes for kind in mesh.kinds)
        self.has_wires = any(len(mesh.wires.ends) for mesh in self.meshes)
        self._shapes = shapes

    def release(self) -> None:
        self.load([])


def _fit(shape: Shape) -> tuple[float, ...]:
    return (*shape.matrix[:3, 3], shape.scale)


def _wires_last(faces: Integers, by_vertex: Floats) -> tuple[Integers, list[float]]:
    """Return the faces with the thinnest wires last, and a `Run`'s `diameters`."""
    diameters = by_vertex[faces].max(axis=1)
    order = np.argsort(-diameters, kind="stable")
    return faces[order], np.sort(diameters[np.isfinite(diameters)]).tolist()


def _is_see_through(part: Primitive) -> bool:
    """Many a file calls every material blended, though its alpha is 1."""
    material = part.material
    has_holes = "colour" in material.maps and material.maps["colour"].picture.has_alpha
    return material.is_blended and (has_holes or material.colour[3] * part.colours[:, 3].min() < 1)
