"""Each failure is brought about for real, in a process of its own."""

import pytest

from ocean.gpu.headless import _diagnose
from tests.helpers import run_python

MESA_VENDOR = "/usr/share/glvnd/egl_vendor.d/50_mesa.json"
ONLY_MESA = {"__EGL_VENDOR_LIBRARY_FILENAMES": MESA_VENDOR}


@pytest.mark.parametrize(
    ("environment", "options", "expected"),
    [
        ({**ONLY_MESA, "MESA_GL_VERSION_OVERRIDE": "4.1"}, [], "OpenGL 4.1"),
        ({"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}, [], "apt-get install"),
        ({}, ["--device", "99"], "there is no device 99"),
    ],
)
def test_no_usable_gl_is_status_3_with_advice(environment, options, expected, tmp_path):
    result = run_python("-m", "ocean", "render", "-o", tmp_path / "a.png", *options, **environment)
    assert result.returncode == 3
    assert expected in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("libEGL.so.1 not loaded", "libEGL.so.1 is missing"),
        ("eglInitialize failed (0x3001)", "could not start a driver"),
    ],
)
def test_failures_that_need_a_package_removed(message, expected):
    assert expected in str(_diagnose(message, 0))


def test_opengl_4_3_is_enough(tmp_path):
    limits = {"MESA_GL_VERSION_OVERRIDE": "4.3", "MESA_GLSL_VERSION_OVERRIDE": "430"}
    result = run_python("-m", "ocean", "doctor", **ONLY_MESA, **limits)
    assert result.returncode == 0
    assert "OpenGL   4.3" in result.stdout


def test_a_forked_child_gets_an_error_instead_of_hanging():
    script = """
import os, ocean
renderer = ocean.Renderer("calm", (8, 8))
if os.fork() == 0:
    try:
        renderer.render()
    except ocean.GraphicsError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
"""
    assert "fork" in run_python("-c", script).stdout
