"""The stored screenshots, on the other drivers and code paths that Mesa can play."""

import platform
import re

import pytest

from ocean.scene.files import built_in_scenes
from tests.helpers import ROOT, run_python

GPU_PATH = {"force_gl_renderer": "Pretend"}
GL_4_1 = {"MESA_GL_VERSION_OVERRIDE": "4.1", "MESA_GLSL_VERSION_OVERRIDE": "410"}
ZINK = {
    "VK_ICD_FILENAMES": f"/usr/share/vulkan/icd.d/lvp_icd.{platform.machine()}.json",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "GALLIUM_DRIVER": "zink",
}
# The variables, and what the driver then calls itself. A Mac has a GPU and 4.1.
DRIVERS = {
    "a GPU's path": (GPU_PATH, "Pretend, OpenGL 4.[3-6]"),
    "4.1": (GPU_PATH | GL_4_1, "Pretend, OpenGL 4.1"),
    "zink": (ZINK, "zink"),
}
SAY_DRIVER = "from ocean.gpu.headless import headless_device; print(headless_device().driver)"


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize("driver", DRIVERS)
def test_every_scene_matches_its_screenshot(driver, half, tmp_path):
    environment, name = DRIVERS[driver]
    assert re.match(name, run_python("-c", SAY_DRIVER, **environment).stdout)
    scenes = list(built_in_scenes())[half::2]
    options = ("--against", ROOT / "screenshots", "--threshold", 0.01, "-o", tmp_path)
    result = run_python("-m", "ocean", "check", *scenes, *options, **environment)
    print(result.stdout)
    assert result.returncode == 0, result.stderr


def test_a_large_screenshot_does_not_depend_on_the_kind_of_driver(tmp_path):
    check = ("-m", "ocean", "check", "open_sea", "--against", "shots", "--threshold", 0.01)
    assert run_python(*check, "--update", "--size", "1280x720", cwd=tmp_path).returncode == 0
    result = run_python(*check, cwd=tmp_path, **GPU_PATH)
    assert result.returncode == 0, result.stdout
