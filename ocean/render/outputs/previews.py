"""Pictures of the data passes, for a notebook."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from ocean.arrays import Pixels

Preview = tuple[NDArray[Any], str]
"""Colours of shape (H, W, 3) from 0 to 1, which are NaN where there is nothing; and their key."""

_RAMP = np.array([(253, 231, 37), (94, 201, 98), (33, 145, 140), (59, 82, 139), (68, 1, 84)]) / 255
_CLASSES = np.array([(200, 225, 245), (25, 80, 150), (110, 150, 60), (240, 110, 40)]) / 255
_GOLDEN_ANGLE = 137.508  # degrees. Neighbouring instances get hues that are far apart.
_CONTOUR_M = 10.0
_GAMMA = 2.2
_WIDEST_TILE, _NARROWEST_TILE, _CAPTION_PIXELS, _GAP_PIXELS = 640, 320, 22, 6


def show_colour(colour: NDArray[Any]) -> Preview:
    """As it is."""
    return colour / 255, ""


def show_radiance(radiance: NDArray[Any]) -> Preview:
    """Exposed so that nearly all of it is under white."""
    white = float(np.percentile(radiance, 98)) or 1.0
    return (radiance.clip(0) / white) ** (1 / _GAMMA), f"white is {white:.2g}"


def show_depth(depth: NDArray[Any]) -> Preview:
    """By its logarithm, since the sea reaches from metres to the horizon."""
    if not (is_seen := np.isfinite(depth)).any():
        return np.full((*depth.shape, 3), np.nan), "all sky"
    near, far = np.percentile(depth[is_seen], (0, 98)).tolist()
    shares = np.log(np.where(is_seen, depth, np.nan) / near) / max(math.log(far / near), 1e-6)
    stops = np.linspace(0, 1, len(_RAMP))
    colours = np.dstack([np.interp(shares, stops, each) for each in _RAMP.T])
    return colours, f"yellow {near:,.1f} m to purple {far:,.0f} m"


def show_position(position: NDArray[Any]) -> Preview:
    """Each axis runs through one channel, over and over."""
    with np.errstate(invalid="ignore"):
        return (position / _CONTOUR_M + (0, 0.5, 0)) % 1, f"x, y, z repeat every {_CONTOUR_M:g} m"


def show_normal(normal: NDArray[Any]) -> Preview:
    """As a normal map has it."""
    return normal / 2 + 0.5, "x, y, z as red, green, blue"


def show_share(share: NDArray[Any]) -> Preview:
    """In grey."""
    return np.dstack([share] * 3), "black 0 to white 1"


def show_classes(mask: NDArray[Any]) -> Preview:
    """One colour for each."""
    return _CLASSES[mask], "sky, water, land in green, objects in orange"


def show_instances(instance: NDArray[Any]) -> Preview:
    """One hue for each."""
    hues = np.arange(instance.max() + 1) * _GOLDEN_ANGLE % 360
    palette = np.array([ImageColor.getrgb(f"hsv({hue:.0f},75%,100%)") for hue in hues]) / 255
    palette[0] = 0
    return palette[instance], f"{np.count_nonzero(np.unique(instance))} in view"


def show_flow(flow: NDArray[Any]) -> Preview:
    """On the usual wheel: the hue gives the direction, and the saturation the length."""
    lengths = np.linalg.norm(flow, axis=-1, keepdims=True)
    most = float(np.percentile(lengths, 98)) or 1.0
    angles = np.arctan2(flow[..., 1:], flow[..., :1]) - np.radians((0, 120, 240))
    hues = (0.5 + np.cos(angles)).clip(0, 1)
    return 1 - np.minimum(lengths / most, 1) * (
        1 - hues
    ), f"red is right; full colour is {most:.2g} px"


def contact_sheet(previews: Mapping[str, Preview]) -> Pixels:
    """Return the pictures two abreast, each under its name and its key."""
    from PIL import ImageDraw, ImageFont

    height, width, _ = next(iter(previews.values()))[0].shape
    scale = min(max(width, _NARROWEST_TILE), _WIDEST_TILE) / max(width, height)
    tile = max(round(width * scale), 1), max(round(height * scale), 1)
    step = max(tile[0], _NARROWEST_TILE) + _GAP_PIXELS, tile[1] + _CAPTION_PIXELS
    columns = min(len(previews), 2)
    size = columns * step[0] - _GAP_PIXELS, math.ceil(len(previews) / columns) * step[1]
    sheet, font = Image.new("RGB", size, "white"), ImageFont.load_default(13)
    resampling = Image.Resampling.BOX if scale < 1 else Image.Resampling.NEAREST
    for index, (name, (colours, key)) in enumerate(previews.items()):
        left, top = index % columns * step[0], index // columns * step[1]
        pixels = np.rint(255 * np.nan_to_num(colours).clip(0, 1)).astype(np.uint8)
        sheet.paste(Image.fromarray(pixels).resize(tile, resampling), (left, top + _CAPTION_PIXELS))
        ImageDraw.Draw(sheet).text(
            (left, top + 4), f"{name}: {key}" if key else name, "black", font
        )
    return np.asarray(sheet)
