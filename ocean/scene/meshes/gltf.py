"""glTF and GLB. trimesh reads the geometry and the nodes.

It ignores texture transforms and normalised integers, cannot unpack meshopt, and passes over a
missing picture in silence. So it is handed a plain document, and the materials are read here.
"""

import io
import json
import logging
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

from ocean.arrays import Floats
from ocean.extras import import_extra
from ocean.scene.files import decode_text
from ocean.scene.meshes.model import Finish, Part
from ocean.scene.meshes.placing import placed_parts
from ocean.scene.meshes.references import References

_MESHOPT, _DRACO = "EXT_meshopt_compression", "KHR_draco_mesh_compression"
_TRANSFORM, _SPECULAR = "KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness"
_STRENGTH = "KHR_materials_emissive_strength"
_UNDERSTOOD = {_MESHOPT, _DRACO, _TRANSFORM, _SPECULAR, "KHR_mesh_quantization", "EXT_texture_webp"}
_UNDERSTOOD |= {"KHR_materials_unlit", "KHR_lights_punctual", _STRENGTH}
_FULL_SCALES = {5120: 127, 5121: 255, 5122: 32767, 5123: 65535}  # By the type of a component.
_INDEX_TYPES = {5121: "<u1", 5123: "<u2", 5125: "<u4"}
_TRIANGLES, _FAN = 4, 6
_BLENDED_CUTOFF = 0.1  # Nothing is drawn half clear, and glass is better kept than lost.

Tree = dict[str, Any]

_log = logging.getLogger("ocean")


@dataclass(frozen=True)
class _Primitive:
    """What trimesh does not hand back of one."""

    finish: Finish
    uv_name: str
    uv_transform: Floats
    full_scales: dict[str, float]


def read_gltf(data: bytes, references: References) -> list[Part]:
    """Each primitive at each node that shows it."""
    import trimesh

    tree, blob = _unpack(data, references)
    _check_extensions(tree, references)
    buffers = [_buffer(each, blob, references) for each in tree.get("buffers", [])]
    _decode_meshopt(tree, buffers)
    materials = _Materials(tree, buffers, references)
    listed = [each for mesh in tree.get("meshes", []) for each in mesh["primitives"]]
    for fan in (each for each in listed if each.get("mode") == _FAN):
        _unfold(fan, tree, buffers)
    primitives = [_set_aside(each, index, tree, materials) for index, each in enumerate(listed)]
    tree["materials"] = [{"name": str(index)} for index in range(len(listed))]
    tree["buffers"] = [{"uri": str(index)} for index in range(len(buffers))]
    tree.pop("images", None)
    resolver = trimesh.resolvers.ZipResolver({str(i): each for i, each in enumerate(buffers)})
    document = io.BytesIO(json.dumps(tree).encode())
    scene = trimesh.load_scene(document, "gltf", resolver, process=False)
    return placed_parts(scene, lambda mesh: _part(mesh, primitives[int(mesh.visual.material.name)]))


def _unpack(data: bytes, references: References) -> tuple[Tree, bytes]:
    if not data.startswith(b"glTF"):
        return json.loads(decode_text(data, references.model)), b""
    _, _, total, length = struct.unpack_from("<4I", data)
    if total > len(data):
        raise references.refusal("is cut short")
    return json.loads(data[20 : 20 + length]), data[28 + length :]


def _check_extensions(tree: Tree, references: References) -> None:
    if unknown := sorted(set(tree.get("extensionsRequired", ())) - _UNDERSTOOD):
        raise references.refusal(f"needs the extension {unknown[0]}; export it without that")
    if any("sparse" in accessor for accessor in _used_accessors(tree)):
        raise references.refusal("has sparse accessors; export it without them")
    if _DRACO in tree.get("extensionsRequired", ()):
        import_extra("DracoPy", "meshes", "a model that Draco has compressed")


def _used_accessors(tree: Tree) -> list[Tree]:
    primitives = (each for mesh in tree.get("meshes", []) for each in mesh["primitives"])
    return [
        tree["accessors"][index] for each in primitives for index in each["attributes"].values()
    ]


def _buffer(buffer: Tree, blob: bytes, references: References) -> bytes:
    if _MESHOPT in buffer.get("extensions", {}):
        return b""  # It only stands for what is decoded.
    return references.fetch(buffer["uri"], "data file") if "uri" in buffer else blob


def _decode_meshopt(tree: Tree, buffers: list[bytes]) -> None:
    """Each compressed view gets a plain buffer of its own."""
    for view in tree.get("bufferViews", []):
        if packed := view.get("extensions", {}).get(_MESHOPT):
            buffers.append(_unpacked_view(packed, _bytes_of(packed, buffers)))
            view.update(buffer=len(buffers) - 1, byteOffset=0)


def _unpacked_view(packed: Tree, data: bytes) -> bytes:
    meshopt = import_extra("meshoptimizer", "meshes", "a model that meshopt has compressed")
    count, stride = packed["count"], packed["byteStride"]
    if packed["mode"] != "ATTRIBUTES":
        is_list = packed["mode"] == "TRIANGLES"
        decode = meshopt.decode_index_buffer if is_list else meshopt.decode_index_sequence
        return bytes(decode(count, 4, data).astype(f"<u{stride}").tobytes())
    values = meshopt.decode_vertex_buffer(count, stride, data)
    filters = {"OCTAHEDRAL": "oct", "QUATERNION": "quat", "EXPONENTIAL": "exp"}
    if name := filters.get(packed.get("filter", "")):
        values = getattr(meshopt, f"decode_filter_{name}")(values, count, stride)
    return bytes(values.tobytes())


def _bytes_of(view: Tree, buffers: list[bytes]) -> bytes:
    start = view.get("byteOffset", 0)
    return buffers[view["buffer"]][start : start + view["byteLength"]]


def _unfold(fan: Tree, tree: Tree, buffers: list[bytes]) -> None:
    """Makes it a list of triangles, since trimesh passes over a fan."""
    accessor = tree["accessors"][fan.get("indices", fan["attributes"]["POSITION"])]
    order = np.arange(accessor["count"])
    if "indices" in fan:
        data = _bytes_of(tree["bufferViews"][accessor["bufferView"]], buffers)
        kind, start = _INDEX_TYPES[accessor["componentType"]], accessor.get("byteOffset", 0)
        order = np.frombuffer(data, kind, len(order), start)
    faces = np.column_stack(np.broadcast_arrays(order[:1], order[1:-1], order[2:])).astype("<u4")
    fan.update(mode=_TRIANGLES, indices=len(tree["accessors"]))
    view = len(tree["bufferViews"])
    tree["accessors"].append(
        {"bufferView": view, "componentType": 5125, "count": faces.size, "type": "SCALAR"}
    )
    tree["bufferViews"].append({"buffer": len(buffers), "byteLength": faces.nbytes})
    buffers.append(faces.tobytes())


class _Materials:
    """Reads each material, and each picture, once."""

    def __init__(self, tree: Tree, buffers: list[bytes], references: References) -> None:
        self._tree, self._buffers, self._references = tree, buffers, references
        self._pictures: dict[int, bytes] = {}
        self._read: dict[int | None, tuple[Finish, Tree]] = {None: (Finish(takes_paint=True), {})}

    def get(self, index: int | None) -> tuple[Finish, Tree]:
        """The finish, and the first of its texture references, whose coordinates all then use."""
        if index is not None and index not in self._read:
            self._read[index] = self._finish(self._tree["materials"][index])
        return self._read[index]

    def _finish(self, material: Tree) -> tuple[Finish, Tree]:
        pbr = material.get("pbrMetallicRoughness", {})
        if older := material.get("extensions", {}).get(_SPECULAR):
            pbr = {"baseColorFactor": older.get("diffuseFactor"), "metallicFactor": 0}
            pbr.update(baseColorTexture=older.get("diffuseTexture"), roughnessFactor=0.6)
        textures = {
            "colour": pbr.get("baseColorTexture"),
            "normal": material.get("normalTexture"),
            "roughness": pbr.get("metallicRoughnessTexture"),
            "emission": material.get("emissiveTexture"),
        }
        textures = self._lying_alike({k: v for k, v in textures.items() if v}, material)
        strength = material.get("extensions", {}).get(_STRENGTH, {}).get("emissiveStrength", 1)
        cutoffs = {"MASK": material.get("alphaCutoff", 0.5), "BLEND": _BLENDED_CUTOFF}
        finish = Finish(
            colour=tuple(pbr.get("baseColorFactor") or (1, 1, 1, 1)),
            roughness=pbr.get("roughnessFactor", 1.0),
            metallic=pbr.get("metallicFactor", 1.0),
            emission=tuple(strength * each for each in material.get("emissiveFactor", (0, 0, 0))),
            maps={name: self._picture(texture) for name, texture in textures.items()},
            normal_scale=textures.get("normal", {}).get("scale", 1.0),
            alpha_cutoff=cutoffs.get(material.get("alphaMode", ""), 0.0),
        )
        return finish, next(iter(textures.values()), {})

    def _lying_alike(self, textures: Tree, material: Tree) -> Tree:
        """A vertex has one pair of coordinates, and a map is better left out than misplaced."""
        layouts = {name: _layout(texture) for name, texture in textures.items()}
        first = next(iter(layouts), "")
        kept = {name: each for name, each in textures.items() if layouts[name] == layouts[first]}
        for name in sorted(textures.keys() - kept.keys()):
            _log.warning(
                f"{self._references.model}: the {name} map of {material.get('name', 'a material')} "
                f"is left out, since its coordinates are not those of the {first} map"
            )
        return kept

    def _picture(self, reference: Tree) -> bytes:
        texture = self._tree["textures"][reference["index"]]
        index = texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
        if index not in self._pictures:
            image = self._tree["images"][index]
            if "uri" in image:
                data = self._references.fetch(image["uri"], "texture")
            else:
                data = _bytes_of(self._tree["bufferViews"][image["bufferView"]], self._buffers)
            name = image.get("name") or image.get("uri", str(index))[:80]
            self._pictures[index] = self._references.checked_picture(data, name)
        return self._pictures[index]


def _set_aside(primitive: Tree, index: int, tree: Tree, materials: _Materials) -> _Primitive:
    """trimesh hands back untouched any attribute whose name starts with an underscore."""
    finish, reference = materials.get(primitive.get("material"))
    attributes, full_scales = primitive["attributes"], {}
    for name, accessor in [(name, tree["accessors"][each]) for name, each in attributes.items()]:
        is_scaled = accessor.get("normalized")
        full_scales[name] = _FULL_SCALES[accessor["componentType"]] if is_scaled else 1.0
        attributes[f"_{name}"] = attributes[name]
    primitive["material"] = index
    uv_name, uv_rows = _layout(reference)
    return _Primitive(finish, uv_name, np.array(uv_rows), full_scales)


def _layout(reference: Tree) -> tuple[str, list[list[float]]]:
    """The attribute that a texture is laid by, and the rows of its transform."""
    transform = reference.get("extensions", {}).get(_TRANSFORM, {})
    name = f"TEXCOORD_{transform.get('texCoord', reference.get('texCoord', 0))}"
    return name, _uv_matrix(transform).tolist()


def _uv_matrix(transform: Tree) -> Floats:
    """(3, 2), for rows of (u, v, 1)."""
    angle, (wide, tall) = transform.get("rotation", 0.0), transform.get("scale", (1, 1))
    cosine, sine = np.cos(angle), np.sin(angle)
    offset = transform.get("offset", (0, 0))
    return np.array([[wide * cosine, -wide * sine], [tall * sine, tall * cosine], offset])


def _part(mesh: Any, primitive: _Primitive) -> Part:
    def attribute(name: str, otherwise: tuple[float, ...]) -> Floats:
        values = np.tile(np.array(otherwise, float), (len(mesh.vertices), 1))
        if (given := mesh.vertex_attributes.get(f"_{name}")) is not None:
            values[:, : given.shape[1]] = given / primitive.full_scales[name]
        return values

    uvs = attribute(primitive.uv_name, (0, 0, 1)) @ primitive.uv_transform
    positions, normals = attribute("POSITION", (0, 0, 0)), attribute("NORMAL", (0, 0, 0))
    colours = attribute("COLOR_0", (1, 1, 1, 1))
    return Part(positions, normals, uvs, colours, np.asarray(mesh.faces), primitive.finish)
