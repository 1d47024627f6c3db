"""The cloud banks stage: marches each one's lattice as the layer of clouds is marched."""

import math
import zlib
from collections.abc import Iterator

import moderngl
import numpy as np

from ocean.gpu.device import Device
from ocean.gpu.resources import Resources, Slot
from ocean.gpu.shader import Inputs
from ocean.lattice.stepper import Lattice
from ocean.lattice.vapour import SPAN_RADII, VapourRule
from ocean.render.cloud_tile import TILE_TEXELS, WIND_ALOFT, cloud_tile, cloudy_rows, view_shrink
from ocean.render.noise import noise_texture
from ocean.render.patterns import seeded_place
from ocean.render.plan import FramePlan
from ocean.render.targets import Sketch
from ocean.render.view import View
from ocean.scene.landmarks import CloudBank
from ocean.waves.physics import towards
from ocean.waves.warp import UNDER_ORIGIN, placement, square_tiles
from ocean.waves.wind import Breeze

_HEIGHT_RADII = 0.7  # As in clouds/banks.glsl.
_TILE_RADII = 7.0  # The width of the tile of billows.
_STEPS_FACTOR = 2  # A ray crosses a bank from side to side, which is further than up a layer.
_THROUGH = (moderngl.ONE, moderngl.SRC_ALPHA, moderngl.ZERO, moderngl.SRC_ALPHA)


class BankStage:
    """For one set of banks in one wind."""

    def __init__(
        self, device: Device, banks: tuple[CloudBank, ...], wind: Breeze, seed: int
    ) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self._places = np.array([(*each.position, each.altitude, each.radius) for each in banks])
        self._wind = -towards(wind.direction) * WIND_ALOFT * wind.speed
        seeds = [seeded_place(zlib.crc32(place[:2] + 0.0, seed)) for place in self._places]
        self._seeds = np.array(seeds)
        rule = VapourRule(
            self._places[:, 3], self._seeds, self._wind, noise_texture(self._resources)
        )
        self._lattice = self._resources.own(Lattice(device, rule))
        self._tile = cloud_tile(self._resources)
        self._view: Slot[Sketch] = self._resources.own(Slot())

    def update(self, time: float, view: View) -> Inputs:
        """Inputs for `clouds/banks.glsl`."""
        return {
            "BANKS": len(self._places),
            "bank_fraction": self._lattice.advance_to(time),
            "bank_state": self._lattice.state,
            "bank_places": self._places - (*view.ground, 0, 0),
        }

    def add_to_dome(self, dome: Sketch, time: float, view: View, inputs: Inputs) -> None:
        """Lay them over the clouds that the water reflects."""
        for bank in self._far_to_near(time, view):
            dome.fill("clouds/dome.frag", {**inputs, **bank}, _THROUGH)

    def in_view(self, plan: FramePlan, inputs: Inputs) -> Inputs:
        """Inputs for `clouds/over.frag`. The `surface` target must have its sky marked."""
        time, view, quality = plan.time, plan.view, plan.quality
        key = (view.size, view_shrink(view, quality))
        sketch = self._view.hold(key, lambda: Sketch(self._device, *key))
        sketch.target.clear(alpha=1.0)
        self._tile.filter = quality.mip_filter
        marching = {
            "cloud_steps": _STEPS_FACTOR * quality.cloud_steps,
            "HAS_WISPS": quality.has_fine_detail,
        }
        inputs = {**inputs, "nearest_cloud": self._nearest(view)}
        for bank in self._far_to_near(time, view):
            rows = cloudy_rows(sketch, view, bank["cloud_base"])
            sketch.fill("clouds/bank.frag", {**inputs, **bank, **marching}, _THROUGH, rows)
        return {**inputs, "cloud_view": sketch.texture}

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _nearest(self, view: View) -> float:
        """No bank is nearer than this along the view axis."""
        beside = np.linalg.norm(self._places[:, :2] - view.ground, axis=1)
        beside -= SPAN_RADII / 2 * self._places[:, 3]
        ranges = np.maximum(beside, self._places[:, 2] - view.height)
        return max(float(ranges.min()), 0.0) / view.corner_stretch

    def _far_to_near(self, time: float, view: View) -> Iterator[Inputs]:
        distances = np.linalg.norm(self._places[:, :2] - view.ground, axis=1)
        for index in np.argsort(-distances, kind="stable").tolist():
            *position, altitude, radius = self._places[index]
            width, from_bank = _TILE_RADII * radius, view.ground - position
            blown = from_bank - self._wind * time + self._seeds[index] * width
            billows = placement(square_tiles(width), blown, strain=0)
            scale = _TILE_RADII / SPAN_RADII
            offset = (
                0.5 + from_bank / (SPAN_RADII * radius) - scale * np.array(billows[UNDER_ORIGIN])
            )
            yield {
                "IS_BANK": True,
                "HAS_WISPS": False,
                "bank": index,
                "tile_to_bank": (*offset, scale),
                "cloud_tile": self._tile,
                "cloud_placement": billows,
                "cloud_base": altitude,
                "cloud_thickness": _HEIGHT_RADII * radius,
                "log2_cloud_texel": math.log2(width / TILE_TEXELS),
            }
