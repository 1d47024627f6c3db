"""`ModelBatch`: draws all the models in a scene's sea."""

import enum
import functools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.bodies.bow_wave import HEIGHT_COLUMN
from ocean.bodies.state import BodyStates
from ocean.geometry.view import Spheres, View
from ocean.gpu import Device
from ocean.gpu.bindings import Bound
from ocean.gpu.shader import Copies
from ocean.gpu.state import ADDITIVE, OPAQUE, TRANSLUCENT, DrawState, clear
from ocean.render.core.bindings.objects import MAX_BOW_WAVES, MAX_LAND_CASTERS, ObjectShadows
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Enclosure, GeometryPass
from ocean.render.objects.instancing import OBJECT_SHADING, pose_rows
from ocean.render.objects.materials import MaterialBindings
from ocean.render.objects.model_mesh import FULL_DETAIL, MODEL_SHADER, ModelLibrary, Occlusion
from ocean.render.objects.shadow_atlas import ShadowAtlas, plan_atlas, sun_axes
from ocean.render.objects.water_masks import WaterMasks
from ocean.render.objects.wire_ribbons import draw_wires, wire_rows
from ocean.scene.schema import has_land

_LEAST_WIRED_PIXELS, _LEAST_MASKED_PIXELS = 4.0, 8.0  # Of a body's radius on the screen.
_LEAST_DETAILED_PIXELS = 25.0
_LEAST_BOW_WAVE_PIXELS = 0.5
_COARSEST_SHARED = 3  # In shadows and in the water, a coarser level would save less than its draw.
_SHADOW_SLACK_M = 2.0  # Waves carry a shadow about this far.
_SHADOW_COLUMNS = slice(-8, -1)  # Of a row of `INSTANCE_LAYOUT`: a sphere, and its tile.
_WIRE_PIXELS = 1.0  # A thinner wire would fall between a pixel's samples.
_IN_TILE = replace(OPAQUE, clip_planes=4)


class ModelPass(enum.IntEnum):
    """As the camera sees it, or the sun; as a shadow on the sea; through the surface, or in it."""

    CAMERA = 0
    SUN = 1
    SEA = 2
    REFRACTED = 3
    MIRRORED = 4


# Vertices this close together on the screen may be merged.
_CLUSTER_PIXELS = {
    ModelPass.CAMERA: 2.5,
    ModelPass.SUN: 6.0,
    ModelPass.SEA: 12.0,
    ModelPass.REFRACTED: 12.0,
    ModelPass.MIRRORED: 4.0,
}
# A blended material counts as solid from this alpha up: where the rest of it is blended in later;
# in shadows and reflections; and in the data passes and under water, where glass is better kept.
_SOLID_BEFORE_BLENDING, _SOLID_IN_SHADOWS, _SOLID_UNBLENDED = 0.9, 0.5, 0.1


class _Look(NamedTuple):
    """What the copies in one call share."""

    material: MaterialBindings
    is_see_through: bool
    occlusion: Occlusion | tuple[()]


class ModelBatch:
    """The `Drawable` of all the bodies, at the instant that one view shows."""

    shading_model = OBJECT_SHADING

    def __init__(
        self,
        device: Device,
        ctx: ViewContext,
        library: ModelLibrary,
        masks: WaterMasks,
        bodies: BodyStates,
        is_lit: bool,
    ) -> None:
        """If it `is_lit`, it lays out the shadow atlas."""
        self._device, self._library, self._masks, self._bodies = device, library, masks, bodies
        self._view, self._samples, self._buffers = ctx.view, len(ctx.quality.samples), ctx.buffers
        view, spheres, self._sun = ctx.view, bodies.spheres, ctx.ephemeris.key_direction
        self._ranges, self._seen = spheres.ranges(view), self._within(spheres, view)
        self._pixels = spheres.pixels(view, self._ranges)
        if device.is_warming_up:
            self._pixels = np.full(len(bodies), 2 * _LEAST_DETAILED_PIXELS)
        self._octaves = (np.log2(self._pixels) + library.level_offsets).tolist()
        self.showing: Integers = self._seen[self._pixels[self._seen] > _LEAST_DETAILED_PIXELS]
        """The bodies in view that are large enough for refracted hulls and spray."""

        sunlit = self._seen[:0]
        if is_lit and self._sun[1] > 0:
            sunlit = (
                np.union1d(self._seen, self._shading_sea()) if has_land(ctx.scene) else self._seen
            )
        self._plan = plan_atlas(spheres, sunlit, self._pixels, self._samples, self._sun)
        self._atlas = ctx.buffers.get("shadow atlas", ShadowAtlas, self._plan.side)

        self.poses = pose_rows(bodies, view)
        """A row of `POSE_LAYOUT` for each body."""
        labels, tiles = bodies.table.instances, np.zeros((len(bodies), 8))
        tiles[:, :3], tiles[:, 3] = spheres.centres, spheres.radii
        tiles[:, 0:3:2] -= view.origin_xz
        tiles[self._plan.owners, 4:7] = self._plan.tiles
        looks = bodies.wet_heights, bodies.table.paints, labels[:, None], library.fits
        water = bodies.waterlines, bodies.table.lengths[:, None], library.widenings[:, None]
        self._rows = np.concatenate([self.poses, *looks, *water, tiles], axis=1, dtype=np.float32)
        self.shadows = self._shadows(tiles[self._plan.owners[:MAX_LAND_CASTERS]])

    def distance(self, view: View) -> float:
        return max(float((self._ranges - self._bodies.spheres.radii).min()), 0.0)

    def highest_bows(self) -> Integers:
        """The bodies in view whose bow waves stand highest on the screen."""
        bodies, seen = self._bodies, self._seen
        pixels = (bodies.bow_waves[:, HEIGHT_COLUMN] * self._pixels / bodies.table.radii)[seen]
        highest = np.argsort(-pixels, kind="stable")[:MAX_BOW_WAVES]
        shown: Integers = seen[highest[pixels[highest] > _LEAST_BOW_WAVE_PIXELS]]
        return shown

    def cast_shadows(self, camera: Bound) -> None:
        """Fill the shadow atlas."""
        casters, framebuffer = self._plan.casters, self._atlas.framebuffer
        if len(casters):
            clear(framebuffer, depths=True)
        rows = self._rows[casters]
        rows[:, _SHADOW_COLUMNS] = self._rows[self._plan.receivers, _SHADOW_COLUMNS]
        copies = self._copies(casters, ModelPass.SUN, self._view, rows)
        self._draw(
            framebuffer, "objects/shadow.frag", ModelPass.SUN, copies, camera, state=_IN_TILE
        )

    def shade_sea(self, target: moderngl.Framebuffer, camera: Bound) -> None:
        """Add the shadows that can be seen on the still sea to the wake map."""
        copies = self._copies(self._shading_sea(), ModelPass.SEA, self._view)
        self._draw(target, "objects/shadow.frag", ModelPass.SEA, copies, camera, state=ADDITIVE)

    def draw(self, geometry: GeometryPass) -> None:
        """Record the bodies, and the water masks that keep the sea out of open boats."""
        if geometry.is_reflection:
            shift = 2 * float(np.abs(self._bodies.waterlines[:, 0]).max())  # As model.vert has it.
            self._record(self._within(self._bodies.spheres, geometry.ctx.view, shift), geometry)
        else:
            self._record(self._seen, geometry)
            near = self._seen[self._pixels[self._seen] > _LEAST_MASKED_PIXELS].tolist()
            shapes = self._bodies.table.shapes
            self._masks.draw(geometry.target, shapes, near, self.poses, geometry.projection)

    def draw_blended(self, radiance: moderngl.Framebuffer, lit: Bound) -> None:
        """Lay their see-through parts over the radiance, the farthest object first."""
        if self._library.has_see_through_parts:
            order = self._seen[np.argsort(-self._ranges[self._seen], kind="stable")]
            fragment, kind = "objects/model_blended.frag", ModelPass.CAMERA
            copies = self._copies(order, kind, self._view, is_shaded=True)
            copies = {key: each for key, each in copies.items() if key.is_see_through}
            self._draw(radiance, fragment, kind, copies, lit, _SOLID_BEFORE_BLENDING, TRANSLUCENT)

    def draw_wires(self, radiance: moderngl.Framebuffer, lit: Bound) -> None:
        """Lay over the radiance the wires that were too thin for the G-buffer."""
        if self._library.has_wires:
            thinnest = {index: self._thinnest_solids[index] for index in self._seen.tolist()}
            rows = wire_rows(self._library, self._bodies, self.poses, thinnest)
            draw_wires(self._buffers, radiance, rows, lit)

    def enclosure(self) -> Enclosure | None:
        """What draws the hull that the camera is inside, if it is inside one."""
        for index in np.flatnonzero(self._ranges < self._bodies.spheres.radii).tolist():
            body = self._bodies[index]
            if body.shape.keeps_dry(body.axes @ (self._view.camera.position - body.position)):
                return functools.partial(self._record, np.array([index]))
        return None

    def draw_refracted(self, target: moderngl.Framebuffer, camera: Bound) -> None:
        """Record those that are `showing` in a G-buffer of their own."""
        copies = self._copies(self.showing, ModelPass.REFRACTED, self._view)
        self._draw(target, "objects/model.frag", ModelPass.REFRACTED, copies, camera)

    @functools.cached_property
    def _thinnest_solids(self) -> list[float]:
        """The diameter, in the model's units, under which each body's wires are drawn as lines."""
        pixels = self._bodies.table.radii / self._library.fits[:, 3] / self._pixels
        width = _WIRE_PIXELS * self._view.pixel_width / math.sqrt(self._samples)
        diameters = np.exp2(np.rint(np.log2(width * pixels)))  # Rounding lets bodies share draws.
        thinnest: list[float] = (diameters * (self._pixels > _LEAST_WIRED_PIXELS)).tolist()
        return thinnest

    def _shading_sea(self) -> Integers:
        """The bodies whose shadows on the still sea may be in view."""
        (centres, radii), sun = self._bodies.spheres, np.array(self._sun)
        shadows = Spheres(centres - centres[:, 1:2] / sun[1] * sun, radii / sun[1] + radii)
        return self._within(shadows, self._view, _SHADOW_SLACK_M)

    def _shadows(self, land_casters: Floats) -> ObjectShadows:
        rows = np.ones((MAX_LAND_CASTERS, 8))
        rows[: len(land_casters)] = land_casters
        return ObjectShadows(
            sun_axes=sun_axes(self._sun),
            shadow_atlas=self._atlas.depths,
            shadow_texel=1 / self._plan.side,
            land_casters=len(land_casters),
            land_caster_rows=rows,
        )

    def _within(self, spheres: Spheres, view: View, margin_m: float = 0.0) -> Integers:
        return np.flatnonzero(spheres.in_view(view, margin_m) | self._device.is_warming_up)

    def _record(self, chosen: Integers, geometry: GeometryPass) -> None:
        fragment = "objects/model.frag" if geometry.is_lit else "objects/model_data.frag"
        kind = ModelPass.MIRRORED if geometry.is_reflection else ModelPass.CAMERA
        view, solid_alpha = geometry.ctx.view, _SOLID_IN_SHADOWS
        is_shaded = geometry.is_lit and not geometry.is_reflection
        blends = is_shaded and view.height > 0
        if not geometry.is_reflection:
            solid_alpha = _SOLID_BEFORE_BLENDING if blends else _SOLID_UNBLENDED
        copies = self._copies(chosen, kind, view, is_shaded=is_shaded, has_wires=not blends)
        bindings = geometry.projection, geometry.noise
        self._draw(geometry.target, fragment, kind, copies, bindings, solid_alpha)

    def _draw(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        kind: ModelPass,
        copies: dict[_Look, list[Copies]],
        bindings: Bound,
        solid_alpha: float = _SOLID_IN_SHADOWS,
        state: DrawState = OPAQUE,
    ) -> None:
        """A see-through part counts as solid from `solid_alpha` up."""
        values: dict[str, Any] = {"PASS": int(kind), "IS_REFLECTION": kind == ModelPass.MIRRORED}
        for (material, is_see_through, occlusion), own in copies.items():
            if is_see_through:
                material = replace(material, HAS_CUT_OUTS=True, alpha_cutoff=solid_alpha)
            shaders, bound = (MODEL_SHADER, fragment), (material, occlusion, self.shadows, bindings)
            self._device.draw_meshes(target, shaders, state, own, bound, **values)

    def _copies(
        self,
        chosen: Integers,
        kind: ModelPass,
        view: View,
        rows: Floats | None = None,
        is_shaded: bool = False,
        has_wires: bool = True,
    ) -> dict[_Look, list[Copies]]:
        """Return the draws for some bodies. One has all of a model at one level."""
        rows = self._rows[chosen] if rows is None else rows
        groups: dict[tuple[int, int, float], list[int]] = defaultdict(list)
        for row, (index, level) in enumerate(self._levels(chosen, kind, view)):
            thinnest = 0.0 if has_wires else self._thinnest_solids[index]
            groups[self._library.mesh_indices[index], level, thinnest].append(row)
        copies: dict[_Look, list[Copies]] = defaultdict(list)
        for (mesh_index, level, thinnest), members in groups.items():
            mesh, own = self._library.meshes[mesh_index], rows.take(members, axis=0)
            own[:, -1] = 2.0**-level
            for run in mesh.runs(level):
                look = _Look(run.material, run.is_see_through, mesh.occlusion if is_shaded else ())
                copies[look].append((run.mesh, run.without_wires(thinnest), own))
        return copies

    def _levels(self, chosen: Integers, kind: ModelPass, view: View) -> Iterator[tuple[int, int]]:
        # A pixel with several samples can show parts that are much finer than it.
        spacing = _CLUSTER_PIXELS[kind] / self._samples ** (2 if kind == ModelPass.CAMERA else 1)
        spacing *= max(view.pixel_width, 1) ** 0.5 * self._view.focal_length / view.focal_length
        coarsest, offset = 1 if kind == ModelPass.CAMERA else _COARSEST_SHARED, math.log2(spacing)
        for index in chosen.tolist():
            yield index, min(max(math.ceil(self._octaves[index] - offset), coarsest), FULL_DETAIL)
