import pytest

import ocean
from ocean.gpu import source


@pytest.fixture
def shaders(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "SHADERS", tmp_path)
    (tmp_path / "inner.glsl").write_text("#pragma switch(LOUD)\nconst int LEVEL = LOUD;\n")
    (tmp_path / "outer.glsl").write_text('#include "inner.glsl"\n\nint f() { return nowhere; }\n')
    (tmp_path / "broken.comp").write_text(
        '#include "outer.glsl"\n#include "inner.glsl"\nlayout(local_size_x = 1) in;\nvoid main() {}'
    )


def test_includes_nest_and_are_pasted_once(shaders):
    defines = source.switches("broken.comp", {"LOUD": True, "OTHER": 3})
    text = source.assemble("broken.comp", defines).text
    assert text.startswith("#version 430 core\n#define LOUD 1\nconst int LEVEL")
    assert text.count("LEVEL") == 1


def test_a_compile_error_names_the_file_and_line(device, shaders):
    with pytest.raises(ocean.GraphicsError, match=r"outer\.glsl:3"):
        device.compute("broken.comp", (1,), {"LOUD": 0})
