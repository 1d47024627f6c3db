"""OBJ, STL and PLY, whose materials are a colour and at most one picture."""

import io
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ocean.scene.files import decode_text
from ocean.scene.meshes.model import Finish, Part, from_srgb
from ocean.scene.meshes.placing import placed_parts
from ocean.scene.meshes.references import References

_LIBRARY = re.compile(r"^\s*mtllib\s+(.+?)\s*$", re.MULTILINE)
# Options such as `-s 1 1 1` come before the name.
_OPTION = r"-(?:imfchan|type|colorspace)\s+\w+\s+|-\w+\s+(?:(?:[-\d.]+|on|off)\s+)+"
_OBJ_PICTURE = re.compile(rf"^\s*map_Kd[ \t]+((?:{_OPTION})*)(\S.*?)\s*$", re.M | re.I)
_PLY_FACES = re.compile(rb"^element\s+face\s+(\d+)", re.MULTILINE)
_PLY_PICTURE = re.compile(rb"^comment\s+TextureFile\s+(.+?)\s*$", re.MULTILINE | re.IGNORECASE)
_HEADER_BYTES = 4096
_UNPAINTED, _COLOURED = Finish(takes_paint=True), Finish()

_log = logging.getLogger("ocean")


@dataclass(frozen=True)
class _Picture:
    data: bytes
    options: str = ""

    def pair(self, option: str, otherwise: float) -> list[float]:
        """An option's values for u and v."""
        found = re.search(rf"{option}\s+([-\d.]+)(?:\s+(-?[\d.]+))?", self.options)
        return [float(each or otherwise) for each in (found.groups() if found else ("", ""))]


_Pictures = dict[str, _Picture]
"""By the name that trimesh knows each by, which for a PLY's is empty."""


def read_plain(data: bytes, references: References) -> list[Part]:
    """trimesh can open only what has been found for it here."""
    if (kind := references.model.suffix.lower()[1:]) == "obj":
        return _read_obj(decode_text(data, references.model), references)
    return _read_ply(data, references) if kind == "ply" else _parts(data, kind, {}, {})


def _parts(data: bytes, kind: str, beside: dict[str, bytes], pictures: _Pictures) -> list[Part]:
    import trimesh

    resolver = trimesh.resolvers.ZipResolver(beside)
    scene = trimesh.load_scene(io.BytesIO(data), kind, resolver, process=False)
    return placed_parts(scene, lambda mesh: _part(mesh, pictures))


def _read_ply(data: bytes, references: References) -> list[Part]:
    header, beside, pictures = data[:_HEADER_BYTES], {}, {}
    if named := _PLY_PICTURE.search(header):
        pictures[""] = _Picture(_picture(name := named[1].decode(), references))
        beside[name] = pictures[""].data
    parts = _parts(data, "ply", beside, pictures)
    # trimesh takes as many lines of text as it finds.
    if (faces := _PLY_FACES.search(header)) and sum(len(p.faces) for p in parts) < int(faces[1]):
        raise references.refusal("is cut short: it has fewer faces than its header says")
    return parts


def _read_obj(text: str, references: References) -> list[Part]:
    """trimesh is given all of its material files as one, with their pictures under plain names."""
    pictures: _Pictures = {}
    paths = [path for line in _LIBRARY.findall(text) for path in _libraries(line, references)]
    library = "\n".join(_materials(path, pictures, references) for path in dict.fromkeys(paths))
    beside = {name: each.data for name, each in pictures.items()} | {"library": library.encode()}
    return _parts(_LIBRARY.sub("mtllib library", text).encode(), "obj", beside, pictures)


def _libraries(line: str, references: References) -> list[Path]:
    """A space parts two names only after ".mtl", since many a name has one in it."""
    names = [name.strip('"') for name in re.split(r'(?i)(?<=\.mtl)"?\s+', line)]
    found = {name: references.find(name) for name in names}
    for name in (name for name, path in found.items() if not path):
        _log.warning(f"{references.model}: {name} is missing, so it is drawn in one colour")
    return list(filter(None, found.values()))


def _materials(path: Path, pictures: _Pictures, references: References) -> str:
    """A material file's text. Its pictures are added to `pictures`."""

    def rename(match: re.Match[str]) -> str:
        data = _picture(match[2].strip('"'), references, path.parent)
        pictures[name := f"picture{len(pictures)}"] = _Picture(data, match[1])
        return f"map_Kd {name}"

    return _OBJ_PICTURE.sub(rename, decode_text(references.read(path), path))


def _picture(name: str, references: References, folder: Path | None = None) -> bytes:
    return references.checked_picture(references.fetch(name, "texture", folder), name)


def _part(mesh: Any, pictures: _Pictures) -> Part:
    if mesh.visual.kind == "face":
        mesh.unmerge_vertices()
    count, visual = len(mesh.vertices), mesh.visual
    colours, uvs, finish = np.ones((count, 4)), np.zeros((count, 2)), _UNPAINTED
    if visual.kind in ("vertex", "face"):
        colours[:, :3], finish = from_srgb(visual.vertex_colors[:, :3] / 255), _COLOURED
    elif visual.kind == "texture":
        image = visual.material.image
        picture = pictures.get(image.info.get("file_path", "")) if image else None
        finish = _finish(visual.material, picture)
        if picture and visual.uv is not None:
            uvs = (visual.uv * picture.pair("-s", 1) + picture.pair("-o", 0)) * (1, -1) + (0, 1)
    # Where a file has no normals, zeros leave each triangle flat.
    normals = mesh._cache.cache.get("vertex_normals", np.zeros((count, 3)))
    return Part(np.asarray(mesh.vertices), normals, uvs, colours, np.asarray(mesh.faces), finish)


def _finish(material: Any, picture: _Picture | None) -> Finish:
    roughness = (2 / (material.glossiness + 2)) ** 0.25  # Phong's exponent, as GGX has it.
    if picture:
        return Finish(roughness=roughness, maps={"colour": picture.data}, alpha_cutoff=0.5)
    if "kd" not in {key.lower() for key in material.kwargs}:
        return _UNPAINTED
    return Finish((*(material.diffuse[:3] / 255).tolist(), 1.0), roughness)
