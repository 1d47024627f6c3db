"""The pinhole views, called faces, that a lens is drawn through, and where its pixels lie in them.

A distorted pinhole has one. A wider lens has up to the six of a cube, each cut down to the part
that it needs. They overlap, so that light can fade from one to the next.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Bools, Box, Floats, Size
from ocean.geometry.view import MAX_SIDE_PIXELS, View
from ocean.scene.opencv import angles_of

# A lens that would need a larger picture behind it than this is drawn a little softer.
_MOST_PINHOLE_AREAS = 4.0
_FILTER_REACH_PIXELS = 3
_OVERLAP = 0.08  # A face reaches this much past the cube's edge, as a share of its tangent.
_WIDEST_SINGLE_FACE = math.cos(math.radians(55))
_MOST_FOCAL_PIXELS = MAX_SIDE_PIXELS / 3.0
# Each one's right, down and forward, in the camera's axes.
_CUBE = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[0, 0, -1], [0, 1, 0], [1, 0, 0]],
        [[-1, 0, 0], [0, 1, 0], [0, 0, -1]],
        [[0, 0, 1], [0, 1, 0], [-1, 0, 0]],
        [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
        [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
    ],
    float,
)


class Patch(NamedTuple):
    """A box of the lens's picture that one face shows in."""

    box: Box
    places: NDArray[np.float32]
    """(rows, columns, 4): where each pixel lies in the face, from its corner; the face's share of
    the light; and the pixel's depth for each of the face's, or 0 where another face is nearer.
    """


@dataclass(frozen=True, eq=False)
class Face:
    """With no patches, it is the picture itself."""

    turn: Floats
    edges: Floats
    size: Size
    patches: tuple[Patch, ...] = ()

    def of(self, view: View, zoom: float = 1.0) -> View:
        """Return it as a view from that one's camera."""
        if not self.patches:  # The camera has its own zoom.
            return view
        right, _, forward = self.turn @ view.axes
        angles = dict(zip(("heading", "pitch", "roll"), angles_of(right, forward), strict=True))
        if view.is_wide:
            view = replace(view, camera=view.camera.model_copy(update=angles), part_of=view.size)
        return view.window(zoom * self.edges, self.size)


def faces_of(view: View) -> tuple[Face, ...]:
    """Raises `SceneError` for a lens that folds over."""
    if view.is_distorted:
        return _bent_faces(view.lens_alone)
    return (Face(_CUBE[0], view.edges, view.size),)


def cube_faces(directions: Floats, focal_length: float, overlap: float = 0.0) -> tuple[Face, ...]:
    """Return the faces for unit rays of shape (H, W, 3), which are NaN where there is none."""
    rays = np.nan_to_num(directions).astype(np.float32)
    lengths = np.abs(rays)
    longest, nearest = lengths.max(axis=-1, keepdims=True), lengths.argmax(axis=-1)
    if np.nanmin(directions[..., 2], initial=1) > _WIDEST_SINGLE_FACE:
        nearest, weights = np.full_like(nearest, 2), (longest > 0) * np.array([0, 0, 1], np.float32)
    elif overlap:
        weights = (1 + (lengths / np.maximum(longest, 1e-9) - 1) / overlap).clip(0)
    else:
        weights = (longest > 0) * np.eye(3, dtype=np.float32)[nearest]
    weights /= np.maximum(weights.sum(axis=-1, keepdims=True), 1e-9)
    faces = []
    for turn in _CUBE:
        axis = int(np.abs(turn[2]).argmax())
        shares = weights[..., axis] * (rays[..., axis] * turn[2, axis] > 0)
        if shares.any():
            focal = min(focal_length, _MOST_FOCAL_PIXELS)
            faces.append(_cube_face(turn, directions, shares, nearest == axis, focal))
    return tuple(faces)


def nearest_samples(
    faces: tuple[Face, ...], pictures: list[NDArray[np.uint16]], size: Size
) -> NDArray[np.uint16]:
    """Return the lens's picture from one for each face, with nothing blended."""
    if not faces[0].patches:
        return pictures[0]
    whole = np.zeros(size[::-1], np.uint16)
    for face, picture in zip(faces, pictures, strict=True):
        for (left, top, width, height), places in face.patches if picture.any() else ():
            is_own = places[..., 3] > 0
            columns, rows = places[is_own, :2].astype(int).T
            whole[top : top + height, left : left + width][is_own] = picture[rows, columns]
    return whole


@lru_cache(maxsize=2)
def _bent_faces(view: View) -> tuple[Face, ...]:
    if view.is_wide:
        # A fisheye that is all outside its circle still needs something to be drawn.
        faces = cube_faces(view.directions(), float(view.focal_lengths.max()), _OVERLAP)
        nowhere = Patch((0, 0, 1, 1), np.zeros((1, 1, 4), np.float32))
        return faces or (Face(_CUBE[0], np.array([[-0.1] * 2, [0.1] * 2]), (8, 8), (nowhere,)),)
    edges, size = _pinhole_frame(view)
    places = np.ones((*view.size[::-1], 4), np.float32)
    places[..., :2] = view.window(edges, size).pixels_of(view.directions()) + 0.5
    return (Face(_CUBE[0], edges, size, (Patch((0, 0, *view.size), places),)),)


def _pinhole_frame(view: View) -> tuple[Floats, Size]:
    """One that holds all of a distorted view, and as finely where it can."""
    tangents = view.tangents()
    edges = np.array([[each.min(), each.max()] for each in tangents]).T
    edges += np.outer((-1, 1), _FILTER_REACH_PIXELS / view.focal_lengths)
    # Where the lens magnifies most, neighbouring pixels' rays are closest together.
    gaps = (np.diff(tangents[0], axis=1), np.diff(tangents[1], axis=0))
    steps = [np.abs(each).min(initial=np.inf) for each in gaps]
    sides = (edges[1] - edges[0]) / np.minimum(steps, 1 / view.focal_lengths)
    excess = math.sqrt(sides.prod() / math.prod(view.size) / _MOST_PINHOLE_AREAS)
    sides /= max(excess, sides.max() / MAX_SIDE_PIXELS, 1)
    width, height = np.ceil(sides).astype(int).tolist()
    return edges, (width, height)


def _cube_face(
    turn: Floats, directions: Floats, shares: Floats, is_nearest: Bools, focal: float
) -> Face:
    focal = max(focal, 4 * _FILTER_REACH_PIXELS)  # Or the margin alone would be a wide view.
    seen = directions[shares > 0] @ turn.T
    pixels = focal * seen[:, :2] / seen[:, 2:]
    first = np.floor(pixels.min(axis=0)) - _FILTER_REACH_PIXELS
    end = np.ceil(pixels.max(axis=0)) + _FILTER_REACH_PIXELS
    patches = []
    for box in _boxes_around(shares > 0):
        left, top, width, height = box
        inside = np.s_[top : top + height, left : left + width]
        seen = np.nan_to_num(directions[inside] @ turn.T)
        depths = np.maximum(seen[..., 2:], 0.1)
        is_own = is_nearest[inside] & (shares[inside] > 0)
        columns = focal * seen[..., :2] / depths - first, shares[inside], is_own / depths[..., 0]
        patches.append(Patch(box, np.dstack(columns).astype(np.float32)))
    width, height = (end - first).astype(int).tolist()
    return Face(turn, np.array([first, end]) / focal, (width, height), tuple(patches))


def _boxes_around(is_shown: Bools) -> Iterator[Box]:
    """One for each run of columns, since the face behind shows at both sides of the picture."""
    ends = np.flatnonzero(np.diff(is_shown.any(axis=0), prepend=False, append=False))
    for left, right in ends.reshape(-1, 2).tolist():
        rows = np.flatnonzero(is_shown[:, left:right].any(axis=1)).tolist()
        yield left, rows[0], right - left, rows[-1] + 1 - rows[0]
