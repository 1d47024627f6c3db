"""The helper processes, the rehearsal that feeds them, and the pruning of sources."""

import re
import tempfile
from pathlib import Path

import pytest

from ocean.gpu.pruning import pruned
from ocean.gpu.software.compilers import Compilers
from ocean.gpu.source import Source
from tests.helpers import run_python, wait_for

COUNT_NEW_ENTRIES = """import os, pathlib, sys, time
import ocean

def entries():
    time.sleep(0.3)  # Mesa writes on another thread.
    return sum(path.is_file() for path in pathlib.Path("mesa").rglob("*/*/*"))

with ocean.Renderer("sunset", (96, 54), "low") as renderer:
    while renderer._device.compilers.are_busy:
        time.sleep(0.05)
    before = entries()
    renderer.render().save(sys.argv[1])
print(before, entries() - before)"""


@pytest.mark.slow
def test_helpers_compile_all_that_a_first_frame_needs_and_leave_nothing_behind(tmp_path):
    (tmp_path / "tmp").mkdir()
    folders = {"MESA_SHADER_CACHE_DIR": "mesa", "OCEAN_CACHE": "arrays", "TMPDIR": "tmp"}
    settings = {name: str(tmp_path / each) for name, each in folders.items()}
    result = run_python(
        "-c", COUNT_NEW_ENTRIES, "a.png", cwd=tmp_path, LP_NUM_THREADS="2", **settings
    )
    by_helpers, by_frame = map(int, result.stdout.split())
    assert by_helpers > 40
    assert by_frame == 0
    assert not any((tmp_path / "tmp").iterdir())


def test_a_helper_that_dies_holds_nothing_up(device, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    compilers, job = Compilers(device.driver.renderer), {"sources": ["not GLSL"]}
    compilers.submit(job)
    assert len(list(tmp_path.iterdir())) == 1
    compilers.wait_for(job["sources"])
    assert (compilers.has_finished(job), compilers.are_busy) == (True, False)
    assert not any(Path(tmp_path).iterdir())


def test_pruning_keeps_what_main_reaches_with_its_origins():
    text = """#version 410 core
#define KIND 2
#define IS_ODD (KIND / 2 * 2 != KIND)
uniform float kept;
uniform float member;
uniform vec2 unreached;
layout(std140) uniform Block {
    vec4 inside;
};
struct Pair {
    float member;
};
float helper(float x) { return x * unreached.x; }
#if IS_ODD || !KIND
float chosen() { return helper(1.0); }
#elif KIND > 1 && KIND < 3
float chosen()
{
#if 0
    return helper(2.0);
#else
    return kept + inside.member;
#endif
}
#else
float chosen() { return helper(3.0); }
#endif
out vec4 colour;
void main() { colour = vec4(chosen()); }
"""
    lines = text.splitlines()
    result = pruned(Source(text, tuple(map(str, range(len(lines))))))
    assert re.findall(r"(?:uniform|struct) (?:\w+ )?(\w+)", result.text) == ["kept", "Block"]
    assert "helper" not in result.text
    assert [lines[int(each)] for each in result.origins] == result.text.splitlines()


@pytest.mark.slow
def test_helpers_clean_up_after_a_program_that_is_killed(tmp_path):
    program = """import os, pathlib, sys, tempfile, ocean
sys.path.append(pathlib.Path("."))
renderer = ocean.Renderer("sincos", (16, 9), "low")
print(len(os.listdir(tempfile.gettempdir())), flush=True)
os._exit(0)"""
    (tmp_path / "tmp").mkdir()
    settings = {"OCEAN_CACHE": str(tmp_path / "arrays"), "TMPDIR": str(tmp_path / "tmp")}
    assert run_python("-c", program, LP_NUM_THREADS="2", **settings).stdout == "1\n"
    wait_for(lambda: not any((tmp_path / "tmp").iterdir()))
