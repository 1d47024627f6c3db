"""The tags by which viewers and players know an equirectangular picture or clip."""

import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
_SPHERICAL_UUID = bytes.fromhex("ffcc8263f8554a938814587a02521fdd")
_VIDEO_TAGS = {
    "Spherical": "true",
    "Stitched": "true",
    "StitchingSoftware": "Ocean",
    "ProjectionType": "equirectangular",
}
_BOX_HEADER = struct.Struct(">I4s")

RESERVED_TITLE = "Ocean's spherical tags go here".ljust(800, ".")
"""A track's title, whose box `tag_video` replaces. No offset in the file then has to change."""


def is_sphere(provenance: Mapping[str, Any]) -> bool:
    """Return whether a record is of an equirectangular picture."""
    return bool(provenance.get("camera", {}).get("projection") == "equirectangular")


def photo_sphere_xmp(provenance: Mapping[str, Any]) -> str:
    """Return Google's Photo Sphere tags. With the camera's angles, a viewer levels the horizon."""
    camera, (width, height) = provenance["camera"], provenance["size"]
    tags = {
        "ProjectionType": "equirectangular",
        "UsePanoramaViewer": True,
        "FullPanoWidthPixels": width,
        "FullPanoHeightPixels": height,
        "CroppedAreaImageWidthPixels": width,
        "CroppedAreaImageHeightPixels": height,
        "CroppedAreaLeftPixels": 0,
        "CroppedAreaTopPixels": 0,
        "PoseHeadingDegrees": f"{round(camera['heading'], 3) % 360:.3f}",
        "PosePitchDegrees": f"{camera['pitch']:.3f}",
        "PoseRollDegrees": f"{180 - (180 - camera['roll']) % 360:.3f}",
    }
    return (
        f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF {_RDF}>'
        '<rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/">'
        f"{_elements('GPano', tags)}</rdf:Description></rdf:RDF></x:xmpmeta>"
    )


def tag_video(path: Path) -> None:
    """Turn an MP4's `RESERVED_TITLE` into the box of Google's Spherical Video tags."""
    text = (
        f'<?xml version="1.0"?><rdf:SphericalVideo {_RDF} '
        'xmlns:GSpherical="http://ns.google.com/videos/1.0/spherical/">'
        f"{_elements('GSpherical', _VIDEO_TAGS)}</rdf:SphericalVideo>"
    )
    with path.open("r+b") as file:
        for wanted in (b"moov", b"trak", b"udta"):
            size, kind = _BOX_HEADER.unpack(file.read(_BOX_HEADER.size))
            while kind != wanted:
                file.seek(size - _BOX_HEADER.size, 1)
                size, kind = _BOX_HEADER.unpack(file.read(_BOX_HEADER.size))
        file.seek(-_BOX_HEADER.size, 1)
        file.write((_BOX_HEADER.pack(size, b"uuid") + _SPHERICAL_UUID + text.encode()).ljust(size))


def _elements(prefix: str, tags: Mapping[str, object]) -> str:
    return "".join(f"<{prefix}:{name}>{value}</{prefix}:{name}>" for name, value in tags.items())
