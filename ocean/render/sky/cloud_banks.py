"""Cloud banks: each one's grid of vapour is marched as a layer of cumuli is."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import replace

import moderngl
import numpy as np

from ocean.environment.cloud_kinds import bank_shape
from ocean.environment.wind import Breeze
from ocean.geometry.view import View
from ocean.gpu import Device, ResourceOwner
from ocean.render.core.bindings.screen import Projection, Screen
from ocean.render.core.bindings.sky import BANK_HEIGHT_RADII, BANK_NOISE_RADII, CloudBanks, Light
from ocean.render.core.context import ViewContext
from ocean.render.sky.cloud_march import WIND_ALOFT, CloudSlab, CloudView, march_slabs, steadied
from ocean.render.sky.cloud_noise import CloudNoise
from ocean.render.textures.noise import noise_texture
from ocean.render.textures.patterns import seeded_place
from ocean.scene.landmarks import MAX_CLOUD_BANKS, CloudBank
from ocean.scene.schema import has_land
from ocean.sim.grid import SimulationGrid
from ocean.sim.vapour import BANK_SPAN_RADII, VapourSolver
from ocean.waves.physics import towards
from ocean.waves.warp import UNDER_ORIGIN, square_tiles, tile_transform

# Time moves the banks in steps of this share of a radius, so that a march can be kept.
_UNSEEN_DRIFT = 6e-4
_LEAST_DRIFT = 4.0  # m/s. With no wind they still churn.
_ENDLESS_M = 1e30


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
        drift = max(WIND_ALOFT * wind.speed, _LEAST_DRIFT)
        self._step_s = _UNSEEN_DRIFT * float(radii.min()) / drift
        self.time = 0.0
        """The time that they show."""

    def advance(self, time: float) -> None:
        """Let them form, drift and fade up to a time."""
        self.time = math.floor(time / self._step_s) * self._step_s
        self._fraction = self._grid.advance_to(self.time)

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
            blown = from_bank - self._wind * self.time + self._seeds[index] * width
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
        """As far as what each pixel sees. Where only sky can be behind them, a march is kept."""
        view, nearest = ctx.view, self._nearest(ctx.view)
        highest = view.height
        if ctx.state.bodies:
            centres, radii = ctx.state.bodies.spheres
            highest = max(highest, (centres[:, 1] + radii).max())
        may_hide = has_land(ctx.scene) or highest >= self._places[:, 2].min()
        if may_hide or (self._device.is_warming_up and not view.height):
            fragment, bindings = "sky/cloud_bank.frag", (screen, noise, light)
            texture = march_slabs(
                ctx, "banks", fragment, self.slabs(ctx), bindings, nearest_cloud=nearest
            )
            return CloudView.of(texture, view, nearest=nearest)
        marched = steadied(view, view.camera.position, ctx.quality)

        def draw() -> moderngl.Texture:
            bindings = Projection.of(marched, screen.projection.near_plane), noise, light
            own = replace(ctx, view=marched)
            return march_slabs(own, "kept banks", "sky/cloud_layer.frag", self.slabs(ctx), bindings)

        wanted = ctx.scene, ctx.quality.name, marched, light.daylight, self.time
        return CloudView.of(
            ctx.buffers.remember("banks", wanted, draw), marched, nearest=_ENDLESS_M
        )

    def _nearest(self, view: View) -> float:
        """No bank is nearer than this along the view axis."""
        beside = np.linalg.norm(self._places[:, :2] - view.origin_xz, axis=1)
        beside -= BANK_SPAN_RADII / 2 * self._places[:, 3]
        ranges = np.maximum(beside, self._places[:, 2] - view.height)
        return max(float(ranges.min()), 0.0) / view.corner_stretch
