"""How different two pictures look: as a whole by FLIP, and at the worst."""

import math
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
_HEAT_COLOURS = ((0, 0, 0), (80, 20, 120), (185, 55, 120), (250, 135, 95), (255, 255, 190))
_MARK_COLOUR = (0, 255, 255)


@dataclass(frozen=True)
class Region:
    """A square of a picture."""

    levels: float
    """The block's mean error, from 0 to 255, after allowing a small shift."""
    box: tuple[int, int, int, int]
    """Left, top, right and bottom, in pixels."""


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


def compare(expected: Pixels, actual: Pixels) -> Difference:
    """Compare two sRGB pictures of the same size."""
    errors = flip_errors(expected, actual)
    stops = np.linspace(0, 1, len(_HEAT_COLOURS))
    channels = [np.interp(errors, stops, each) for each in np.transpose(_HEAT_COLOURS)]
    picture = np.rint(np.dstack(channels)).astype(np.uint8)
    return Difference(float(errors.mean()), _worst_region(expected, actual), picture)


def _worst_region(expected: Pixels, actual: Pixels) -> Region:
    scale = max(round(math.sqrt(expected[..., 0].size / _USUAL_PIXELS)), 1)
    first, second = (Image.fromarray(pixels).reduce(scale) for pixels in (expected, actual))
    excess = np.maximum(_unexplained(first, second), _unexplained(second, first))
    rows, columns = (min(side, _REGION_PIXELS) for side in excess.shape)
    means = sliding_window_view(excess, rows, axis=0).mean(axis=-1)
    means = sliding_window_view(means, columns, axis=1).mean(axis=-1)
    top, left = divmod(int(means.argmax()), means.shape[1])
    box = (scale * left, scale * top, scale * (left + columns), scale * (top + rows))
    return Region(float(means[top, left]), box)


def _unexplained(image: Image.Image, other: Image.Image) -> Integers:
    """How far each pixel lies outside the range of colours that the other has close by."""
    width = 2 * _SHIFT_PIXELS + 1
    darkest = np.asarray(other.filter(ImageFilter.MinFilter(width)))
    brightest = np.asarray(other.filter(ImageFilter.MaxFilter(width)))
    pixels = np.asarray(image).astype(int)
    excess: Integers = np.abs(pixels - np.clip(pixels, darkest, brightest)).max(axis=-1)
    return excess
