"""Covers scattered parts of a picture with a few boxes."""

from collections.abc import Iterable

from ocean.arrays import Box


def covering(boxes: Iterable[Box], spare_pixels: float) -> list[Box]:
    """Return boxes that hold all of these and never overlap.

    Two also become one if that adds no more than `spare_pixels`.
    """
    apart: list[Box] = []
    for box in boxes:
        while other := next((each for each in apart if _join(each, box, spare_pixels)), None):
            apart.remove(other)
            box = _union(box, other)
        if _area(box):
            apart.append(box)
    return apart


def _join(first: Box, second: Box, spare_pixels: float) -> bool:
    union = _union(first, second)
    overlaps = union[2] < first[2] + second[2] and union[3] < first[3] + second[3]
    is_cheap = _area(union) - _area(first) - _area(second) <= spare_pixels
    return bool(_area(second)) and (overlaps or is_cheap)


def _union(first: Box, second: Box) -> Box:
    left, top = min(first[0], second[0]), min(first[1], second[1])
    right = max(first[0] + first[2], second[0] + second[2])
    return left, top, right - left, max(first[1] + first[3], second[1] + second[3]) - top


def _area(box: Box) -> int:
    return box[2] * box[3]
