"""Which objects of a picture get a label, and what COCO and YOLO say of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocean.errors import SceneError, suggest
from ocean.formats.files import folded
from ocean.scene import Scene
from ocean.scene.camera import mount_index
from ocean.scene.schema import body_names

FORMATS = ("coco", "yolo", "yolo-seg", "mot")

_KEPT_KEYS = ("name", "instance", "distance", "visible_share", "transmittance")
_POSE_KEYS = ("position", "heading", "pitch", "roll")

Record = dict[str, Any]
"""The JSON inside a picture. An object that gets a label has a `segmentation` there."""

_FIRST_CHARACTER = 48
_GROUP, _SIGN, _MORE = 0x1F, 0x10, 0x20


@dataclass(frozen=True)
class Labelling:
    """The formats that are wanted, and how plain an object must be to get a label."""

    formats: tuple[str, ...]
    min_transmittance: float
    min_pixels: int

    @staticmethod
    def checked(names: Iterable[str], min_transmittance: float, min_pixels: int) -> "Labelling":
        """Formats may be named in any letter case."""
        formats = tuple(name.lower() for name in names)
        for name in formats:
            if name not in FORMATS:
                raise SceneError(f"--labels: unknown format '{name}'; {suggest(name, FORMATS)}")
        if {"yolo", "yolo-seg"} <= {*formats}:
            raise SceneError("--labels: yolo and yolo-seg write the same files, so choose one")
        return Labelling(formats, min_transmittance, min_pixels)

    def with_masks(self, record: Record, instance: NDArray[np.uint16], carrier: int) -> Record:
        """The record, with a mask for each object that gets a label. The `carrier` gets none."""
        objects = []
        for each in record["objects"]:
            is_class = each["label"] and each["instance"] != carrier
            is_plain = each["transmittance"] >= self.min_transmittance
            for part, mask in _parts(each, instance == each["instance"]):
                if is_class and is_plain and (area := int(mask.sum())) >= self.min_pixels:
                    part = part | {"area": area, "segmentation": encode_mask(mask)}
                objects.append(part)
        return record | {"objects": objects, "has_masks": True}


def _parts(seen: Record, mask: NDArray[np.bool_]) -> list[tuple[Record, NDArray[np.bool_]]]:
    """What a sphere's edge cuts in two is labelled at each side, as a detector would find it."""
    if not (other := seen.get("wrapped_box")):
        return [(seen, mask)]
    left, right = sorted((seen["box"], other))
    is_left = np.arange(mask.shape[1]) < (left[2] + right[0]) / 2
    parts = [
        (seen | {"box": box, "wrapped_box": rest}, mask & side)
        for box, rest, side in ((left, right, is_left), (right, left, ~is_left))
    ]
    return [(part, own) for part, own in parts if own.any()]


def carrier_of(scene: Scene) -> int:
    """The instance of the object that the scene's camera is mounted on, or 0."""
    return mount_index(scene.camera.mount, body_names(scene)) + 1 if scene.camera.mount else 0


def labelled(record: Record) -> list[Record]:
    """The objects that get a label."""
    return [each for each in record["objects"] if "segmentation" in each]


def class_index(label: str, classes: Sequence[str]) -> int | None:
    """A label's place among the classes, in any letter case unless it is there exactly."""
    if label in classes:
        return classes.index(label)
    return next((i for i, each in enumerate(classes) if folded(each) == folded(label)), None)


def coco_annotation(seen: Record) -> Record:
    """Without the numbers that tie it to a file's images and categories."""
    return {
        "bbox": _corner_and_size(seen["box"]),
        "area": seen["area"],
        "segmentation": seen["segmentation"],
        "iscrowd": 0,
        "full_bbox": _corner_and_size(seen["full_box"]),
    } | {key: seen[key] for key in _KEPT_KEYS + _POSE_KEYS}


def yolo_lines(record: Record, classes: Sequence[str]) -> bytes:
    """The text of a picture's file of boxes."""
    (across, down), lines = record["size"], []
    for each in labelled(record):
        left, top, width, height = _corner_and_size(each["box"])
        centre = f"{(left + width / 2) / across:.6f} {(top + height / 2) / down:.6f}"
        size = f"{width / across:.6f} {height / down:.6f}"
        lines.append(f"{class_index(each['label'], classes)} {centre} {size}\n")
    return "".join(lines).encode()


def yolo_polygon_lines(record: Record, classes: Sequence[str]) -> bytes:
    """The text of a picture's file of outlines."""
    from ocean.labels.polygons import polygon_of

    lines = []
    for each in labelled(record):
        shares = polygon_of(decode_mask(each["segmentation"])) / record["size"]
        numbers = " ".join(f"{share:.6f}" for share in shares.ravel().tolist())
        lines.append(f"{class_index(each['label'], classes)} {numbers}\n")
    return "".join(lines).encode()


def _corner_and_size(box: Sequence[float]) -> list[float]:
    """COCO and YOLO measure from the picture's corner, and not from its first pixel's centre."""
    left, top, right, bottom = box
    return [left + 0.5, top + 0.5, right - left, bottom - top]


def encode_mask(mask: NDArray[np.bool_]) -> dict[str, Any]:
    """Runs go down the columns, and the first is of pixels that are outside the mask."""
    changes = np.flatnonzero(np.diff(mask.ravel("F"), prepend=False))
    runs = np.diff([0, *changes, mask.size])
    # From the fourth on, each is stored as its difference from the last of its kind.
    stored = np.concatenate([runs[:3], runs[3:] - runs[1:-2]])
    return {"size": list(mask.shape), "counts": "".join(map(_characters, stored.tolist()))}


def decode_mask(encoded: dict[str, Any]) -> NDArray[np.bool_]:
    """Undo `encode_mask`."""
    runs, number, shift = list[int](), 0, 0
    for group in (ord(character) - _FIRST_CHARACTER for character in encoded["counts"]):
        number, shift = number | (group & _GROUP) << shift, shift + 5
        if not group & _MORE:
            number -= bool(group & _SIGN) << shift
            runs.append(number + (runs[-2] if len(runs) > 2 else 0))
            number = shift = 0
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(encoded["size"], order="F")


def _characters(number: int) -> str:
    """Five bits to a character, the lowest first, in two's complement."""
    group, rest = number & _GROUP, number >> 5
    if rest == (-1 if group & _SIGN else 0):
        return chr(_FIRST_CHARACTER + group)
    return chr(_FIRST_CHARACTER + (group | _MORE)) + _characters(rest)
