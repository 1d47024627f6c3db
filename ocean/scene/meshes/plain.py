"""OBJ, STL and PLY, whose materials are a colour and at most one picture."""

import io
import logging
import re
from typing import Any

import numpy as np

from ocean.scene.files import decode_text
from ocean.scene.meshes.model import Finish, Part, from_srgb
from ocean.scene.meshes.placing import placed_parts
from ocean.scene.meshes.references import References

_LIBRARY = re.compile(r"^\s*mtllib\s+(.+?)\s*$", re.MULTILINE)
# Options such as `-s 1 1 1` come before the name.
_OBJ_PICTURE = re.compile(
    r"^\s*map_Kd\s+(?:-\w+(?:\s+(?:[-\d.]+|on|off))+\s+)*(.+?)\s*$", re.M | re.I
)
_PLY_PICTURE = re.compile(rb"^comment\s+TextureFile\s+(.+?)\s*$", re.MULTILINE | re.IGNORECASE)
_HEADER_BYTES = 4096
_UNPAINTED, _COLOURED = Finish(takes_paint=True), Finish()

_log = logging.getLogger("ocean")


def read_plain(data: bytes, references: References) -> list[Part]:
    """trimesh can open only what has been found for it here."""
    import trimesh

    kind, beside = references.model.suffix.lower()[1:], {}
    if kind == "obj":
        text = decode_text(data, references.model)
        data, beside = _LIBRARY.sub("mtllib library", text).encode(), _library(text, references)
    elif kind == "ply" and (named := _PLY_PICTURE.search(data[:_HEADER_BYTES])):
        beside = {named[1].decode(): _picture(named[1].decode(), references)}
    resolver = trimesh.resolvers.ZipResolver(beside)
    scene = trimesh.load_scene(io.BytesIO(data), kind, resolver, process=False)
    return placed_parts(scene, _part)


def _library(text: str, references: References) -> dict[str, bytes]:
    """All of an OBJ's material files as one, with their pictures under plain names."""
    files: dict[str, bytes] = {}

    def rename(match: re.Match[str]) -> str:
        files[name := f"picture{len(files)}"] = _picture(match[1], references)
        return f"map_Kd {name}"

    libraries = []
    for name in _LIBRARY.findall(text):
        if path := references.find(name):
            libraries.append(_OBJ_PICTURE.sub(rename, decode_text(references.read(path), path)))
        else:
            _log.warning(f"{references.model}: {name} is missing, so it is drawn in one colour")
    return files | {"library": "\n".join(libraries).encode()}


def _picture(name: str, references: References) -> bytes:
    return references.checked_picture(references.fetch(name, "texture"), name)


def _part(mesh: Any) -> Part:
    if mesh.visual.kind == "face":
        mesh.unmerge_vertices()
    count, visual = len(mesh.vertices), mesh.visual
    colours, uvs, finish = np.ones((count, 4)), np.zeros((count, 2)), _UNPAINTED
    if visual.kind in ("vertex", "face"):
        colours[:, :3], finish = from_srgb(visual.vertex_colors[:, :3] / 255), _COLOURED
    elif visual.kind == "texture":
        finish = _finish(visual.material)
        uvs = uvs if visual.uv is None else visual.uv * (1, -1) + (0, 1)
    # Where a file has no normals, zeros leave each triangle flat.
    normals = mesh._cache.cache.get("vertex_normals", np.zeros((count, 3)))
    return Part(np.asarray(mesh.vertices), normals, uvs, colours, np.asarray(mesh.faces), finish)


def _finish(material: Any) -> Finish:
    roughness = (2 / (material.glossiness + 2)) ** 0.25  # Phong's exponent, as GGX has it.
    if material.image is not None and material.image.format:  # trimesh's stand-in has no format.
        material.image.convert("RGBA").save(encoded := io.BytesIO(), "PNG", compress_level=1)
        return Finish(roughness=roughness, maps={"colour": encoded.getvalue()}, alpha_cutoff=0.5)
    if "kd" not in {key.lower() for key in material.kwargs}:
        return _UNPAINTED
    return Finish((*(material.diffuse[:3] / 255).tolist(), 1.0), roughness)
