"""What a software driver is spared in a large picture. A GPU is spared nothing."""

import math
from collections.abc import Collection
from dataclasses import replace

import moderngl

from ocean.gpu.device import Device
from ocean.memo import remember_last
from ocean.render.plan import FramePlan
from ocean.render.targets import Targets
from ocean.render.view import View
from ocean.render.water import seabed_sight
from ocean.render.world import World

_LARGE_COLUMNS = 960
# From `surf_at` in foam/cover.glsl. There is no surf in water this many wave heights deep, unless
# a wave stands this share of the depth above the others.
_SURF_HEIGHTS, _LEAST_BREAKING_SHARE = 3.6, 0.1


def spared(plan: FramePlan, device: Device, world: World) -> FramePlan:
    """The plan for the lit passes. Its view may have fewer pixels, which `widen` makes up for."""
    view, quality = plan.view, plan.quality
    if not device.driver.is_software or view.size[0] < _LARGE_COLUMNS:
        return plan
    # A smooth sea's crests stand out against each other, where a random sea's texture hides them.
    if world.waves.field.cascades and not world.solids and view.height > world.reach.vertical:
        quality = quality.for_open_water()
    if not plan.scene.grid.wireframe and quality.cpu_shares != (1, 1):
        view = _coarser(view, quality.cpu_shares)
    return replace(plan, view=view, quality=quality, coast_depth=_coast_depth(plan, world))


@remember_last
def _coarser(view: View, shares: tuple[float, float]) -> View:
    """The same view with that share of its columns, and of its rows."""
    full_width, full_height = view.size
    width, height = math.ceil(full_width * shares[0]), math.ceil(full_height * shares[1])
    return View(view.camera, (width, height), full_width / width * height / full_height)


def _coast_depth(plan: FramePlan, world: World) -> float:
    """Where the shore's effects end. It is 0 if there is no shore, or no water that deep."""
    if not world.terrain:
        return 0.0
    reach = world.reach
    towering = (reach.vertical - world.waves.field.significant_height) / _LEAST_BREAKING_SHARE
    depth = max(seabed_sight(plan.scene.water), _SURF_HEIGHTS * reach.typical_height, towering)
    return depth if depth < world.terrain.seabed_depth else 0.0


def widen(device: Device, fewer: Targets, targets: Targets, passes: Collection[str]) -> None:
    """Stretch `color` and `hdr`, or whichever is among the passes, over the whole frame."""
    pairs = {"color": (fewer.colour, targets.colour), "hdr": (fewer.radiance, targets.radiance)}
    device.ctx.enable_only(moderngl.NOTHING)
    (width, height), (full_width, full_height) = fewer.size, targets.size
    inputs = {
        "ADDS_ROWS": height != full_height,
        "source_scale": (width / full_width, height / full_height),
        "source_size": (width, height),
    }
    for source, target in (pairs[name] for name in passes):
        target.use()
        device.fill("tone/widen.frag", {**inputs, "source": source.color_attachments[0]})
