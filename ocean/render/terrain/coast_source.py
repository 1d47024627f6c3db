"""Lays a coast's survey on a square tile, fills its gaps, and gives it a margin."""

import contextlib
import functools
import logging
import math
from dataclasses import dataclass
from typing import cast

import moderngl
import numpy as np
from PIL import Image

from ocean.arrays import Bools, Floats, Pixels
from ocean.formats.terrain.elevation_grid import MOST_CELLS, ElevationGrid
from ocean.formats.terrain.gaps import filled, heights_with_no_gaps
from ocean.gpu import Device, Resources
from ocean.progress import slow
from ocean.render.terrain.coast_margin import FILE_SHARE, MARGIN_TEXELS, Margin, margin_of
from ocean.render.terrain.sources import USUAL_TEXELS, LandTile
from ocean.scene.attachments import content_of
from ocean.scene.landmarks import Coast

_MOST_TEXELS = round(MOST_CELLS / FILE_SHARE)

_log = logging.getLogger("ocean")


@dataclass(frozen=True)
class CoastSource:
    """A `HeightSource`, for one of a scene's `placed_coasts`."""

    coast: Coast
    neighbours: tuple[LandTile, ...] = ()
    """The other maps, which its mainland gives way to."""

    @functools.cached_property
    def tile(self) -> LandTile:
        survey = self._survey
        span = float((np.abs(survey.steps) @ survey.heights.shape[::-1]).max()) / FILE_SHARE
        cell = float(np.linalg.norm(survey.steps, axis=0).min())
        pixels = 0 if survey.picture is None else max(survey.picture.shape) / FILE_SHARE
        return LandTile(
            cast(tuple[float, float], self.coast.position),
            span,
            summit=max(survey.span[1] - self.coast.sea_level, 0.0),
            core=FILE_SHARE / 2,
            texels=min(max(round(span / cell), USUAL_TEXELS), _MOST_TEXELS),
            picture_texels=math.ceil(pixels),
            cell=cell,
        )

    @property
    def is_mainland(self) -> bool:
        return self._margin.is_mainland

    def write(
        self, device: Device, heightmaps: moderngl.TextureArray, layer: int, seabed_depth: float
    ) -> None:
        if heightmaps.width < self.tile.texels:
            cell = self.tile.span / heightmaps.width
            _log.warning(
                f"{self.coast.file}: was reduced to cells of {cell:.3g} m, "
                "since the scene has so much other land"
            )
        with contextlib.closing(_Uploads(device)) as scratch:
            device.run_kernel(
                "terrain/coast.kernel",
                heightmaps,
                layer=layer,
                surveyed=scratch.plane(self._on_tile(heightmaps.width)),
                margin=scratch.plane(np.dstack([*self._margin, self._margin.sinking])),
                own_place=(0, 0, self.tile.span, self.tile.summit),
                seabed_depth=seabed_depth,
            )

    @slow("Laying out the coast")
    def picture(self, side: int) -> Pixels | None:
        if (picture := self._survey.picture) is None:
            return None
        planes = (Image.fromarray(picture[..., channel]) for channel in range(4))
        return np.dstack([self._transformed(plane, side, 0) for plane in planes])

    @property
    def _survey(self) -> ElevationGrid:
        survey: ElevationGrid = content_of(self.coast)
        return survey

    @functools.cached_property
    @slow("Laying out the coast")
    def _margin(self) -> Margin:
        heights, is_known = (
            self._transformed(Image.fromarray(each.astype("f4", copy=False)), MARGIN_TEXELS, 0)
            for each in self._surveyed
        )
        others = [each for each in self.neighbours if not self.tile.holds(each)]
        return margin_of(heights, is_known >= 0.5, self.tile, others)

    @functools.cached_property
    def _surveyed(self) -> tuple[Floats, Bools]:
        if self._survey.span[0] >= self.coast.sea_level:
            _log.warning(f"{self.coast.file}: has no seabed, so its missing cells are made sea")
        return heights_with_no_gaps(self._survey, self.coast.sea_level)

    @slow("Laying out the coast")
    def _on_tile(self, side: int) -> Floats:
        return filled(self._transformed(Image.fromarray(self._surveyed[0]), side, math.nan))

    def _transformed(self, image: Image.Image, side: int, outside: float) -> Floats:
        """Any picture of the survey's extent, as it lies on the tile."""
        pixels_a_cell = np.divide(image.size, self._survey.heights.shape[::-1])
        matrix = pixels_a_cell[:, None] * np.linalg.inv(self._survey.steps) * self.tile.span / side
        offset = np.divide(image.size, 2) - matrix.sum(axis=1) * side / 2
        is_one_to_one = np.allclose(matrix, np.eye(2)) and np.allclose(offset, np.rint(offset))
        return np.asarray(
            image.transform(
                (side, side),
                Image.Transform.AFFINE,
                np.column_stack([matrix, offset]).ravel().tolist(),
                Image.Resampling.NEAREST if is_one_to_one else Image.Resampling.BICUBIC,
                fillcolor=outside,
            )
        )


class _Uploads(Resources):
    def plane(self, values: Floats) -> moderngl.Texture:
        texels = np.ascontiguousarray(values, np.float32)
        rows, columns, channels = np.atleast_3d(values).shape
        texture = self.own(self._ctx.texture((columns, rows), channels, texels, dtype="f4"))
        texture.repeat_x = texture.repeat_y = False
        return texture

    def close(self) -> None:
        self.release()
