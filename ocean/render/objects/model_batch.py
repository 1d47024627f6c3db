"""`ModelBatch`: draws all the models in a scene's sea."""

import enum
import functools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.bodies.state import BodyStates
from ocean.geometry.view import Spheres, View
from ocean.gpu import Device
from ocean.gpu.bindings import Bound
from ocean.gpu.shader import Copies
from ocean.gpu.state import ADDITIVE, OPAQUE, TRANSLUCENT, DrawState, clear
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Enclosure, GeometryPass
from ocean.render.objects.instancing import OBJECT_SHADING, pose_rows
from ocean.render.objects.materials import MaterialBindings
from ocean.render.objects.model_mesh import FULL_DETAIL, MODEL_SHADER, ModelLibrary
from ocean.render.objects.shadow_atlas import SHADOW_TILES, ShadowAtlas, tile_texels
from ocean.render.objects.water_masks import WaterMasks

_LEAST_SHADOWED_PIXELS, _LEAST_MASKED_PIXELS = 12.0, 8.0  # Of a body's radius on the screen.
_LEAST_DETAILED_PIXELS = 25.0
_COARSEST_SHARED = 3  # In shadows and in the water, a coarser level would save less than its draw.
_SHADOW_SLACK_M = 2.0  # Waves carry a shadow about this far.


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
        """If it `is_lit`, each of the largest bodies in view gets a tile of the shadow atlas."""
        self._device, self._library, self._masks, self._bodies = device, library, masks, bodies
        self._view, self._samples = view, samples = ctx.view, len(ctx.quality.samples)
        spheres, sun = bodies.spheres, ctx.ephemeris.key_direction
        self._ranges, self._seen = spheres.ranges(view), self._within(spheres, view)
        self._pixels = spheres.pixels(view, self._ranges)
        if device.is_warming_up:
            self._pixels = np.full(len(bodies), 2 * _LEAST_DETAILED_PIXELS)
        self._octaves = (np.log2(self._pixels) + library.level_offsets).tolist()
        self.showing: Integers = self._seen[self._pixels[self._seen] > _LEAST_DETAILED_PIXELS]
        """The bodies in view that are large enough for refracted hulls and spray."""

        sunlit = self._seen if is_lit and sun[1] > 0 else self._seen[:0]
        largest = sunlit[np.argsort(-self._pixels[sunlit], kind="stable")[: SHADOW_TILES**2]]
        self._shadowed = largest[self._pixels[largest] > _LEAST_SHADOWED_PIXELS]
        texels = tile_texels(2 * samples * self._pixels[largest].max(initial=0))
        self._atlas = ctx.buffers.get("shadow atlas", ShadowAtlas, texels)
        self._sun = self._atlas.seen_from(sun)

        self.poses = pose_rows(bodies, view)
        """A row of `POSE_LAYOUT` for each body."""
        labels, tiles = np.arange(1.0, len(bodies) + 1), np.ones((len(bodies), 3))
        labels[len(ctx.scene.objects) + len(ctx.scene.buoys) :] = 0  # Fixtures have none.
        tiles[:, 0] = -1
        for tile, index in enumerate(self._shadowed.tolist()):
            tiles[index, :2] = tile, tile_texels(2 * samples * self._pixels[index]) / texels
        looks = bodies.wet_heights, bodies.table.paints, labels[:, None], library.fits, tiles
        self._rows = np.concatenate([self.poses, *looks], axis=1, dtype=np.float32)

    def distance(self, view: View) -> float:
        return max(float((self._ranges - self._bodies.spheres.radii).min()), 0.0)

    def cast_shadows(self, camera: Bound) -> None:
        """Fill the shadow atlas."""
        if len(self._shadowed):
            clear(self._atlas.framebuffer, depths=True)
        copies = self._copies(self._shadowed, ModelPass.SUN, self._view)
        self._draw(self._atlas.framebuffer, "objects/shadow.frag", ModelPass.SUN, copies, camera)

    def shade_sea(self, target: moderngl.Framebuffer, camera: Bound) -> None:
        """Add the shadows that can be seen on the still sea to the wake map."""
        (centres, radii), sun = self._bodies.spheres, self._sun.sun_axes[2]
        shadows = Spheres(centres - centres[:, 1:2] / sun[1] * sun, radii / sun[1] + radii)
        chosen = self._within(shadows, self._view, _SHADOW_SLACK_M)
        copies = self._copies(chosen, ModelPass.SEA, self._view)
        self._draw(target, "objects/shadow.frag", ModelPass.SEA, copies, camera, state=ADDITIVE)

    def draw(self, geometry: GeometryPass) -> None:
        """Record the bodies, and the water masks that keep the sea out of open boats."""
        if geometry.is_reflection:
            self._record(self._within(self._bodies.spheres, geometry.ctx.view), geometry)
        else:
            self._record(self._seen, geometry)
            near = self._seen[self._pixels[self._seen] > _LEAST_MASKED_PIXELS].tolist()
            self._masks.draw(geometry.target, near, self.poses, geometry.projection)

    def draw_blended(self, radiance: moderngl.Framebuffer, lit: Bound) -> None:
        """Lay their see-through parts over the radiance, the farthest object first."""
        if self._library.has_see_through_parts and self._view.height > 0:
            order = self._seen[np.argsort(-self._ranges[self._seen], kind="stable")]
            fragment, kind = "objects/model_blended.frag", ModelPass.CAMERA
            copies = self._copies(order, kind, self._view)
            copies = {key: each for key, each in copies.items() if key[1]}
            self._draw(radiance, fragment, kind, copies, lit, _SOLID_BEFORE_BLENDING, TRANSLUCENT)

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

    def _within(self, spheres: Spheres, view: View, margin_m: float = 0.0) -> Integers:
        return np.flatnonzero(spheres.in_view(view, margin_m) | self._device.is_warming_up)

    def _record(self, chosen: Integers, geometry: GeometryPass) -> None:
        fragment = "objects/model.frag" if geometry.is_lit else "objects/model_data.frag"
        kind = ModelPass.MIRRORED if geometry.is_reflection else ModelPass.CAMERA
        view, solid_alpha = geometry.ctx.view, _SOLID_IN_SHADOWS
        if not geometry.is_reflection:
            blends = geometry.is_lit and view.height > 0
            solid_alpha = _SOLID_BEFORE_BLENDING if blends else _SOLID_UNBLENDED
        copies, bindings = self._copies(chosen, kind, view), (geometry.projection, geometry.noise)
        self._draw(geometry.target, fragment, kind, copies, bindings, solid_alpha)

    def _draw(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        kind: ModelPass,
        copies: dict[tuple[MaterialBindings, bool], list[Copies]],
        bindings: Bound,
        solid_alpha: float = _SOLID_IN_SHADOWS,
        state: DrawState = OPAQUE,
    ) -> None:
        """A see-through part counts as solid from `solid_alpha` up."""
        values: dict[str, Any] = {"PASS": int(kind), "IS_REFLECTION": kind == ModelPass.MIRRORED}
        for (material, is_see_through), own in copies.items():
            if is_see_through:
                material = replace(material, HAS_CUT_OUTS=True, alpha_cutoff=solid_alpha)
            shaders, bound = (MODEL_SHADER, fragment), (material, self._sun, bindings)
            self._device.draw_meshes(target, shaders, state, own, bound, **values)

    def _copies(
        self, chosen: Integers, kind: ModelPass, view: View
    ) -> dict[tuple[MaterialBindings, bool], list[Copies]]:
        """Return the draws for some bodies, by material. One has all of a model at one level."""
        copies: dict[tuple[MaterialBindings, bool], list[Copies]] = defaultdict(list)
        for mesh_index, level, rows in self._groups(chosen, kind, view):
            for run in self._library.meshes[mesh_index].runs(level):
                copies[run.material, run.is_see_through].append((run.mesh, run.indices, rows))
        return copies

    def _groups(
        self, chosen: Integers, kind: ModelPass, view: View
    ) -> Iterator[tuple[int, int, Floats]]:
        # A pixel with several samples can show ropes and rails that are much finer than it.
        spacing = _CLUSTER_PIXELS[kind] / self._samples ** (2 if kind == ModelPass.CAMERA else 1)
        spacing *= max(view.pixel_width, 1) ** 0.5 * self._view.focal_length / view.focal_length
        coarsest, groups = 1 if kind == ModelPass.CAMERA else _COARSEST_SHARED, defaultdict(list)
        offset, meshes = math.log2(spacing), self._library.mesh_indices
        for index in chosen.tolist():
            level = min(max(math.ceil(self._octaves[index] - offset), coarsest), FULL_DETAIL)
            groups[meshes[index], level].append(index)
        for (mesh_index, level), members in groups.items():
            rows = self._rows.take(members, axis=0)
            rows[:, -1] = 2.0**-level
            yield mesh_index, level, rows
