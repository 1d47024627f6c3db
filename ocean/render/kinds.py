"""What a pixel can show, and how each kind is shaded without touching the others' pixels."""

import enum

from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.render.targets import Targets

_DEPTH_PER_KIND = 1 / 16  # As in surface/sort.frag.


class Kind(enum.IntEnum):
    """The values of the `mask` pass."""

    SKY = 0
    WATER = 1
    LAND = 2
    OBJECT = 3


def sort_kinds(device: Device, targets: Targets, inputs: Inputs) -> None:
    """Overwrite the depth buffer with each pixel's kind, so that early depth tests pick them."""
    targets.depth.use()
    device.ctx.depth_func = "1"
    device.fill("surface/sort.frag", inputs)


def shade(device: Device, kind: Kind, fragment: str, inputs: Inputs) -> None:
    """Run a fragment shader on the pixels of one kind. The depth test must be on."""
    if kind == Kind.SKY:
        device.ctx.depth_func, depth = "==", 1.0
    elif inputs["HAS_SOLIDS"]:
        device.ctx.depth_func, depth = "==", kind * _DEPTH_PER_KIND
    else:  # All that is not sky is water, and nothing needed sorting.
        device.ctx.depth_func, depth = ">", 1.0
    device.fill(fragment, inputs, depth)
