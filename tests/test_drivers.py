"""The stored screenshots, on the other drivers and code paths that Mesa can play."""

import json
import platform
import re

import pytest

from ocean.assets import SHADERS
from ocean.gpu.source import switch_names
from tests.helpers import GL_4_1, GPU_PATH, ROOT, run_python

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
SCENES = ["gale", "buoy", "surf", "underwater", "quake", "rain", "wave_machine", "moonlight"]
SCENES += ["sincos", "islands", "harbour"]
# The switches that those leave one way. Other tests set them, and test_portability compiles them.
ONE_WAY = {"ADDS_ROWS", "FILTER_TAPS", "QUALITY"}  # A check draws on `high` alone.
ONE_WAY |= {"KEEPS_HUE"}  # Only a software driver switches it off.
ONE_WAY |= {"DISPLACES_BONES", "FIRST_BREAKER", "FORMULA_STEPS", "FORMULA_VECTORS", "HAS_CUT_OUTS"}
ONE_WAY |= {"HAS_MAPS", "HAS_PANORAMA", "HAS_PICTURES", "HAS_SPLASHES"}
CHECK = """import json, sys
from ocean.cli import main
from ocean.gpu.headless import headless_device
from ocean.gpu.source import switch_names

status, made, device = 0, [], headless_device()
for scene in sys.argv[1].split():
    status |= main(["check", scene, *sys.argv[2:]])
    made += [dict(zip(switch_names(files), values)) for files, values in device.programs]
print(json.dumps([str(device.driver), made]))
sys.exit(status)"""

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("driver", DRIVERS)
def test_scenes_that_use_nearly_every_switch_match_their_screenshots(driver, tmp_path):
    environment, name = DRIVERS[driver]
    options = ("--against", ROOT / "screenshots", "--threshold", 0.01, "-o", tmp_path)
    scenes = [each for each in SCENES if (driver, each) != ("zink", "harbour")]  # See below.
    result = run_python("-c", CHECK, " ".join(scenes), *options, **environment)
    *findings, last = result.stdout.splitlines()
    print(*findings, sep="\n")
    assert result.returncode == 0, result.stderr
    found, variants = json.loads(last)
    assert re.match(name, found)
    if driver == "a GPU's path":
        names = switch_names(
            tuple(path.relative_to(SHADERS).as_posix() for path in SHADERS.rglob("*.*"))
        )
        values = {name: {each[name] for each in variants if name in each} for name in names}
        assert {name for name in names if len(values[name]) < 2} == ONE_WAY


@pytest.mark.xfail(strict=True, reason="the buoy's flag flutters otherwise, by 2.9 levels")
def test_harbour_matches_its_screenshot_on_zink(tmp_path):
    options = ("--against", ROOT / "screenshots", "--threshold", 0.01, "-o", tmp_path)
    assert run_python("-m", "ocean", "check", "harbour", *options, **ZINK).returncode == 0


def test_a_large_screenshot_does_not_depend_on_the_kind_of_driver(tmp_path):
    check = ("-m", "ocean", "check", "open_sea", "--against", "shots", "--threshold", 0.01)
    assert run_python(*check, "--update", "--size", "1280x720", cwd=tmp_path).returncode == 0
    result = run_python(*check, cwd=tmp_path, **GPU_PATH)
    assert result.returncode == 0, result.stdout
