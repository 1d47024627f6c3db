import numpy as np
import pytest

from ocean.gpu.shader import FullscreenPass, pass_sources
from ocean.gpu.source import Source
from ocean.gpu.state import OVERWRITE

WEIGHED = """#version 410 core
uniform float unused;
uniform int count;
uniform ivec2 pair;
uniform mat3 turn;
uniform vec4 many[40];
out vec4 result;
void main() {
    result = vec4(turn * vec3(pair, count), many[int(gl_FragCoord.x)].w);
}
"""


@pytest.mark.parametrize("relayed_vectors", [0, 15, 32])
def test_uniforms_arrive_whether_or_not_the_varyings_hold_them_all(
    relayed_vectors, device, resources
):
    target = resources.framebuffer([resources.texture((40, 1))])
    turn, many = np.arange(9.0).reshape(3, 3), np.arange(160.0).reshape(40, 4)
    sources = pass_sources(Source(WEIGHED, ("weighed",) * 10), relayed_vectors)
    inputs = {"count": -7, "pair": (3, 8191), "turn": turn, "many": many, "fullscreen_depth": 0.5}
    resources.own(FullscreenPass(device.ctx, *sources)).draw(target, OVERWRITE, inputs)
    pixels = np.frombuffer(target.read(components=4, dtype="f4"), np.float32).reshape(40, 4)
    assert (pixels[:, :3] == (3, 8191, -7) @ turn).all()
    assert (pixels[:, 3] == many[:, 3]).all()
