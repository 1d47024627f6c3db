"""The process's one context with no window, and advice when there is none to be had."""

import contextlib
import re
import sys
from typing import Any

import moderngl

from ocean.errors import GraphicsError
from ocean.gpu.capabilities import REQUIRED_GL, Driver
from ocean.gpu.device import Device

INSTALL_MESA = "On Debian or Ubuntu: sudo apt-get install libegl1 libgl1 libgl1-mesa-dri"

_OLDEST_REPORTABLE_GL = 330

# With two contexts, the older one's objects silently read the newer one's data.
_opened: tuple[int, Device] | None = None


def headless_device(index: int | None = None) -> Device:
    """The shared context, opened on first use on the EGL device of that index (default: 0)."""
    global _opened
    if _opened is None:
        _opened = (index or 0, Device(_open(index or 0)))
    opened_index, device = _opened
    device.check_reachable()
    if index not in (None, opened_index):
        raise GraphicsError(
            f"this process already draws on device {opened_index}; "
            f"use another process for device {index}"
        )
    return device


def too_old(driver: Driver | None) -> GraphicsError:
    """The error for a driver that has no compute shaders."""
    found = f"found {driver}" if driver else "this driver is older than 3.3"
    if sys.platform == "darwin":
        advice = "macOS stops at 4.1, so run Ocean in a Linux container or virtual machine"
    else:
        advice = (
            "Update the graphics driver, or draw on the CPU with Mesa "
            "(set LIBGL_ALWAYS_SOFTWARE=1, and unset MESA_GL_VERSION_OVERRIDE)"
        )
    return GraphicsError(f"Ocean needs OpenGL 4.3, and {found}. {advice}")


def _create(version: int, index: int) -> moderngl.Context:
    settings: dict[str, Any] = {}
    if sys.platform == "linux":
        settings = {"backend": "egl", "device_index": index}
    elif index:
        raise GraphicsError("a device can be chosen only on Linux")
    return moderngl.create_context(standalone=True, require=version, **settings)


def _open(index: int) -> moderngl.Context:
    try:
        return _create(REQUIRED_GL, index)
    except GraphicsError:
        raise
    except Exception as error:  # Every failure to make a context is a bare Exception.
        raise _diagnose(str(error), index) from None


def _diagnose(message: str, index: int) -> GraphicsError:
    if library := re.search(r"lib\w+\.so[.\d]*(?= not (loaded|found))", message):
        return GraphicsError(f"the library {library[0]} is missing. {INSTALL_MESA}")
    if count := re.search(r"found (\d+) devices", message):
        if int(count[1]) == 0:
            return GraphicsError(f"EGL is installed, but it found no driver. {INSTALL_MESA}")
        return GraphicsError(f"there is no device {index}: EGL found {count[1]}, numbered from 0")
    if "eglInitialize" in message:
        return GraphicsError(f"EGL could not start a driver for device {index}. {INSTALL_MESA}")
    older = _older_driver(index)
    if older or "eglCreateContext" in message:
        return too_old(older)
    return GraphicsError(f"no OpenGL context could be made ({message}). {INSTALL_MESA}")


def _older_driver(index: int) -> Driver | None:
    with contextlib.suppress(Exception):
        ctx = _create(_OLDEST_REPORTABLE_GL, index)
        driver = Driver.of(ctx)
        ctx.release()
        return driver
    return None
