"""`PreparedObjects`: all that is in a scene's sea, as one view shows it."""

import itertools
import math

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers, Size
from ocean.bodies.state import BodyStates
from ocean.geometry.boxes import covering
from ocean.gpu import Bound, Device, ResourceOwner
from ocean.gpu.state import clear
from ocean.render.core.bindings.objects import SubmergedHulls
from ocean.render.core.bindings.screen import Noise, Projection
from ocean.render.core.bindings.sea import DisplacementBounds, Surface
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Drawable
from ocean.render.objects.flags import Flags, HoistedFlags
from ocean.render.objects.hull_spray import draw_hull_spray
from ocean.render.objects.instancing import hull_rows
from ocean.render.objects.lamps import LitLamps
from ocean.render.objects.model_batch import ModelBatch
from ocean.render.objects.model_mesh import ModelLibrary
from ocean.render.objects.wake_map import WakeCamera, WakeTargets, draw_wakes
from ocean.render.objects.water_masks import WaterMasks

_CORNERS = np.array(list(itertools.product((-0.5, 0.5), (0, 1), (-0.5, 0.5))))
_MARGIN_M = 0.4  # For waves, and for what they bend.

_LOWEST_SUN = 0.02  # The sine of its elevation. Any lower, a shadow on the sea has no end.


class SubmergedTarget(ResourceOwner):
    """A G-buffer of half a picture's size, since the waves blur it."""

    def __init__(self, device: Device, picture: Size) -> None:
        super().__init__(device)
        size = math.ceil(picture[0] / 2), math.ceil(picture[1] / 2)
        self.texture = self._resources.texture(size)
        depth = self._resources.depths(size)
        self.framebuffer = self._resources.framebuffer([self.texture], depth)


def wetted_corners(bodies: BodyStates, chosen: Integers) -> Floats:
    """(bodies, 8, 3): of a box around the wetted part of each."""
    sizes = bodies.table.extents[chosen] + 2 * _MARGIN_M
    sizes[:, 1] = -bodies.table.drafts[chosen] - 2 * _MARGIN_M
    wetted = _CORNERS * sizes[:, None] + (0, _MARGIN_M, 0)
    corners: Floats = bodies.positions[chosen, None] + wetted @ bodies.axes[chosen]
    return corners


class PreparedObjects:
    """Making one draws the view's wake map and, if it `is_lit`, the shadows."""

    def __init__(
        self,
        device: Device,
        ctx: ViewContext,
        library: ModelLibrary,
        masks: WaterMasks,
        flags: Flags | None,
        bounds: DisplacementBounds,
        noise: Noise,
        is_lit: bool,
    ) -> None:
        assert ctx.state.bodies
        self._device, self._ctx, view = device, ctx, ctx.view
        self._bodies = bodies = ctx.state.bodies.after(ctx.offset)
        self.batch = batch = ModelBatch(device, ctx, library, masks, bodies, is_lit)
        self._hulls = hull_rows(bodies, view)
        self.drawables: list[Drawable] = [batch]
        if flags:  # They come first, since the batch's water masks would hide what follows.
            flying = [index for index, looks in enumerate(bodies.table.looks) if looks.has_flag]
            levels = bodies.waterlines[:, 0]
            self.drawables.insert(0, HoistedFlags(flags, batch.poses, levels, flying))

        camera = WakeCamera.of(view, bounds)
        cameras = (camera, Projection.of(view, view.near_plane(0)))
        targets = ctx.buffers.get("wake map", WakeTargets, view.size, ctx.quality.wake_pixels)
        batch.cast_shadows(cameras)
        draw_wakes(ctx, targets, camera, bodies.stretches, self._hulls, noise)
        if is_lit and ctx.ephemeris.key_direction[1] > _LOWEST_SUN:
            batch.shade_sea(targets.marks, cameras)
        self.wakes = targets.bindings(camera, self._hulls[batch.highest_bows()])

    def refracted_hulls(self, camera: Bound) -> SubmergedHulls | None:
        """Draw what can show of the hulls through the surface."""
        view, showing = self._ctx.view, self.batch.showing
        if view.height <= 0 or not len(showing):
            return None
        with self._device.timed("hulls"):
            target = self._ctx.buffers.get("refracted hulls", SubmergedTarget, view.size)
            clear(target.framebuffer, depths=True)
            self.batch.draw_refracted(target.framebuffer, camera)
        corners, spare = wetted_corners(self._bodies, showing), self._ctx.profile.pixels_a_draw
        boxes = view.boxes_around(corners if spare < math.inf else corners.reshape(1, -1, 3))
        boxes += [(0, 0, 1, 1)] * self._device.is_warming_up
        return SubmergedHulls(target.texture, covering(boxes, spare))

    def lamps(self) -> LitLamps | None:
        """Return the lamps that are on, if any."""
        return LitLamps.of(self._ctx, self._bodies) if self._ctx.ephemeris.are_lamps_lit else None

    def draw_blended(self, radiance: moderngl.Framebuffer, lit: Bound, surface: Surface) -> None:
        """Blend wires, glass, and the spray of hulls, over the radiance."""
        with self._device.timed("spray"):
            if self._ctx.view.height > 0:
                self.batch.draw_wires(radiance, (lit, surface.ground))
                self.batch.draw_blended(radiance, (lit, surface.ground))
                showing = self.batch.showing
                draw_hull_spray(
                    self._ctx, radiance, self._bodies, self._hulls, showing, (lit, surface)
                )
