"""Runs a full-screen fragment shader as a compute shader, with its depth test and its blending.

A data-centre GPU has few graphics units, so there that can be many times quicker. The shader's own
text stays as it is written.
"""

import functools
import math
import re
from typing import NamedTuple

import moderngl
import numpy as np

from ocean.gpu.bindings import Inputs
from ocean.gpu.capabilities import COMPUTE_GL
from ocean.gpu.shader import ComputeProgram
from ocean.gpu.source import Defines, Source, assemble
from ocean.gpu.state import Blend, DrawState

GROUP_SIDE = 8
PASS_MAIN = "gpu/pass_kernel.comp"

_OUTPUT = re.compile(r"^out (vec4 (\w+);)", re.MULTILINE)
_NEEDS_RASTERISER = re.compile(r"\b(discard|dFd[xy]|fwidth|gl_FragDepth)\b|\btexture\(")
_FORMATS = {"f1": "rgba8", "f2": "rgba16f", "f4": "rgba32f"}
_FACTORS = {
    moderngl.ZERO: "vec4(0.0)",
    moderngl.ONE: "vec4(1.0)",
    moderngl.SRC_COLOR: "source",
    moderngl.SRC_ALPHA: "source.aaaa",
    moderngl.ONE_MINUS_SRC_ALPHA: "(1.0 - source.aaaa)",
}
_SAME_DEPTH = 2.0**-22  # A depth buffer has 24 bits.
# Against the pass's own depth: the range of stored depths that each test lets it draw on.
_DEPTH_RANGES = {"==": (-_SAME_DEPTH, _SAME_DEPTH), ">": (-1.0, -_SAME_DEPTH)}


class PassForm(NamedTuple):
    """What the rasteriser's part of a pass compiles to."""

    dtype: str
    blend: Blend | None
    tests_depth: bool


def form_of(fragment: str, target: moderngl.Framebuffer, state: DrawState) -> PassForm | None:
    """None for a pass that only a rasteriser can draw."""
    colours = target.color_attachments or ()
    if state.writes_depth or _needs_rasteriser(fragment) or len(colours) != 1:
        return None
    has_depths = isinstance(target.depth_attachment, moderngl.Texture)
    if state.depth_test and not (has_depths and state.depth_test in _DEPTH_RANGES):
        return None
    if not isinstance(colours[0], moderngl.Texture) or colours[0].dtype not in _FORMATS:
        return None
    return PassForm(colours[0].dtype, state.blend, bool(state.depth_test))


def kernel_source(fragment: str, defines: Defines, form: PassForm) -> Source:
    """The fragment shader, followed by a `main` that calls it."""
    source = assemble((fragment,), defines)
    (_, output), *_ = _OUTPUT.findall(source.text)
    body = _OUTPUT.sub(r"\1", source.text.partition("\n")[2])
    body = body.replace("void main()", "void fragment_main()").replace("gl_FragCoord", "pass_coord")
    text = f"#version {COMPUTE_GL} core\nvec4 pass_coord;\n{body}"
    blend = [_FACTORS[each] for each in form.blend or (moderngl.ONE, moderngl.ZERO)]
    rasteriser: dict[str, int | str] = {
        "OUTPUT": output,
        "TARGET_FORMAT": _FORMATS[form.dtype],
        "TESTS_DEPTH": int(form.tests_depth),
        "BLENDS": int(bool(form.blend)),
        "SOURCE_FACTOR": f"vec4({blend[0]}.rgb, {blend[-2]}.a)",
        "TARGET_FACTOR": f"vec4({blend[1]}.rgb, {blend[-1]}.a)",
    }
    origins = (source.origins[0], *source.origins)
    return Source(text, origins) + assemble((PASS_MAIN,), rasteriser)


def dispatch_pass(
    kernel: ComputeProgram, target: moderngl.Framebuffer, state: DrawState, inputs: Inputs
) -> None:
    """Over the part of the target's viewport that is in its scissor."""
    boxes = np.array([target.viewport, target.scissor])
    first, end = boxes[:, :2].max(axis=0), (boxes[:, :2] + boxes[:, 2:]).min(axis=0)
    size = (end - first).tolist()
    low, high = _DEPTH_RANGES[state.depth_test or "=="]
    own = {
        "pass_target": target.color_attachments[0],
        "pass_depths": target.depth_attachment,
        "pass_box": (*first.tolist(), *end.tolist()),
        "pass_depth_range": (inputs["fullscreen_depth"] + low, inputs["fullscreen_depth"] + high),
    }
    if min(size) > 0:
        kernel.dispatch(tuple(math.ceil(side / GROUP_SIDE) for side in size), inputs | own)


@functools.cache
def _needs_rasteriser(fragment: str) -> bool:
    return bool(_NEEDS_RASTERISER.search(assemble((fragment,), {}).text))
