"""A model's materials on the GPU."""

import enum
import functools
from typing import Any

import moderngl

from ocean.formats.meshes.model import Material, Model, Picture, TextureMap, Wrap
from ocean.formats.pictures import decode_texture
from ocean.gpu import Bindings, Device, ResourceOwner

_MAPS = ("colour", "normal", "roughness", "emission")
_SRGB_MAPS = ("colour", "emission")
_LONGEST_SIDE = 4096
_MOST_TEXELS = 16 * _LONGEST_SIDE**2  # For one model: 1.4 GB with their mipmaps.
_SRGB8_ALPHA8 = 0x8C43


class MaterialBindings(Bindings, glsl="objects/material_maps.glsl"):
    """What a `Material` has besides the factors that `finish_of` gives."""

    HAS_MAPS: bool = False
    HAS_CUT_OUTS: bool = False
    HAS_WEAR: bool
    colour_map: moderngl.Texture | None = None
    normal_map: moderngl.Texture | None = None
    roughness_map: moderngl.Texture | None = None
    emission_map: moderngl.Texture | None = None
    colour_layout: tuple[float, ...] | None = None
    normal_layout: tuple[float, ...] | None = None
    roughness_layout: tuple[float, ...] | None = None
    emission_layout: tuple[float, ...] | None = None
    bumpiness: float | None = None
    alpha_cutoff: float = 0.0


class Lighting(enum.IntEnum):
    """How a material takes light."""

    SOLID = 0
    CLOTH = 1
    UNLIT = 2
    CORRUGATED = 3


def finish_of(material: Material) -> tuple[float, ...]:
    """Return the attributes `vertex_finish` and `vertex_glow`."""
    are_so = material.is_cloth, material.is_unlit, material.is_corrugated
    lighting = Lighting(are_so.index(True) + 1) if any(are_so) else Lighting.SOLID
    factors = material.roughness, material.metallic, material.weathering, material.takes_paint
    return (*factors, *material.emission, lighting)


# Materials that differ only in their factors get the very same bindings, and so share draws.
_plain_bindings = functools.lru_cache(maxsize=16)(MaterialBindings)


class ModelTextures(ResourceOwner):
    """One model's pictures. If there are too many, all are scaled down to fit."""

    def __init__(self, device: Device, model: Model) -> None:
        super().__init__(device)
        self._white = self._resources.constant_texture(1.0)
        self._has_wear = any(part.material.weathering for part in model.parts)
        self._mapped_bindings = functools.cache(MaterialBindings)
        self._textures: dict[object, moderngl.Texture] = {}
        maps = (each for part in model.parts for each in part.material.maps.items())
        pictures = {_key(*each): each[1].picture for each in maps}.values()
        self._side = _LONGEST_SIDE
        while sum(_texels(each, self._side) for each in pictures) > _MOST_TEXELS:
            self._side //= 2

    def bindings_of(self, material: Material) -> MaterialBindings:
        """The bindings for one of the model's materials."""
        values: dict[str, Any] = {"HAS_WEAR": self._has_wear, "alpha_cutoff": material.alpha_cutoff}
        values["HAS_CUT_OUTS"] = bool(material.alpha_cutoff)
        if not material.maps:
            return _plain_bindings(**values)
        for name in _MAPS:
            found = material.maps.get(name)
            values[f"{name}_map"] = self._texture(name, found) if found else self._white
            values[f"{name}_layout"] = _layout(found) if found else (0.0, 0.0, 0.0)
        bumpiness = material.normal_scale * ("normal" in material.maps)
        return self._mapped_bindings(HAS_MAPS=True, bumpiness=bumpiness, **values)

    def _texture(self, name: str, found: TextureMap) -> moderngl.Texture:
        if (key := _key(name, found)) not in self._textures:
            image = decode_texture(found.picture.data, self._side)
            encoding = _SRGB8_ALPHA8 if name in _SRGB_MAPS else None
            texture = self._device.ctx.texture(
                image.size, 4, image.tobytes(), internal_format=encoding
            )
            self._resources.own(texture).build_mipmaps()
            # The shader mirrors, since moderngl can only repeat or clamp.
            texture.repeat_x, texture.repeat_y = (each == Wrap.REPEAT for each in found.wraps)
            if found.is_pixelated:
                texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.NEAREST
            self._textures[key] = texture
        return self._textures[key]


def _key(name: str, found: TextureMap) -> object:
    """Maps with the same key share a texture."""
    return found.picture, found.wraps, found.is_pixelated, name in _SRGB_MAPS


def _texels(picture: Picture, longest_side: int) -> float:
    return picture.pixels * min(longest_side / max(picture.size), 1) ** 2


def _layout(found: TextureMap) -> tuple[float, ...]:
    return (*(float(each == Wrap.MIRROR) for each in found.wraps), float(found.uv_set))
