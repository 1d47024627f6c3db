"""Cloud banks: each one's grid of vapour is marched as a layer of cumuli is."""

import zlib
from collections.abc import Iterator

import numpy as np

from ocean.environment.wind import Breeze
from ocean.geometry.view import View
from ocean.gpu import Device, RenderTarget, ResourceOwner
from ocean.gpu.state import clear
from ocean.render.core.bindings.screen import Screen
from ocean.render.core.bindings.sky import BANK_HEIGHT_RADII, BANK_NOISE_RADII, CloudBanks, Light
from ocean.render.core.context import ViewContext
from ocean.render.core.quality import texel_pixels
from ocean.render.sky.cloud_kinds import bank_shape
from ocean.render.sky.cloud_march import (
    OVER_FARTHER_CLOUD,
    WIND_ALOFT,
    CloudSlab,
    CloudView,
    cloudy_rows,
    draw_in_bands,
)
from ocean.render.sky.cloud_noise import CloudNoise
from ocean.render.textures.noise import noise_texture
from ocean.render.textures.patterns import seeded_place
from ocean.scene.landmarks import MAX_CLOUD_BANKS, CloudBank
from ocean.sim.grid import SimulationGrid
from ocean.sim.vapour import BANK_SPAN_RADII, VapourSolver
from ocean.waves.physics import towards
from ocean.waves.warp import UNDER_ORIGIN, square_tiles, tile_transform


class CloudBankSet(ResourceOwner):
    """For one set of banks in one wind."""

    def __init__(
        self, device: Device, banks: tuple[CloudBank, ...], wind: Breeze, seed: int
    ) -> None:
        super().__init__(device)
        self._places = np.array([(*each.position, each.altitude, each.radius) for each in banks])
        self._wind = -towards(wind.direction) * WIND_ALOFT * wind.speed
        seeds = [seeded_place(zlib.crc32(place[:2] + 0.0, seed)) for place in self._places]
        self._seeds, radii = np.array(seeds), self._places[:, 3]
        solver = VapourSolver(radii, self._seeds, self._wind, noise_texture(self._resources))
        self._grid = self._resources.own(SimulationGrid(device, solver))
        self._fraction = 0.0

    def advance(self, time: float) -> None:
        """Let them form, drift and fade up to a time."""
        self._fraction = self._grid.advance_to(time)

    def prepare(self, view: View) -> CloudBanks:
        """With positions measured from under a camera."""
        places = np.zeros((MAX_CLOUD_BANKS, 4))
        places[: len(self._places)] = self._places - (*view.origin_xz, 0, 0)
        return CloudBanks(
            bank_count=len(self._places),
            bank_places=places,
            bank_state=self._grid.state,
            bank_fraction=self._fraction,
        )

    def slabs(self, ctx: ViewContext) -> Iterator[CloudSlab]:
        """One for each bank, from far to near."""
        origin = ctx.view.origin_xz
        distances = np.linalg.norm(self._places[:, :2] - origin, axis=1)
        for index in np.argsort(-distances, kind="stable").tolist():
            *position, altitude, radius = self._places[index]
            width, from_bank = BANK_NOISE_RADII * radius, origin - position
            blown = from_bank - self._wind * ctx.time + self._seeds[index] * width
            transform = tile_transform(square_tiles(width), blown, strain=0)
            scale = BANK_NOISE_RADII / BANK_SPAN_RADII
            under_camera = 0.5 + from_bank / (BANK_SPAN_RADII * radius)
            offset = under_camera - scale * np.array(transform[UNDER_ORIGIN])
            yield CloudSlab.of(
                bank_shape(BANK_HEIGHT_RADII * radius),
                width,
                BANK_HEIGHT_RADII * radius,
                IS_BANK=True,
                bank=index,
                tile_to_bank=(*offset, scale),
                cloud_transform=transform,
                cloud_base=altitude,
            )

    def march(self, ctx: ViewContext, screen: Screen, light: Light, noise: CloudNoise) -> CloudView:
        """As far as what each pixel sees."""
        view, quality = ctx.view, ctx.quality
        target = ctx.buffers.get(
            "banks", RenderTarget, view.size, texel_pixels(quality.cloud_pixels, view.size[1])
        )
        clear(target.framebuffer, 0, 0, 0, 1)
        nearest = self._nearest(view)
        for slab in self.slabs(ctx):
            draw_in_bands(
                target,
                "sky/cloud_bank.frag",
                OVER_FARTHER_CLOUD,
                screen,
                (slab, noise, quality.clouds),
                light,
                rows=cloudy_rows(target, view, slab.cloud_base),
                nearest_cloud=nearest,
            )
        return CloudView.of(target.texture, view, nearest=nearest)

    def _nearest(self, view: View) -> float:
        """No bank is nearer than this along the view axis."""
        beside = np.linalg.norm(self._places[:, :2] - view.origin_xz, axis=1)
        beside -= BANK_SPAN_RADII / 2 * self._places[:, 3]
        ranges = np.maximum(beside, self._places[:, 2] - view.height)
        return max(float(ranges.min()), 0.0) / view.corner_stretch
