"""A model's buffers and pictures on the GPU, which all its copies share."""

import io
import itertools
import math

import moderngl
import numpy as np
from PIL import Image

from ocean.arrays import Floats
from ocean.bodies.shape import Shape
from ocean.gpu import Bindings, Device, Mesh, ResourceOwner
from ocean.gpu.bindings import Bound
from ocean.gpu.state import OPAQUE, DrawState
from ocean.render.objects.pose_rows import POSE_LAYOUT
from ocean.render.objects.simplify import simplified
from ocean.scene.meshes.model import Finish, Model

FULL_DETAIL = 9  # From this level up, a model is drawn as it is.
INSTANCE_LAYOUT = POSE_LAYOUT | {"paint": 3, "wet_heights": 4, "instance": 1, "shadow_tile": 1}

_VERTEX_LAYOUT = {"vertex_position": 3, "vertex_normal": 3, "vertex_uv": 2, "vertex_colour": 4}
_MAPS = ("colour", "normal", "roughness", "emission")
_FEW_TRIANGLES = 64  # Simplifying such a model would save nothing, and flatten a thin wall.
_LARGEST_MAP = 4096
_SRGB8_ALPHA8 = 0x8C43


class Coating(Bindings, glsl="objects/coating.glsl"):
    """One `Finish`."""

    HAS_MAPS: bool
    HAS_CUT_OUTS: bool
    HAS_GLOW: bool
    HAS_WEAR: bool
    colour_map: moderngl.Texture
    normal_map: moderngl.Texture
    roughness_map: moderngl.Texture
    emission_map: moderngl.Texture
    base_colour: tuple[float, ...]
    emission: tuple[float, ...]
    roughness: float
    metallic: float
    bumpiness: float
    alpha_cutoff: float
    paint_share: float
    translucency: float
    weathering: float


class Placing(Bindings, glsl="objects/placing.glsl"):
    """One `Shape`."""

    model_axes: Floats
    model_origin: Floats
    model_bounds: tuple[float, ...]
    hull_length: float

    @staticmethod
    def of(shape: Shape) -> "Placing":
        """GLSL reads a matrix by its columns."""
        return Placing(
            model_axes=shape.matrix[:3, :3].T.copy(),
            model_origin=shape.matrix[:3, 3].copy(),
            model_bounds=(*shape.centre.tolist(), shape.radius),
            hull_length=shape.hull.length,
        )


class ModelMesh(ResourceOwner):
    """Each of its parts is one draw, for any number of copies."""

    def __init__(self, device: Device, model: Model) -> None:
        super().__init__(device)
        self._model, self._is_simple = model, model.triangle_count <= _FEW_TRIANGLES
        self._white = self._resources.constant_texture(1.0)
        self._textures: dict[tuple[bytes, bool], moderngl.Texture] = {}
        self._coatings = [self._coating(part.finish) for part in model.parts]
        self._levels: dict[int, tuple[Mesh, list[range]]] = {}

    def draw(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        level: int,
        rows: Floats,
        *bindings: Bound,
        state: DrawState = OPAQUE,
        is_coated: bool = True,
        **values: object,
    ) -> None:
        """One copy for each row of `INSTANCE_LAYOUT`, true to its radius over 2 to the `level`.

        Unless it `is_coated`, parts with no pictures and no cut-outs are drawn together.
        """
        level = FULL_DETAIL if self._is_simple else level
        if level not in self._levels:
            self._levels[level] = self._level(level)
        mesh, ranges = self._levels[level]
        mesh.set_instances(rows)
        values["cluster_radii"] = 2.0**-level
        draws = list(zip(ranges, self._coatings, strict=True))
        for indices, coating in draws if is_coated else _merged(draws):
            if indices:
                mesh.draw(target, fragment, state, indices, coating, *bindings, **values)

    def _level(self, level: int) -> tuple[Mesh, list[range]]:
        cell = math.hypot(*self._model.extents) / 2 / 2**level
        parts = self._model.parts if level >= FULL_DETAIL else simplified(self._model, cell)
        rows = [np.hstack([p.positions, p.normals, p.uvs, p.colours]) for p in parts]
        firsts = np.cumsum([0, *map(len, rows)])
        faces = [part.faces + first for part, first in zip(parts, firsts, strict=False)]
        ends = np.cumsum([0, *(each.size for each in faces)]).tolist()
        # A flattened triangle at the end keeps the buffers from being empty.
        used, indices = np.unique(np.vstack([*faces, [0, 0, 0]]), return_inverse=True)
        mesh = Mesh(
            self._device,
            "objects/model.vert",
            vertices=(np.concatenate(rows)[used], _VERTEX_LAYOUT),
            indices=indices,
            instance_layout=INSTANCE_LAYOUT,
        )
        return self._resources.own(mesh), [range(*each) for each in itertools.pairwise(ends)]

    def _coating(self, finish: Finish) -> Coating:
        colour, normal, roughness, emission = (self._map(finish, name) for name in _MAPS)
        return Coating(
            HAS_MAPS=bool(finish.maps),
            HAS_CUT_OUTS=bool(finish.alpha_cutoff),
            HAS_GLOW="emission" in finish.maps,
            HAS_WEAR=bool(finish.weathering),
            colour_map=colour,
            normal_map=normal,
            roughness_map=roughness,
            emission_map=emission,
            base_colour=finish.colour,
            emission=finish.emission,
            roughness=finish.roughness,
            metallic=finish.metallic,
            bumpiness=finish.normal_scale * ("normal" in finish.maps),
            alpha_cutoff=finish.alpha_cutoff,
            paint_share=float(finish.takes_paint),
            translucency=float(finish.is_cloth),
            weathering=finish.weathering,
        )

    def _map(self, finish: Finish, name: str) -> moderngl.Texture:
        if name not in finish.maps:
            return self._white
        key = finish.maps[name], name in ("colour", "emission")
        if key not in self._textures:
            self._textures[key] = self._upload(*key)
        return self._textures[key]

    def _upload(self, file: bytes, is_srgb: bool) -> moderngl.Texture:
        picture = Image.open(io.BytesIO(file)).convert("RGBA")
        picture.thumbnail((_LARGEST_MAP, _LARGEST_MAP))
        texture = self._device.ctx.texture(
            picture.size, 4, picture.tobytes(), internal_format=_SRGB8_ALPHA8 if is_srgb else None
        )
        self._resources.own(texture).build_mipmaps()
        return texture


def _merged(draws: list[tuple[range, Coating]]) -> list[tuple[range, Coating]]:
    merged = []
    for is_plain, group in itertools.groupby(draws, lambda draw: _is_plain(draw[1])):
        run = list(group)
        merged += [(range(run[0][0].start, run[-1][0].stop), run[0][1])] if is_plain else run
    return merged


def _is_plain(coating: Coating) -> bool:
    return not (coating.HAS_MAPS or coating.HAS_CUT_OUTS)
