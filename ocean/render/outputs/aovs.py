"""The table of a frame's outputs, which renderers call AOVs and users call passes."""

import functools
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocean.errors import SceneError, suggest
from ocean.render.core.context import Needs
from ocean.render.core.gbuffer import MaterialClass
from ocean.render.outputs import previews
from ocean.render.outputs.readback import Readback

Arrays = dict[str, NDArray[Any]]


class Aov(NamedTuple):
    """One output."""

    needs: Needs
    dtype: type[Any]
    decode: Callable[[Readback], NDArray[Any]]
    preview: Callable[[NDArray[Any]], previews.Preview]
    exr_channels: tuple[str, ...]
    exr_divisor: int = 1


def _depth(read: Readback) -> NDArray[Any]:
    depth, mask, _ = read.geometry
    return np.where(mask == MaterialClass.SKY, np.float32(np.inf), depth)


def _position(read: Readback) -> NDArray[Any]:
    """Built in float64, since float32 cannot hold a position far from the origin."""
    (depth, mask, _), position = read.geometry, read.view.rays()
    position *= np.where(mask == MaterialClass.SKY, np.nan, depth)[..., None]
    position += read.view.camera.position
    return position


def _normal(read: Readback) -> NDArray[Any]:
    (_, mask, is_missed), normal = read.geometry, np.array(read[Needs.NORMALS][..., :3])
    normal[mask == MaterialClass.SKY] = np.nan
    normal[is_missed] = (0, 1, 0)
    return normal


def _foam(read: Readback) -> NDArray[Any]:
    (_, mask, is_missed), foam = read.geometry, read[Needs.NORMALS][..., 3]
    return np.where((mask == MaterialClass.WATER) & ~is_missed, foam, np.float32(0))


def _flow(read: Readback) -> NDArray[Any]:
    """Through a lens, what was read is the change of each pixel's unit ray."""
    view, later, texels = read.view, read.later, read[Needs.FLOW]
    if not view.is_distorted:
        return np.ascontiguousarray(texels[..., :2])
    rays, here = view.directions(), np.indices(view.size, float).T
    units = rays / np.linalg.norm(rays, axis=-1, keepdims=True)
    flow = view.near_side(later.pixels_of(units + texels[..., :3]), here) - here
    return np.where(np.isnan(flow), 0, flow)


def _layer(name: str, channels: str) -> tuple[str, ...]:
    return tuple(f"{name}.{channel}" for channel in channels)


_NORMALS = Needs.GBUFFER | Needs.NORMALS
AOVS = {
    "color": Aov(
        Needs.PICTURE,
        np.uint8,
        lambda r: r[Needs.PICTURE],
        previews.show_colour,
        _layer("color", "RGB"),
        255,
    ),
    "hdr": Aov(
        Needs.RADIANCE,
        np.float32,
        lambda r: r[Needs.RADIANCE],
        previews.show_radiance,
        ("R", "G", "B"),
    ),
    "depth": Aov(Needs.GBUFFER, np.float32, _depth, previews.show_depth, ("Z",)),
    "position": Aov(
        Needs.GBUFFER, np.float64, _position, previews.show_position, _layer("position", "XYZ")
    ),
    "normal": Aov(_NORMALS, np.float32, _normal, previews.show_normal, _layer("normal", "XYZ")),
    "foam": Aov(_NORMALS | Needs.FOAM, np.float32, _foam, previews.show_share, ("foam", "foam.V")),
    "mask": Aov(
        Needs.GBUFFER,
        np.uint8,
        lambda r: r.geometry.mask,
        previews.show_classes,
        ("mask", "mask.V"),
    ),
    "instance": Aov(
        Needs.INSTANCES,
        np.uint16,
        lambda r: r[Needs.INSTANCES][0],
        previews.show_instances,
        ("instance", "instance.V"),
    ),
    "optical_flow": Aov(
        Needs.FLOW, np.float32, _flow, previews.show_flow, _layer("optical_flow", "XYZ")
    ),
}


def checked_passes(passes: Iterable[str] | str) -> tuple[str, ...]:
    """Return the names of some passes, or of one, each known and given once."""
    if isinstance(passes, str) or not isinstance(passes, Iterable):
        passes = (passes,)
    names = tuple(dict.fromkeys(str(name).lower() for name in passes))
    if not names:
        raise SceneError(f"no passes were asked for; choose from {', '.join(AOVS)}")
    for name in names:
        if name not in AOVS:
            raise SceneError(f"unknown pass '{name}'; {suggest(name, AOVS)}")
    return names


def needs_of(passes: Iterable[str]) -> Needs:
    """Return all that some passes need drawn."""
    return functools.reduce(operator.or_, (AOVS[name].needs for name in passes))


def decode_passes(read: Readback, passes: Iterable[str]) -> Arrays:
    """Wait for the reads, and return each pass as an array."""
    return {name: np.asarray(AOVS[name].decode(read), AOVS[name].dtype) for name in passes}


def exr_channels(arrays: Mapping[str, NDArray[Any]]) -> Arrays:
    """Split passes into the planes of an EXR, by channel name.

    Blender drops a channel with no layer, and garbles a layer of two. So a pass of one plane is
    written under two names, and one of two gets a third of zeros.
    """
    channels: Arrays = {}
    for name, array in arrays.items():
        planes = list(np.moveaxis(np.atleast_3d(array / AOVS[name].exr_divisor), -1, 0))
        planes.append(planes[0] if len(planes) == 1 else np.zeros_like(planes[0]))
        channels |= dict(zip(AOVS[name].exr_channels, planes, strict=False))
    return channels
