"""Runs a `.kernel` shader, which gives one value for each texel of a texture."""

import math

import moderngl

from ocean.gpu.bindings import Inputs
from ocean.gpu.shader import ComputeProgram
from ocean.gpu.source import Defines, assemble

GROUP_SIDE = 16

Target = moderngl.Texture | moderngl.TextureArray


class TexelKernel(ComputeProgram):
    """One variant of a kernel. Its switch `IS_LAYERED` says whether it fills an array."""

    MAIN = "gpu/texel_kernel.comp"

    def __init__(self, ctx: moderngl.Context, name: str, defines: Defines) -> None:
        super().__init__(ctx, assemble((name, self.MAIN), defines))

    def fill(self, target: Target, layers: range, inputs: Inputs) -> None:
        """A texture that is no array has the one layer 0."""
        size = (target.width, target.height)
        columns, rows = (math.ceil(side / GROUP_SIDE) for side in size)
        inputs.update(target=target, target_size=size, first_layer=layers.start)
        self.dispatch((columns, rows, len(layers)), inputs)
