"""White water that tumbles on breaking crests, the spray that a gale tears off, and surf.

All are sprites, in nested squares around the camera.
"""

import itertools
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.wind import scene_wind
from ocean.gpu import QUAD_VERTICES, Bindings, Device, Mesh, ResourceOwner, quad_indices
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.bindings.screen import Noise, Screen
from ocean.render.core.bindings.sea import Surface
from ocean.render.core.bindings.sky import Light
from ocean.render.core.context import ViewContext
from ocean.waves.physics import towards
from ocean.waves.sea_states import wave_field

LEAST_TUMBLING_WIND, LEAST_SPRAY_WIND = 7.0, 13.0  # m/s
LOOP_SECONDS = 64.0

_FULL_SPRAY_WIND = 24.0  # m/s
_SPINDRIFT = (20.0, 35.0), (0.0, 0.6)  # By the wind in m/s, in deviations of the compression.
_FULL_SPRITES = 4096  # In a square. Fewer are each as much denser.
_DENSEST = 2.4  # Any denser, and each sprite would show as a ball of cotton.
_BLOWN_SHARE = 0.3
_SQUARES_M = (60.0, 190.0, 620.0)
_SURF_SQUARES_M = (80.0, 280.0, 1000.0)
SURF_REACH_M = 0.75 * max(_SURF_SQUARES_M)  # A sprite slides from its square to a crest or a cliff.
_SURF_MIST_SHARE, _FULL_SURF_SPRITES = 0.25, 2800
_BILLOW_TILE_HEIGHTS, _TUMBLING_S = 3.2, 7.0
_BILLOW_PERIOD = 10  # Tiles, after which the jets repeat too.
SQUARES = len(_SQUARES_M)


class _Squares(Bindings, glsl="particles/spray_sprite.glsl"):
    spray_time: float
    blown_sprites: int
    squares: Floats


class _Lumps(Bindings, glsl="particles/surf_sprite.glsl"):
    lump_scale: float


def _billows(ctx: ViewContext) -> dict[str, Any]:
    """Their pattern lies along the strongest waves' crests, and tumbles down their faces."""
    field = wave_field(ctx.state.moment.scene)
    x, z = field.swells[0].approach.heading if field.swells else (0, 1)
    across = np.array([-z, x]) / (_BILLOW_TILE_HEIGHTS * max(field.significant_height, 0.1))
    along = across if across @ ctx.view.axes[0, ::2] > 0 else -across
    origin = float(ctx.view.origin_xz @ along), ctx.time / _TUMBLING_S
    return {"along_crests": along, "billow_origin": np.mod(origin, _BILLOW_PERIOD)}


class Spray(ResourceOwner):
    """Works each sprite out once, which its corners then share."""

    _sides: tuple[float, ...] = _SQUARES_M
    _stretch = 2.3  # A sprite's width over its height.
    _smear = 0.14  # In a blown sprite's radii, for each m/s of wind.

    def __init__(self, device: Device, sprites: int) -> None:
        super().__init__(device)
        self._sprites = sprites
        self._places, self._lights = (self._resources.texture((sprites, SQUARES)) for _ in range(2))
        self._quads = self._resources.own(
            Mesh(device, "particles/spray.vert", indices=quad_indices(sprites))
        )

    def draw(
        self,
        ctx: ViewContext,
        radiance: moderngl.Framebuffer,
        screen: Screen,
        surface: Surface,
        light: Light,
        noise: Noise,
    ) -> None:
        """Blend them over the radiance, from the widest square to the nearest."""
        wind, squares = scene_wind(ctx.scene), self._place(ctx, screen, surface, light)
        billows = _billows(ctx)
        blown = QUAD_VERTICES * squares.blown_sprites
        kinds = {
            "particles/white_water.frag": range(blown, QUAD_VERTICES * self._sprites),
            "particles/mist.frag": range(blown),
        }
        for index, fragment in itertools.product(reversed(range(SQUARES)), kinds):
            if ctx.view.height < self._sides[index] / 2 and kinds[fragment]:
                self._quads.draw(
                    radiance,
                    fragment,
                    TRANSLUCENT,
                    kinds[fragment],
                    (screen, noise, squares, light),
                    sprite_places=self._places,
                    sprite_lights=self._lights,
                    square_index=index,
                    sprite_stretch=self._stretch,
                    mist_smear=self._smear * wind.speed * towards(wind.direction),
                    **billows,
                )

    def _place(self, ctx: ViewContext, screen: Screen, surface: Surface, light: Light) -> _Squares:
        """Place and light the sprites around a camera."""
        wind, is_blown = scene_wind(ctx.scene), ctx.wind.strongest.speed > LEAST_SPRAY_WIND
        squares = self._move_squares(ctx.time, ctx.water_origin, _BLOWN_SHARE * is_blown)
        self._device.run_kernel(
            "particles/spray_position.kernel",
            self._places,
            (screen, surface, squares),
            wind_velocity=-towards(wind.direction) * wind.speed,
        )
        strength = np.interp(wind.speed, (LEAST_SPRAY_WIND, _FULL_SPRAY_WIND), (0, 1))
        density = strength * _FULL_SPRITES / (_BLOWN_SHARE * self._sprites)
        self._device.run_kernel(
            "particles/spray_light.kernel",
            self._lights,
            (screen, surface, squares, light),
            sprite_places=self._places,
            spindrift=float(np.interp(wind.speed, *_SPINDRIFT)),
            spray_density=min(density, _DENSEST),
        )
        return squares

    def _move_squares(self, time: float, origin: Floats, blown_share: float) -> _Squares:
        return _Squares(
            spray_time=time % LOOP_SECONDS,
            blown_sprites=round(blown_share * self._sprites),
            squares=np.array([(*-origin / side % 1, side) for side in self._sides]),
        )


class SurfSpray(Spray):
    """The rollers and the splashes of breakers, and their bursts on cliffs."""

    _sides = _SURF_SQUARES_M
    _stretch, _smear = 1.1, 0.1

    def _place(self, ctx: ViewContext, screen: Screen, surface: Surface, light: Light) -> _Squares:
        squares = self._move_squares(ctx.time, ctx.view.origin_xz, _SURF_MIST_SHARE)
        lumps = _Lumps(lump_scale=(_FULL_SURF_SPRITES / self._sprites) ** 0.3)
        bindings = screen, surface, squares, lumps
        self._device.run_kernel("particles/surf_position.kernel", self._places, bindings)
        kernel = "particles/surf_light.kernel"
        self._device.run_kernel(kernel, self._lights, bindings, light, sprite_places=self._places)
        return squares
