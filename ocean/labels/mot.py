"""MOTChallenge's `gt.txt`: the boxes of a clip, with an id that follows each object."""

import itertools
import operator
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ocean.export.images import read_record
from ocean.labels.records import Record, class_index, coco_annotation, labelled

MOT_NAME = "gt.txt"


def mot_lines(records: Iterable[Record], classes: Sequence[str]) -> bytes:
    """Frames, pixels and classes all count from 1. An object that is cut in two has one box."""
    lines = []
    for frame, record in enumerate(records, start=1):
        by_area = sorted(labelled(record), key=operator.itemgetter("area"))
        for instance, seen in sorted({each["instance"]: each for each in by_area}.items()):
            left, top, width, height = coco_annotation(seen)["bbox"]
            box = f"{left + 1:.2f},{top + 1:.2f},{width:.2f},{height:.2f}"
            number = (class_index(seen["label"], classes) or 0) + 1
            lines.append(f"{frame},{instance},{box},1,{number},{seen['visible_share']:.3f}\n")
    return "".join(lines).encode()


def is_true_to(path: Path, numbered: Callable[[int], Path], classes: Sequence[str]) -> bool:
    """Return whether a file is as Ocean wrote it for the frames that are there now."""
    present = path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b"?"
    last = (present.splitlines() or [b"0"])[-1].partition(b",")[0]
    frames = itertools.takewhile(
        Path.is_file, map(numbered, range(int(last) if last.isdigit() else 0))
    )
    records = itertools.takewhile(lambda each: each.get("has_masks"), map(read_record, frames))
    return present == mot_lines(records, classes)
