"""What a pixel can show, and how each kind is shaded without touching the others' pixels."""

import enum

from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.render.targets import Targets

_DEPTH_PER_KIND = 1 / 16  # These two are as in surface/sort.frag.
_OPEN_WATER = 9


class Kind(enum.IntEnum):
    """The values of the `mask` pass."""

    SKY = 0
    WATER = 1
    LAND = 2
    OBJECT = 3


def needs_sorting(inputs: Inputs) -> bool:
    """Without solids or a camera that may be under water, all that is not sky is water."""
    return bool(inputs["HAS_SOLIDS"] or inputs["AMONG_WAVES"])


def sort_kinds(device: Device, targets: Targets, inputs: Inputs) -> None:
    """Overwrite the depth buffer with each pixel's kind, so that early depth tests pick them."""
    targets.depth.use()
    device.ctx.depth_func = "1"
    device.fill("surface/sort.frag", inputs)


def shade(device: Device, kind: Kind, fragment: str, inputs: Inputs) -> None:
    """Run a fragment shader on the pixels of one kind, on the side that `IS_UNDER` names.

    The depth test must be on.
    """
    if inputs["IS_UNDER"]:
        device.ctx.depth_func, depth = "==", (kind + len(Kind)) * _DEPTH_PER_KIND
    elif kind == Kind.SKY:
        device.ctx.depth_func, depth = "==", 1.0
    elif needs_sorting(inputs):
        device.ctx.depth_func, depth = "==", kind * _DEPTH_PER_KIND
    else:
        device.ctx.depth_func, depth = ">", 1.0
    device.fill(fragment, inputs, depth)


def shade_open_water(device: Device, fragment: str, inputs: Inputs) -> None:
    """The same for the water that `SPLITS_COAST` sets apart, which needs less of the shader."""
    device.ctx.depth_func = "=="
    offshore = {**inputs, "HAS_SEABED": False, "HAS_SURF": False}
    device.fill(fragment, offshore, _OPEN_WATER * _DEPTH_PER_KIND)
