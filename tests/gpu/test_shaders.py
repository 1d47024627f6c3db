import numpy as np
import pytest

import ocean
from ocean.gpu import source
from ocean.gpu.bindings import Bindings
from ocean.gpu.state import ADDITIVE, OVERWRITE
from ocean.waves.warp import WARP_WAVES


@pytest.fixture
def shaders(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "SHADERS", tmp_path)
    (tmp_path / "inner.glsl").write_text("#pragma switch(LOUD)\nconst int LEVEL = LOUD;\n")
    (tmp_path / "outer.glsl").write_text('#include "inner.glsl"\n\nint f() { return nowhere; }\n')
    (tmp_path / "broken.comp").write_text(
        '#include "outer.glsl"\n#include "inner.glsl"\nlayout(local_size_x = 1) in;\n'
        "void main() { f(); }"
    )


def test_includes_nest_and_are_pasted_once(shaders):
    defines = source.switches(("broken.comp",), {"LOUD": True, "OTHER": 3})
    text = source.assemble(("broken.comp",), defines).text
    assert text.startswith("#version 430 core\n#define LOUD 1\nconst int LEVEL")
    assert text.count("LEVEL") == 1


def test_a_compile_error_names_the_file_and_line(device, shaders):
    with pytest.raises(ocean.GraphicsError, match=r"outer\.glsl:3"):
        device.dispatch("broken.comp", (1,), LOUD=0)


def texels(texture):
    return np.frombuffer(texture.read(), np.float32).reshape(-1, 4)


def test_pythons_numbers_arrive_in_glsl(device, resources, tmp_path):
    (tmp_path / "numbers.kernel").write_text("""#include "gpu/texel_kernel.glsl"
#pragma from ocean.constants import GRAVITY
#pragma from ocean.render.core.gbuffer import MaterialClass
#pragma from ocean.render.sky.atmosphere import SKY_VIEW_SIZE
#pragma from ocean.waves.warp import WARP_WAVES
vec4 value_at(ivec2 cell) {
    return vec4(GRAVITY, MATERIAL_CLASS_OBJECT / 2, SKY_VIEW_SIZE.y / 5, WARP_WAVES[2].x);
}""")
    target = resources.texture((1, 1))
    device.run_kernel(str(tmp_path / "numbers.kernel"), target)
    assert texels(target)[0] == pytest.approx([9.81, 1, 25, WARP_WAVES[2, 0]])  # Integers stay so.


class Shade(Bindings, glsl="shade.frag"):
    shade: float


@pytest.fixture
def paint(device, resources, tmp_path):
    shader, texture = tmp_path / "shade.frag", resources.texture((1, 1))
    shader.write_text(
        "uniform float shade;\nout vec4 colour;\nvoid main() { colour = vec4(shade); }"
    )
    target = resources.framebuffer([texture])

    def paint(state, *bindings, **values):
        device.draw_fullscreen(target, str(shader), state, *bindings, **values)
        return texels(texture)[0, 0]

    return paint


def test_no_draw_inherits_the_state_of_the_last(paint):
    states = (OVERWRITE, ADDITIVE, OVERWRITE)
    assert [paint(state, Shade(shade=2)) for state in states] == [2, 4, 2]


def test_a_name_that_is_given_twice_or_not_at_all_is_an_error(paint):
    with pytest.raises(TypeError, match="Shade gives shade a second time"):
        paint(OVERWRITE, Shade(shade=1), (Shade(shade=2),))
    with pytest.raises(TypeError, match="shade a second time"):
        paint(OVERWRITE, Shade(shade=1), shade=2)
    with pytest.raises(KeyError, match="shade"):
        paint(OVERWRITE)
