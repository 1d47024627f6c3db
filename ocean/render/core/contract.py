"""What the pipeline asks of a stage, and what stages ask of each other without an import."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import moderngl

from ocean.arrays import Floats
from ocean.geometry.view import View
from ocean.gpu import ResourceOwner
from ocean.gpu.state import FRONT_FACES, OPAQUE, DrawState, clear
from ocean.render.core.bindings.screen import Noise, Projection, Screen
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.bindings.sky import Daylight
from ocean.render.core.bindings.terrain import Ground
from ocean.render.core.context import ViewContext
from ocean.render.core.gbuffer import FrameTargets, MaterialClass
from ocean.render.core.still_solids import KeptPixels, StillSolids
from ocean.scene import Scene
from ocean.world.state import Moment


class Stage(ResourceOwner):
    """One feature of the renderer. It does nothing in a scene that does not use it.

    Its other methods each take a `ViewContext` and the typed values that they need, and either
    return a typed value or draw. What depends on the camera is kept in the context's `buffers`.
    """

    def sync(self, scene: Scene) -> None:
        """Rebuild whatever a change of scene requires."""

    def advance(self, moment: Moment) -> None:
        """Simulate up to a moment. The result serves every camera."""


@dataclass(frozen=True)
class ShadingModel:
    """The fragment shaders for the pixels of one material class."""

    material_class: MaterialClass
    in_air: str
    underwater: str
    normals: str
    material: str | None = None
    """A first pass, whose result `in_air` reads as `materials`."""
    is_still: bool = False
    """Whether its solids and their materials never change, so that their pixels can be kept."""


@dataclass(frozen=True)
class UnderwaterCulling:
    """How much can be seen of what lies under the still sea, in metres."""

    trough: float = 0.0
    """Waves can lay it bare down to this depth."""
    sight: float = 0.0
    """A camera that may be under water sees all of it within this range."""


@dataclass(frozen=True)
class GeometryPass:
    """One filling of a G-buffer."""

    ctx: ViewContext
    target: moderngl.Framebuffer
    projection: Projection
    noise: Noise
    culling: UnderwaterCulling
    is_lit: bool = True
    """Otherwise an object records its instance in place of its material."""
    is_reflection: bool = False
    may_keep: bool = False
    """Whether the next frame's pass is likely to be the same, should the camera stand still."""

    @property
    def closed_solid(self) -> DrawState:
        """For what shows no back faces. A mirrored camera sees the land's, from under the shore."""
        return OPAQUE if self.is_reflection else FRONT_FACES


Enclosure = Callable[[GeometryPass], None]
"""Records the hull that the camera is inside."""


class Drawable(Protocol):
    """Something solid."""

    shading_model: ShadingModel

    def distance(self, view: View) -> float:
        """None of it is nearer to the camera than this, in metres."""

    def draw(self, geometry: GeometryPass) -> None:
        """Record it in a G-buffer."""


def shading_models_of(solids: Iterable[Drawable]) -> list[ShadingModel]:
    """Return each shading model once."""
    return list(dict.fromkeys(solid.shading_model for solid in solids))


def draw_solids(geometry: GeometryPass, solids: Sequence[Drawable]) -> KeptPixels | None:
    """Start a G-buffer with the solids. Return the still ones' pixels, if those were kept."""
    ctx, stills = geometry.ctx, [each for each in solids if each.shading_model.is_still]

    def draw_stills(target: moderngl.Framebuffer) -> None:
        for solid in stills:
            solid.draw(replace(geometry, target=target))

    key = None
    if stills and geometry.may_keep:
        land = ctx.scene, ctx.state.moment.quakes, ctx.ephemeris.key_direction
        key = land, ctx.view, ctx.quality, geometry.projection.near_plane, geometry.culling
    name = "still solids" + " mirrored" * geometry.is_reflection + " unlit" * (not geometry.is_lit)
    kept = ctx.buffers.get(name, StillSolids).start(geometry.target, key, draw_stills)
    for solid in solids:
        if solid not in stills:
            solid.draw(geometry)
    return kept


class Seabed(Protocol):
    """What the sea asks of the terrain."""

    def final_ground(self, origin: Floats) -> Ground:
        """Return the ground as the last quake leaves it, with positions measured from `origin`."""


class SeaMesh(Protocol):
    """The sea's grid, posed under one camera."""

    def draw(self, geometry: GeometryPass, sea: SeaView) -> None:
        """Record the water in a G-buffer."""

    def draw_wireframe(self, picture: moderngl.Framebuffer, projection: Projection) -> None:
        """Draw the grid over a picture whose depth buffer holds the geometry."""


@dataclass(frozen=True)
class PreparedView:
    """A view's geometry. It is prepared once, and can be drawn for any number of samples."""

    ctx: ViewContext
    targets: FrameTargets
    sea: SeaView
    grid: SeaMesh
    solids: Sequence[Drawable]
    screen: Screen
    noise: Noise
    culling: UnderwaterCulling
    is_lit: bool
    has_silhouettes: bool
    """Otherwise all that is not sky is water seen from above, and needs no classifying."""
    enclosure: Enclosure | None = None
    daylight: Daylight | None = None
    """The light that it was shaded by, if it was."""

    def draw(self, projection: Projection) -> KeptPixels | None:
        """Fill the G-buffer afresh. The result is that of `draw_solids`."""
        ctx, target = self.ctx, self.targets.gbuffer
        may_keep = self.is_lit and len(ctx.quality.samples) == 1 and not self.sea.is_among_waves
        geometry = GeometryPass(
            ctx, target, projection, self.noise, self.culling, self.is_lit, may_keep=may_keep
        )
        kept = draw_solids(geometry, self.solids)
        self.grid.draw(geometry, self.sea)
        if self.enclosure:  # The sea runs through a hull, and must not show inside it.
            clear(self.targets.depth, depths=True)
            self.enclosure(geometry)
        return kept
