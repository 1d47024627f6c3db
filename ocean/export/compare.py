"""How different two pictures look: as a whole by FLIP, and at the worst."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFilter

from ocean.arrays import Integers, Pixels
from ocean.export.flip import flip_errors

# Regions are measured on a picture of about this many pixels, to which a larger one is reduced.
_USUAL_PIXELS = 640 * 360
_REGION_PIXELS = 16
# Drivers round differently, which moves a glint, a shadow's edge or a flag's tip by this much.
_SHIFT_PIXELS = 2
# Around a small object, blocks this wide are compared with no shift. A larger object holds too much
# glitter in its box, and shows a change to the other measure.
_CLOSE_PIXELS, _LARGEST_CLOSE_SHARE = 5, 1 / 16
_HEAT_COLOURS = ((0, 0, 0), (80, 20, 120), (185, 55, 120), (250, 135, 95), (255, 255, 190))
_MARK_COLOUR = (0, 255, 255)


Corners = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Region:
    """A square of a picture."""

    levels: float
    """The block's mean error, from 0 to 255, after allowing a small shift."""
    box: Corners
    is_at_object: bool = False
    """Whether it comes from the close look at an object, which is weighted instead."""


@dataclass(frozen=True)
class Difference:
    """`mean` runs from 0 (identical) to 1. `picture` shows where: black is equal, bright is not."""

    mean: float
    worst: Region
    picture: Pixels

    def marked_picture(self) -> Pixels:
        """With a frame around the worst region."""
        image = Image.fromarray(self.picture)
        left, top, right, bottom = self.worst.box
        ImageDraw.Draw(image).rectangle((left - 1, top - 1, right, bottom), outline=_MARK_COLOUR)
        return np.asarray(image)


def compare(
    expected: Pixels, actual: Pixels, objects: Mapping[Corners, float] | None = None
) -> Difference:
    """Compare two sRGB pictures of the same size, and closely in some boxes, each with a weight."""
    errors = flip_errors(expected, actual)
    stops = np.linspace(0, 1, len(_HEAT_COLOURS))
    channels = [np.interp(errors, stops, each) for each in np.transpose(_HEAT_COLOURS)]
    picture = np.rint(np.dstack(channels)).astype(np.uint8)
    return Difference(float(errors.mean()), _worst_region(expected, actual, objects or {}), picture)


def _worst_region(expected: Pixels, actual: Pixels, objects: Mapping[Corners, float]) -> Region:
    pixels = expected[..., 0].size
    scale = max(round(math.sqrt(pixels / _USUAL_PIXELS)), 1)
    first, second = (Image.fromarray(each).reduce(scale) for each in (expected, actual))
    excess = np.maximum(_unexplained(first, second), _unexplained(second, first))
    regions = [Region(*_worst_block(excess, _REGION_PIXELS, (0, 0), scale))]
    errors = np.abs(np.asarray(first).astype(int) - np.asarray(second)).max(axis=-1)
    for box, weight in objects.items():
        left, top = (max(edge // scale - _CLOSE_PIXELS // 2, 0) for edge in box[:2])
        right, bottom = (max(edge // scale + _CLOSE_PIXELS // 2 + 1, 0) for edge in box[2:])
        is_small = (box[2] - box[0]) * (box[3] - box[1]) <= _LARGEST_CLOSE_SHARE * pixels
        if is_small and (around := errors[top:bottom, left:right]).size:
            levels, block = _worst_block(around, _CLOSE_PIXELS, (left, top), scale)
            regions.append(Region(weight * levels, block, is_at_object=True))
    return max(regions, key=lambda region: (region.levels, region.box))


def _worst_block(
    errors: Integers, side: int, corner: tuple[int, int], scale: int
) -> tuple[float, Corners]:
    """Return the largest mean of a square, and its place in the whole picture."""
    rows, columns = (min(each, side) for each in errors.shape)
    means = sliding_window_view(errors, rows, axis=0).mean(axis=-1)
    means = sliding_window_view(means, columns, axis=1).mean(axis=-1)
    row, column = divmod(int(means.argmax()), means.shape[1])
    left, top = scale * (corner[0] + column), scale * (corner[1] + row)
    return float(means[row, column]), (left, top, left + scale * columns, top + scale * rows)


def _unexplained(image: Image.Image, other: Image.Image) -> Integers:
    """How far each pixel lies outside the range of colours that the other has close by."""
    width = 2 * _SHIFT_PIXELS + 1
    darkest = np.asarray(other.filter(ImageFilter.MinFilter(width)))
    brightest = np.asarray(other.filter(ImageFilter.MaxFilter(width)))
    pixels = np.asarray(image).astype(int)
    excess: Integers = np.abs(pixels - np.clip(pixels, darkest, brightest)).max(axis=-1)
    return excess
