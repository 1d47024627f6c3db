"""The surface's stage."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.bodies.bow_wave import HEIGHT_COLUMN
from ocean.geometry.view import Window
from ocean.gpu import Bindings, Bound, Device, KeyedResource, RenderTarget
from ocean.gpu.state import ADDITIVE, clear
from ocean.render.core.bindings.objects import WakeMap
from ocean.render.core.bindings.screen import Screen
from ocean.render.core.bindings.sea import (
    NO_RIPPLES,
    DisplacementBounds,
    FoamHistory,
    SeaView,
    Surface,
)
from ocean.render.core.bindings.terrain import Ground
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Seabed, Stage
from ocean.render.core.profile import Profile
from ocean.render.surface.grid_layout import CELLS_PER_BONE, lay_out_grid
from ocean.render.surface.grid_mesh import GridMesh, PosedGrid
from ocean.render.surface.waves import WaveTextures, swells
from ocean.scene import Scene
from ocean.scene.places import placed_coasts
from ocean.scene.schema import has_land
from ocean.waves.field import change_over
from ocean.waves.sea_states import SeaStates, sea_states
from ocean.waves.snapshot import SurfaceComponent
from ocean.world.impulses import Impulse
from ocean.world.state import Moment

if TYPE_CHECKING:  # It is imported by the first scene that needs it.
    from ocean.render.surface.ripples import RippleSet


class OtherMoves(Bindings, glsl="surface/moves.glsl"):
    """How far breakers and formulas move each pixel's water."""

    other_moves: moderngl.Texture


class SurfaceStage(Stage):
    """The waves, the ripples and the grid that they move."""

    waves: WaveTextures
    _scene: Scene

    def __init__(self, device: Device, profile: Profile, seabed: Seabed) -> None:
        super().__init__(device)
        self._profile, self._seabed = profile, seabed
        self._wave_textures: KeyedResource[WaveTextures] = self._resources.keyed()
        self._changes: KeyedResource[WaveTextures] = self._resources.keyed()
        self._ripples: KeyedResource[RippleSet] = self._resources.keyed()
        self._lay_out_grid = functools.lru_cache(maxsize=4)(lay_out_grid)
        self._landed: set[int] = set()
        self._impulses: tuple[Impulse, ...] = ()  # Held, so that their ids stay their own.

    @property
    def bounds(self) -> DisplacementBounds:
        """How far the surface can move."""
        waves = DisplacementBounds.of(self._field, has_land(self._scene))
        return waves + self._ripples.held.bounds if self._ripples.held else waves

    @property
    def seconds_behind(self) -> float:
        """How much of the ripples' time a hurried moment has left to replay."""
        return self._ripples.held.seconds_behind if self._ripples.held else 0.0

    def sync(self, scene: Scene) -> None:
        self._scene, sea = scene, sea_states(scene)
        self._field = sea.highest
        self.waves = self._wave_textures.get_or_create(WaveTextures, sea, self._profile)
        if scene.ripples or self._ripples.held or self._profile.expects_impulses:
            self._ripple_set()

    def advance(self, moment: Moment) -> None:
        """The wave layers have no memory, so they are transformed only as views need them."""
        self._field = moment.field
        self._land(moment.impulses)
        if self._ripples.held:
            with self._device.timed("ripples"):
                self._ripples.held.advance(moment)

    def ripples(self, near: Floats | None) -> Sequence[SurfaceComponent]:
        """Read back the patches of ripples: all, or those `near` some rest positions."""
        return self._ripples.held.samplers(near) if self._ripples.held else ()

    def prepare(
        self,
        ctx: ViewContext,
        ground: Ground,
        foam: FoamHistory,
        wakes: WakeMap,
        windows: Sequence[Window],
    ) -> tuple[SeaView, PosedGrid]:
        """Lay the grid out under a camera, or in its `windows`, and transform the waves."""
        timed, bounds, field = self._device.timed, self.bounds, ctx.field
        ripples, expects_impulses = self._ripples.held, self._profile.expects_impulses
        with timed("grid"):
            layout = self._lay_out_grid(
                ctx.view.over_origin, _with_bow_waves(bounds, ctx), ctx.quality.cell_pixels
            )
        with timed("waves"):
            surface = Surface(
                ground,
                self.waves.prepare(ctx, layout.finest_cell),
                swells(ctx, field, ground),
                ripples.prepare(ctx.view.origin_xz, expects_impulses) if ripples else NO_RIPPLES,
                foam,
                wakes,
            )
        displaces_bones = ctx.scene.grid.displace == "bone"
        with timed("grid"):
            drawn = layout.within(windows, bounds) if windows else layout
            grid = ctx.buffers.get("grid", GridMesh).pose(drawn, surface, displaces_bones)
        cell = layout.centre_cell * (CELLS_PER_BONE if displaces_bones else 1)
        return SeaView(surface, field, bounds, layout.nearest_m, cell, layout.is_among_waves), grid

    def moves(self, ctx: ViewContext, screen: Screen, sea: SeaView, seconds: float) -> Bound:
        """Return what says how far the water in the G-buffer moves in so many seconds."""
        field, surface = ctx.field, sea.surface
        changing = _steady(change_over(field, seconds))
        changes = self._changes.get_or_create(WaveTextures, changing, self._profile, True)
        # Breakers and formulas are no sine waves, so they are worked out at both times.
        has_others = bool(field.formulas or surface.swells.SWELL_COUNT)
        size = ctx.view.size if has_others else (1, 1)
        others = ctx.buffers.get("other moves", RenderTarget, size, dtype="f4")
        east, south = np.multiply(field.current, seconds).tolist()
        clear(others.framebuffer, east, 0, south, 0)
        for sign, offset in ((-1, 0), (1, seconds)) if has_others else ():
            then = replace(ctx, offset=offset)
            bindings = (
                surface.ground,
                swells(then, field, surface.ground),
                self.waves.formulas(then.time, ctx.water_origin),
            )
            others.draw(
                "surface/other_moves.frag",
                ADDITIVE,
                screen,
                bindings,
                direction=sign,
                cell_pixels=ctx.quality.cell_pixels,
            )
        moves = OtherMoves(other_moves=others.texture)
        return surface.ground, surface.swells, changes.per_pixel(ctx), moves

    def _land(self, impulses: tuple[Impulse, ...]) -> None:
        """Each disturbs the water once, even in a scene with no `[ripples]`."""
        if self._impulses and not impulses and self._ripples.held:
            self._ripples.held.forget_impulses()
        self._landed &= set(map(id, impulses))
        self._impulses = impulses
        for impulse in impulses:
            if id(impulse) not in self._landed:
                self._ripple_set().add_impulse(impulse)
                self._landed.add(id(impulse))

    def _ripple_set(self) -> "RippleSet":
        from ocean.render.surface.ripples import RippleSet

        scene = self._scene
        shaped_by = (scene.seed, scene.water.depth, scene.islands, placed_coasts(scene))
        ripples = self._ripples.get_or_create(RippleSet, self._seabed, *shaped_by)
        ripples.sync(scene)
        return ripples


_steady = functools.lru_cache(maxsize=1)(SeaStates)


def _with_bow_waves(bounds: DisplacementBounds, ctx: ViewContext) -> DisplacementBounds:
    """On a calm sea the grid must stay fine as far as they show. Steps spare it most changes."""
    highest = ctx.state.bodies.bow_waves[:, HEIGHT_COLUMN].max() if ctx.state.bodies else 0
    if highest <= 2 * bounds.typical_height:
        return bounds
    return replace(bounds, typical_height=math.ldexp(1, math.floor(math.log2(highest))))
