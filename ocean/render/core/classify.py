"""Sorts pixels into classes by the depth test, so that each has a shader of its own.

Early depth tests skip the other classes' pixels on every driver, where a branch or a `discard`
would save a software driver nothing.
"""

from dataclasses import dataclass

import moderngl

from ocean.gpu import Bound, Device
from ocean.gpu.state import ADD, DrawState
from ocean.render.core.bindings.screen import Screen
from ocean.render.core.bindings.terrain import Ground
from ocean.render.core.gbuffer import MaterialClass

UNDERWATER_OFFSET = len(MaterialClass)  # Added to the material class of a pixel under water.
OPEN_WATER = 2 * len(MaterialClass) + 1  # The class of water that is far from any shore.
# Classes count down from a depth of 1, which is the sky's. Each is then exact in float32, and so
# little above a 24-bit value that a driver stores the same one whether it rounds or truncates.
DEPTH_PER_CLASS = 2.0**-12

_BOTTOMLESS_M = 1e30
_WRITE_CLASSES = DrawState(depth_test="1", writes_depth=True)


def class_depth(pixel_class: int) -> float:
    """The depth that marks a class."""
    return 1 - pixel_class * DEPTH_PER_CLASS


def classify(
    device: Device,
    depths: moderngl.Framebuffer,
    screen: Screen,
    ground: Ground,
    coast_depth: float = 0.0,
) -> None:
    """Overwrite a depth buffer with each pixel's class.

    With a `coast_depth`, deeper water is `OPEN_WATER`.
    """
    device.draw_fullscreen(
        depths,
        "core/classify.frag",
        _WRITE_CLASSES,
        screen,
        ground,
        coast_depth=coast_depth or _BOTTOMLESS_M,
    )


@dataclass(frozen=True)
class Shading:
    """One sample of every pixel, ready to be shaded class by class."""

    device: Device
    target: moderngl.Framebuffer
    screen: Screen
    is_classified: bool
    """Otherwise the depth buffer still holds the geometry, and all that is not sky is water."""
    has_underwater: bool = False
    """Whether any pixel may be under water."""
    has_open_water: bool = False
    """Whether a `coast_depth` set any water apart."""
    weight: float = 1.0
    """The sample's share of its pixel."""
    adds: bool = False
    """Whether it adds to the target. Of several samples the first does too, since a software
    driver compiles each shader anew for each way of blending.
    """

    def in_air(self, material: MaterialClass, fragment: str, *bindings: Bound) -> None:
        """Run a shader where the camera sees that material from above the surface."""
        if self.is_classified or material == MaterialClass.SKY:
            self._shade("==", material, fragment, bindings)
        else:
            self._shade(">", MaterialClass.SKY, fragment, bindings)

    def underwater(self, material: MaterialClass, fragment: str, *bindings: Bound) -> None:
        """Run a shader where the camera sees that material from under the surface."""
        self._shade("==", material + UNDERWATER_OFFSET, fragment, bindings)

    def either_side(self, material: MaterialClass, fragment: str, *bindings: Bound) -> None:
        """Run a shader wherever the camera sees that material."""
        self.in_air(material, fragment, *bindings)
        if self.has_underwater:
            self.underwater(material, fragment, *bindings)

    def open_water(self, fragment: str, *bindings: Bound) -> None:
        """Run a shader on the water that a `coast_depth` set apart."""
        self._shade("==", OPEN_WATER, fragment, bindings)

    def _shade(self, test: str, pixel_class: int, fragment: str, bindings: Bound) -> None:
        self.device.draw_fullscreen(
            self.target,
            fragment,
            DrawState(blend=ADD if self.adds else None, depth_test=test),
            self.screen,
            bindings,
            fullscreen_depth=class_depth(pixel_class),
            sample_weight=self.weight,
        )
