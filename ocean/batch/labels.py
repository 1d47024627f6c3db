"""A batch's COCO and YOLO files.

They are made from the record in each picture, so they resume with it and cannot disagree with it.
"""

import contextlib
import json
import logging
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from ocean.errors import SceneError, suggest
from ocean.export.atomic import write_whole
from ocean.export.images import read_record
from ocean.export.inputs import Inputs
from ocean.scene.files import read_text
from ocean.version import __version__

FORMATS = ("coco", "yolo")
COCO_NAME, CLASSES_NAME = "annotations.json", "classes.txt"

_MADE_BY = "Rendered by Ocean"
_KEPT_KEYS = ("name", "instance", "distance", "visible_share", "transmittance")
_POSE_KEYS = ("position", "heading", "pitch", "roll")
_LARGEST_CLASSES_MB = 10

Record = dict[str, Any]

_log = logging.getLogger("ocean")


def checked_formats(names: Iterable[str]) -> tuple[str, ...]:
    """Each known, in any letter case."""
    formats = tuple(name.lower() for name in names)
    for name in formats:
        if name not in FORMATS:
            raise SceneError(f"--labels: unknown format '{name}'; {suggest(name, FORMATS)}")
    return formats


class LabelFiles:
    """Those in one folder. Any that an earlier batch wrote are kept true, asked for or not."""

    def __init__(self, folder: Path, formats: Collection[str], inputs: Inputs) -> None:
        self._folder, self._formats, self._inputs = folder, formats, inputs
        self._coco, self._classes = folder / COCO_NAME, folder / CLASSES_NAME
        if "coco" in formats and self._coco.exists() and not self._has_our_coco():
            raise SceneError(f"{self._coco}: is not a batch's own; move it, or use another folder")
        if "yolo" in formats:
            inputs.protect(self._classes)
            self._listed_classes()

    def check(self, name: str) -> None:
        """Refuse a row whose labels could not be written."""
        if "yolo" in self._formats:
            if f"{name}.txt".casefold() == CLASSES_NAME:
                raise SceneError(f"the name '{name}' is taken by YOLO's {CLASSES_NAME}")
            self._inputs.protect(self._folder / f"{name}.txt")

    def retire(self, name: str) -> None:
        """Call it before a picture is replaced, since its boxes would not fit the new one."""
        boxes, record = self._folder / f"{name}.txt", self._record(name)
        with contextlib.suppress(OSError, SceneError, ValueError):
            if record and boxes.read_bytes() == _yolo_lines(record, self._listed_classes()):
                boxes.unlink()
                if "yolo" not in self._formats:
                    _log.warning(f"{boxes}: is removed, since its row is drawn with no yolo labels")

    def write(self, names: Iterable[str]) -> None:
        """For those of the named pictures that have labels."""
        has_coco = "coco" in self._formats or self._has_our_coco()
        if not (has_coco or self._formats):
            return
        records = {name: record for name in names if (record := self._record(name))}
        labels = {each["label"] for record in records.values() for each in record["objects"]}
        # A class keeps its number when later rows bring others.
        classes = self._listed_classes()
        classes += [each for each in self._coco_classes() if each not in classes]
        classes += sorted(labels.difference(classes))
        if has_coco:
            write_whole(self._coco, json.dumps(_coco(records, classes)).encode(), False)
        if "yolo" in self._formats:
            write_whole(self._classes, "".join(f"{each}\n" for each in classes).encode(), False)
            for name, record in records.items():
                self._write_boxes(name, _yolo_lines(record, classes))

    def _write_boxes(self, name: str, lines: bytes) -> None:
        path = self._folder / f"{name}.txt"
        with contextlib.suppress(OSError):
            if path.read_bytes() == lines:
                return
        try:
            self.check(name)
            write_whole(path, lines, follow_links=False)
        except SceneError as error:
            _log.warning(str(error))

    def _record(self, name: str) -> Record | None:
        record = read_record(self._folder / f"{name}.png")
        return record if record.get("has_masks") else None

    def _listed_classes(self) -> list[str]:
        if not self._classes.is_file():
            return []
        lines = read_text(self._classes, _LARGEST_CLASSES_MB).rstrip().split("\n")
        return [line.strip() for line in lines] if any(lines) else []

    def _coco_classes(self) -> list[str]:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            if self._has_our_coco():
                return [each["name"] for each in json.loads(self._coco.read_bytes())["categories"]]
        return []

    def _has_our_coco(self) -> bool:
        with contextlib.suppress(OSError), self._coco.open("rb") as file:
            return _MADE_BY.encode() in file.read(200)
        return False


def _coco(records: dict[str, Record], classes: list[str]) -> Record:
    images, annotations = list[Record](), list[Record]()
    for image_id, (name, record) in enumerate(sorted(records.items()), start=1):
        width, height = record["size"]
        images.append(
            {"id": image_id, "file_name": f"{name}.png", "width": width, "height": height}
        )
        for each in record["objects"]:
            annotation = {
                "id": len(annotations) + 1,
                "image_id": image_id,
                "category_id": classes.index(each["label"]) + 1,
                "bbox": _corner_and_size(each["box"]),
                "area": each["area"],
                "segmentation": each["segmentation"],
                "iscrowd": 0,
                "full_bbox": _corner_and_size(each["full_box"]),
            }
            annotations.append(annotation | {key: each[key] for key in _KEPT_KEYS + _POSE_KEYS})
    return {
        "info": {"description": _MADE_BY, "version": __version__},
        "licenses": [],
        "categories": [{"id": number, "name": name} for number, name in enumerate(classes, 1)],
        "images": images,
        "annotations": annotations,
    }


def _corner_and_size(box: list[float]) -> list[float]:
    """COCO and YOLO measure from the picture's corner, and not from its first pixel's centre."""
    left, top, right, bottom = box
    return [left + 0.5, top + 0.5, right - left, bottom - top]


def _yolo_lines(record: Record, classes: list[str]) -> bytes:
    (across, down), lines = record["size"], []
    for each in record["objects"]:
        left, top, width, height = _corner_and_size(each["box"])
        centre = f"{(left + width / 2) / across:.6f} {(top + height / 2) / down:.6f}"
        size = f"{width / across:.6f} {height / down:.6f}"
        lines.append(f"{classes.index(each['label'])} {centre} {size}\n")
    return "".join(lines).encode()
