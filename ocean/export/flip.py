"""FLIP (Andersson et al. 2020): how much each pixel would differ if two pictures were flipped."""

import math

import numpy as np
from scipy import ndimage

from ocean.arrays import Floats, Pixels

PIXELS_A_DEGREE = 67.02  # The paper's viewer: 0.7 m from a 4K screen that is 0.7 m wide.

_TO_XYZ = np.array(
    [
        [0.41238656, 0.35759149, 0.18045049],
        [0.21263682, 0.71518298, 0.07218020],
        [0.01933062, 0.11919716, 0.95037259],
    ]
)
_TO_SHARES_OF_WHITE = _TO_XYZ / _TO_XYZ.sum(axis=1, keepdims=True)
_TO_OPPONENTS = np.array([[0.0, 116, 0], [500, -500, 0], [0, 200, -200]])
_TO_YCC = _TO_OPPONENTS @ _TO_SHARES_OF_WHITE
# The eye's blur in each opponent channel: Gaussians, each a weight and a width in degrees².
_CONTRAST_SENSITIVITY = (((1.0, 0.0047),), ((1.0, 0.0053),), ((34.1, 0.04), (13.5, 0.025)))
_BLUR_RADIUS = math.ceil(3 * math.sqrt(0.04 / 2) / math.pi * PIXELS_A_DEGREE)
_FEATURE_PIXELS = 0.5 * 0.082 * PIXELS_A_DEGREE
_COLOUR_POWER, _FEATURE_POWER = 0.7, 0.5
_KNEE = (0.4, 0.95)  # This share of the largest colour difference counts for this much.
_LAB_KNEE = 6 / 29


def flip_errors(expected: Pixels, actual: Pixels) -> Floats:
    """(H, W), from 0 to 1, for two sRGB pictures of one size."""
    first, second = (_mixed(_TO_YCC, _linear(each)) for each in (expected, actual))
    colour = _colour_distance(_blurred(first), _blurred(second))
    largest = float(_colour_distance(*np.eye(3)[1:, :, None, None]).item())  # Green against blue.
    colour = np.interp(colour, (0, _KNEE[0] * largest, largest), (0, _KNEE[1], 1))
    changes = np.abs(_features(first[0] / 116) - _features(second[0] / 116)).max(axis=0)
    errors: Floats = colour ** (1 - (changes / math.sqrt(2)) ** _FEATURE_POWER)
    return errors


def _linear(pixels: Pixels) -> Floats:
    """(3, H, W)"""
    codes = np.arange(256) / 255
    light = np.where(codes > 0.04045, ((codes + 0.055) / 1.055) ** 2.4, codes / 12.92)
    return light.astype(np.float32)[np.moveaxis(pixels, -1, 0)]


def _mixed(matrix: Floats, planes: Floats) -> Floats:
    mixed: Floats = np.einsum("ij,jhw->ihw", matrix.astype(np.float32), planes)
    return mixed


def _filtered(plane: Floats, down: Floats, across: Floats) -> Floats:
    rows = ndimage.correlate1d(plane, across, axis=1, mode="nearest")
    filtered: Floats = ndimage.correlate1d(rows, down, axis=0, mode="nearest")
    return filtered


def _blurred(opponents: Floats) -> Floats:
    """Return linear RGB, as the eye resolves it."""
    degrees, planes = np.arange(-_BLUR_RADIUS, _BLUR_RADIUS + 1) / PIXELS_A_DEGREE, []
    for plane, gaussians in zip(opponents, _CONTRAST_SENSITIVITY, strict=True):
        lines = [
            (weight**2 / width) ** 0.25 * np.exp(-((math.pi * degrees) ** 2) / width)
            for weight, width in gaussians
        ]
        total = float(sum(line.sum() ** 2 for line in lines))
        planes.append(sum(_filtered(plane, line, line) for line in lines) / total)
    return _mixed(np.linalg.inv(_TO_YCC), np.array(planes)).clip(0, 1)


def _colour_distance(first: Floats, second: Floats) -> Floats:
    """HyAB, between two pictures in linear RGB."""
    lightness, *chroma = _hunt_lab(first) - _hunt_lab(second)
    distances: Floats = (np.abs(lightness) + np.hypot(*chroma)) ** _COLOUR_POWER
    return distances


def _hunt_lab(light: Floats) -> Floats:
    """CIELAB, with the chroma scaled by the lightness for the Hunt effect."""
    shares = _mixed(_TO_SHARES_OF_WHITE, light)
    toe = shares / (3 * _LAB_KNEE**2) + 4 / 29
    lab = _mixed(_TO_OPPONENTS, np.where(shares > _LAB_KNEE**3, np.cbrt(shares), toe))
    lab[0] -= 16
    lab[1:] *= lab[0] / 100
    return lab


def _features(luminance: Floats) -> Floats:
    """(2, H, W): the strength of edges, and of points."""
    reach = math.ceil(3 * _FEATURE_PIXELS)
    steps = np.arange(-reach, reach + 1) / _FEATURE_PIXELS
    bell, strengths = np.exp(-(steps**2) / 2), []
    for derivative in (steps * bell, (steps**2 - 1) * bell):
        lobes = derivative[derivative > 0].sum(), -derivative[derivative < 0].sum()
        line, blur = derivative / np.where(derivative > 0, *lobes), bell / bell.sum()
        strengths.append(
            np.hypot(_filtered(luminance, line, blur), _filtered(luminance, blur, line))
        )
    return np.array(strengths)
