"""Finds places for new things, where the camera will see them."""

import math

import numpy as np

from ocean.formats.terrain.elevation_grid import ElevationGrid
from ocean.scene import Camera
from ocean.scene.fields import MAX_POSITION_M
from ocean.viewer.flight import Obstruction
from ocean.waves.physics import towards

_SHALLOWEST_DIP = math.radians(3)
_ROOM = 1.25  # Half the picture's height spans this many times a new thing's size.
_FARTHER = 1.15 ** np.arange(40)  # What is tried when the first place is on land.
_TURNS = np.arange(0, 360, 10.0)
_SOUNDINGS_M = np.linspace(0, 600, 61)  # A minute's run for a motorboat.
_SAFE_DEPTH_M, _DEEP_M = 3.0, 30.0
_SEARCH_CELLS = 256
_STANDOFF_SUMMITS, _LEAST_STANDOFF_M = 4.0, 150.0
_WITHIN_SHARE = 0.8  # Of the survey's farthest water from land.
_OFF_CENTRE_COST = 0.2  # A metre from the survey's middle, against a metre off the standoff.


def place_ahead(camera: Camera, size: float, ground: Obstruction) -> list[float]:
    """x and z of open water low in the picture, far enough off to show something of that size."""
    dip = max(math.radians(camera.fov / 5 - camera.pitch), _SHALLOWEST_DIP)
    in_view = max(camera.position[1], 0) / math.tan(min(dip, math.pi / 2))
    distance = max(in_view, _ROOM * size / math.tan(math.radians(min(camera.fov, 120)) / 2))
    places = camera.position[::2] + np.outer(distance * _FARTHER, towards(camera.heading))
    place = places[np.argmax(ground.depths(places) > min(size / 10, 5))]
    rounded: list[float] = np.clip(place, -MAX_POSITION_M, MAX_POSITION_M).round(1).tolist()
    return rounded


def seaward(place: list[float], wanted: float, ground: Obstruction) -> float:
    """Return the `wanted` bearing, or near land the one toward the most and the deepest water."""
    bearings = wanted + _TURNS
    ahead = np.array([place + np.outer(_SOUNDINGS_M, towards(each)) for each in bearings])
    depths = ground.depths(ahead.reshape(-1, 2)).reshape(len(bearings), -1)
    is_clear = np.minimum.accumulate(depths, axis=1) >= min(_SAFE_DEPTH_M, 0.8 * depths[0, 0])
    room = np.sum(is_clear * np.minimum(depths, _DEEP_M), axis=1)
    return float((wanted if is_clear.all() else bearings[room.argmax()]) % 360)


def view_of_coast(survey: ElevationGrid) -> tuple[list[float], float]:
    """A place off its shore, as x and z from its middle, and the bearing of the land from there."""
    from scipy import ndimage

    step = max(max(survey.heights.shape) // _SEARCH_CELLS, 1)
    is_land = survey.heights[::step, ::step] > 0
    if not is_land.any():
        return [0.0, 0.0], 0.0
    cell = step * np.linalg.norm(survey.steps, axis=0)[::-1]
    offshore, nearest = ndimage.distance_transform_edt(~is_land, cell, return_indices=True)
    standoff = max(_STANDOFF_SUMMITS * survey.span[1], _LEAST_STANDOFF_M)
    middle = (np.array(survey.heights.shape)[:, None, None] - 1) / 2
    places, shores = (
        np.einsum("ij,jrc->rci", survey.steps, (step * cells - middle)[::-1])
        for cells in (np.indices(is_land.shape), nearest)
    )
    misfit = np.abs(offshore - min(standoff, _WITHIN_SHARE * offshore.max()))
    misfit += _OFF_CENTRE_COST * np.linalg.norm(places, axis=-1)
    best = np.unravel_index(misfit.argmin(), misfit.shape)
    east, south = shores[best] - places[best]
    return places[best].tolist(), math.degrees(math.atan2(east, -south)) % 360
