"""`DrawState`: all the fixed-function state that a draw depends on, as one value."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass

import moderngl

Blend = tuple[int, ...]
"""The factors on the source and the target: two, or four where alpha has its own."""

ADD: Blend = (moderngl.ONE, moderngl.ONE)
OVER: Blend = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
"""For colours that are premultiplied by their opacity."""

_GL_CLIP_DISTANCE0 = 0x3000


@dataclass(frozen=True)
class DrawState:
    """Every draw applies one, so none depends on what another left behind."""

    blend: Blend | None = None
    depth_test: str | None = None
    """A comparison as moderngl names it, such as "<", or "1" for always."""
    writes_depth: bool = False
    culls_back_faces: bool = False
    clip_planes: int = 0
    """How many of `gl_ClipDistance` the vertex shader writes."""

    @functools.cached_property
    def flags(self) -> int:
        """What moderngl is to enable."""
        flags = moderngl.CULL_FACE if self.culls_back_faces else moderngl.NOTHING
        flags |= moderngl.BLEND if self.blend else moderngl.NOTHING
        return flags | (moderngl.DEPTH_TEST if self.depth_test else moderngl.NOTHING)

    def apply(self, ctx: moderngl.Context, target: moderngl.Framebuffer) -> None:
        """Bind a target, to be drawn on in this state."""
        if self.blend:
            ctx.blend_func = self.blend  # type: ignore[assignment]
        if self.depth_test:
            ctx.depth_func = self.depth_test
        ctx.enable_only(self.flags)
        target.depth_mask = self.writes_depth
        target.use()

    @contextlib.contextmanager
    def clipping(self, ctx: moderngl.Context) -> Iterator[None]:
        """Its clip planes are on in this block alone, since other shaders do not write them."""
        planes = range(_GL_CLIP_DISTANCE0, _GL_CLIP_DISTANCE0 + self.clip_planes)
        for plane in planes:
            ctx.enable_direct(plane)
        try:
            yield
        finally:
            for plane in planes:
                ctx.disable_direct(plane)


OVERWRITE = DrawState()
ADDITIVE = DrawState(blend=ADD)
TRANSLUCENT = DrawState(blend=OVER)
OPAQUE = DrawState(depth_test="<", writes_depth=True)
FRONT_FACES = DrawState(depth_test="<", writes_depth=True, culls_back_faces=True)


def clear(target: moderngl.Framebuffer, *colour: float, depths: bool = False) -> None:
    """Fill a target with a colour, or with zeros, and perhaps reset its depths.

    It is bound first, since moderngl would clear through the scissor of the last one bound.
    """
    target.depth_mask = depths
    target.use()
    red, green, blue, alpha = colour or (0, 0, 0, 0)
    target.clear(red, green, blue, alpha)


@contextlib.contextmanager
def scissored(target: moderngl.Framebuffer, box: tuple[int, int, int, int]) -> Iterator[None]:
    """In this block, only that box of the target is drawn on or cleared."""
    target.scissor = box
    try:
        yield
    finally:
        target.scissor = None  # type: ignore[assignment]
