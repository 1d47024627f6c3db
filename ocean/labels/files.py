"""`LabelFiles`: keeps a folder's labels true to its pictures, and leaves users' edits alone."""

import contextlib
import hashlib
import logging
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ocean.errors import SceneError
from ocean.export.atomic import write_whole
from ocean.export.images import read_record
from ocean.export.inputs import Inputs, not_ours
from ocean.formats.files import FileStamp, file_stamp, read_text
from ocean.labels.coco_file import CocoFile
from ocean.labels.records import Record, class_index, labelled, yolo_lines, yolo_polygon_lines
from ocean.labels.ultralytics import DataSet, labels_folder

COCO_NAME, CLASSES_NAME = "annotations.json", "classes.txt"

_LARGEST_CLASSES_MB = 10
_YOLO_STYLES = {"yolo": yolo_lines, "yolo-seg": yolo_polygon_lines}

_log = logging.getLogger("ocean")


class Written(NamedTuple):
    """The digests of the labels that were last written for a picture, or empty for none."""

    txt: str = ""
    coco: str = ""


class LabelFiles:
    """Labels are Ocean's own while they are as `Written` has them, or as the picture's record does.

    Any that an earlier run wrote are kept true, whether or not their format is asked for now.
    """

    def __init__(
        self, folder: Path, formats: Collection[str], inputs: Inputs, overwrites: bool
    ) -> None:
        self._folder, self._formats, self._inputs = folder, formats, inputs
        self._overwrites, self._yolo_folder = overwrites, labels_folder(folder)
        self._yolo = next((_YOLO_STYLES[each] for each in formats if each in _YOLO_STYLES), None)
        self._lists_classes = bool(self._yolo or "mot" in formats)
        self._data_set = DataSet(folder, inputs, overwrites)
        self._coco_path, self._classes_path = folder / COCO_NAME, folder / CLASSES_NAME
        self._last_coco: tuple[FileStamp, CocoFile | None] = None, None
        if not self._coco() and "coco" in formats and self._coco_path.exists() and not overwrites:
            raise not_ours(self._coco_path)
        if self._lists_classes:
            inputs.protect(self._classes_path)
            listed_classes(folder)

    def check(self, name: str) -> None:
        """Refuse a picture whose labels could not be written."""
        if self._yolo:
            if f"{name}.txt".casefold() == CLASSES_NAME:
                raise SceneError(f"the name '{name}' is taken by YOLO's {CLASSES_NAME}")
            self._inputs.protect(self._boxes_path(name))

    def claim(self, name: str, written: Written, coming: Record) -> Written:
        """The labels that a new picture will displace. Raises `SceneError` if they are a user's."""
        self._data_set.make_room_for(name)
        self._move_to_yolo_folder(name)
        records = [each for each in (self._record(name), coming) if each and each.get("has_masks")]
        return Written(
            self._claim_boxes(name, written, records), self._claim_coco(name, written, records)
        )

    def retire(self, name: str, claimed: Written) -> None:
        """Remove the boxes of a picture that is being replaced."""
        if claimed.txt:
            try:
                (path := self._boxes_path(name)).unlink(missing_ok=True)
            except OSError as error:
                raise SceneError(f"{path}: cannot be removed: {error.strerror}") from None
            if not self._yolo:
                _log.warning(f"{path}: is removed, since its picture is drawn with no yolo labels")

    def write(self, known: Mapping[str, Written], intact: Mapping[str, str]) -> dict[str, Written]:
        """Bring the labels of the `known` pictures up to date, and give their new digests.

        Only those that are `intact` are still as Ocean drew them. Each has the split that its row
        asks for, or "".
        """
        coco = self._coco()
        if not (coco or self._formats or any(each.txt for each in known.values())):
            return dict(known)
        if not coco and "coco" in self._formats:
            coco = CocoFile(self._coco_path, is_new=True)
            known = {name: each._replace(coco="") for name, each in known.items()}
        records = {name: record for name in sorted(intact) if (record := self._record(name))}
        classes, labels = self._classes_for(records, coco)
        if coco:
            coco.add_classes(labels, classes)
        updated = {}
        for name, (txt, digest) in sorted(known.items()):
            if record := records.get(name):
                self._move_to_yolo_folder(name)
                txt = self._update_boxes(name, txt, record, classes)
            if coco and (name in intact or not (self._folder / f"{name}.png").exists()):
                digest = _update_coco(coco, f"{name}.png", digest, record)
            updated[name] = Written(txt, digest)
        if coco:
            coco.save()
        if self._yolo or self._data_set.exists:
            splits = {
                name: split
                for name, split in intact.items()
                if updated[name].txt and self._boxes_path(name).exists()
            }
            self._data_set.write(splits, classes)
        return updated

    def _claim_boxes(self, name: str, written: Written, records: list[Record]) -> str:
        path, classes = self._boxes_path(name), listed_classes(self._folder)
        if (
            not os.path.lexists(path)
            or path in self._inputs
            or path.name.casefold() == CLASSES_NAME
        ):
            return ""
        present = _digest_of_file(path)
        texts = (style(each, classes) for style in _YOLO_STYLES.values() for each in records)
        if present == written.txt or present in map(_digest, texts):
            return present
        was_label = written.txt or (classes and self._record(name))
        if was_label or self._yolo:
            if not self._overwrites:
                raise not_ours(path)
            return present
        if (self._folder / f"{name}.png").exists():
            _log.warning(f"{path}: is left as it is, though the picture beside it is new")
        return ""

    def _claim_coco(self, name: str, written: Written, records: list[Record]) -> str:
        present = coco.digest(f"{name}.png") if (coco := self._coco()) else ""
        if (
            present not in ("", written.coco, *map(CocoFile.digest_of, records))
            and not self._overwrites
        ):
            raise not_ours(f"{self._coco_path}, where it labels {name}.png")
        return present if self._overwrites else present or written.coco  # A removal is kept too.

    def _classes_for(
        self, records: Mapping[str, Record], coco: CocoFile | None
    ) -> tuple[list[str], list[str]]:
        """All the classes, and the labels in use. A class keeps its number as others are added."""
        listed = listed_classes(self._folder)
        classes = list(listed)
        labels = sorted({each["label"] for record in records.values() for each in labelled(record)})
        for label in (*(coco.classes if coco else ()), *labels):
            if class_index(label, classes) is None:
                classes.append(label)
        if self._lists_classes and listed and (added := classes[len(listed) :]):
            _log.warning(f"{self._classes_path}: did not list {', '.join(added)}, and now does")
        if self._lists_classes and (classes != listed or not self._classes_path.exists()):
            text = "".join(f"{each}\n" for each in classes)
            write_whole(self._classes_path, text.encode(), follow_links=False)
        return classes, labels

    def _update_boxes(self, name: str, written: str, record: Record, classes: list[str]) -> str:
        path = self._boxes_path(name)
        present = _digest_of_file(path) if os.path.lexists(path) else ""
        lines = (self._yolo or _style_of(path))(record, classes)
        if present == (wanted := _digest(lines)):
            return wanted
        if present and present != written:
            if self._yolo:
                _log.warning(f"{path}: is kept, since it differs from what Ocean wrote")
            return written
        if not (present or self._yolo):
            return ""
        try:
            self.check(name)
            write_whole(path, lines, follow_links=False)
        except SceneError as error:
            _log.warning(str(error))
            return present
        return wanted

    def _boxes_path(self, name: str) -> Path:
        return self._yolo_folder / f"{name}.txt"

    def _move_to_yolo_folder(self, name: str) -> None:
        """Labels that lie beside their picture in an `images` folder move, with any edits."""
        beside, path = self._folder / f"{name}.txt", self._boxes_path(name)
        if os.path.lexists(path) or beside in self._inputs or beside == self._classes_path:
            return
        if beside.is_file() and self._classes_path.is_file() and self._record(name):
            write_whole(path, beside.read_bytes(), follow_links=False)
            beside.unlink()
            _log.warning(f"{self._folder}: its labels are moved to {path.parent}, for Ultralytics")

    def _record(self, name: str) -> Record | None:
        record = read_record(self._folder / f"{name}.png")
        return record if record.get("has_masks") else None

    def _coco(self) -> CocoFile | None:
        """The folder's, if Ocean began it. It is read again whenever it has changed."""
        if (stamp := file_stamp(self._coco_path)) != self._last_coco[0]:
            is_ours = CocoFile.is_ours(self._coco_path)
            self._last_coco = stamp, CocoFile(self._coco_path) if is_ours else None
        return self._last_coco[1]


def listed_classes(folder: Path) -> list[str]:
    """Return those of a folder's `classes.txt`."""
    if not (path := folder / CLASSES_NAME).is_file():
        return []
    lines = read_text(path, _LARGEST_CLASSES_MB).rstrip().split("\n")
    return [line.strip() for line in lines] if any(lines) else []


def _style_of(path: Path) -> Callable[[Record, Sequence[str]], bytes]:
    """A box's line has five numbers."""
    first = path.read_bytes().partition(b"\n")[0] if path.is_file() else b""
    return yolo_polygon_lines if len(first.split()) > 5 else yolo_lines


def _update_coco(coco: CocoFile, file_name: str, written: str, record: Record | None) -> str:
    """A picture that a user has relabelled or taken out stays so."""
    present, wanted = coco.digest(file_name), CocoFile.digest_of(record) if record else ""
    if present not in (written, wanted):
        return written
    if record and present == wanted:
        coco.resize(file_name, record["size"])
    elif record:
        coco.put(file_name, record)
    elif present:
        coco.remove(file_name)
    return wanted


def _digest(lines: bytes) -> str:
    return hashlib.sha256(lines.replace(b"\r\n", b"\n")).hexdigest()  # Git may change line ends.


def _digest_of_file(path: Path) -> str:
    with contextlib.suppress(OSError):
        return _digest(path.read_bytes())
    return "unreadable"
