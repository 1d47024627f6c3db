"""The process's one context with no window."""

import contextlib
import os
import re
import sys
import threading
from typing import Any

import moderngl

from ocean.errors import GraphicsError
from ocean.gpu.advice import no_driver, too_old
from ocean.gpu.capabilities import OLDEST_REPORTABLE_GL, Driver, wanted_versions
from ocean.gpu.device import Device
from ocean.gpu.native import switch_to

_MOST_DEVICES = 64

# With two contexts, the older one's objects silently read the newer one's data.
_opened: tuple[int, Device] | None = None
_opening = threading.Lock()


class _NoSuchDeviceError(GraphicsError):
    """The index is past EGL's last device."""


def headless_device(index: int | None = None) -> Device:
    """Make the shared context current. It opens on that EGL device, or the first that works."""
    global _opened
    with _opening:
        if _opened is None:
            switch_to(None)
            opened_index, ctx = _open_first() if index is None else (index, _open(index))
            _opened = (opened_index, Device(ctx))
    opened_index, device = _opened
    device.make_current()
    if index not in (None, opened_index):
        raise GraphicsError(
            f"this process already draws on device {opened_index}; "
            f"use another process for device {index}"
        )
    return device


def _open_first() -> tuple[int, moderngl.Context]:
    """If none works, the first one's failure is the error."""
    if sys.platform != "linux":
        return 0, _open(0)
    failures = []
    for index in range(_MOST_DEVICES):
        try:
            ctx = _open(index)
        except GraphicsError as error:
            failures.append(error)
            if isinstance(error, _NoSuchDeviceError):
                break
            continue
        if Driver.of(ctx).is_software or not _software_is_wanted():
            return index, ctx
        ctx.release()
        failures.append(no_driver("LIBGL_ALWAYS_SOFTWARE is set, and EGL has no software device"))
    raise failures[0]


def _software_is_wanted() -> bool:
    """Mesa ignores this variable when a device is opened by its index, so it is heeded here."""
    value = os.environ.get("LIBGL_ALWAYS_SOFTWARE", "")
    return value.strip().lower() in ("1", "true", "y", "yes")


def _open(index: int) -> moderngl.Context:
    if index and sys.platform != "linux":
        raise GraphicsError("a device can be chosen only on Linux")
    for version in wanted_versions():
        try:
            return _create(version, index)
        except Exception as error:  # Every failure to make a context is a bare Exception.
            message = str(error)
    raise _diagnose(message, index)


def _create(version: int, index: int) -> moderngl.Context:
    """Elsewhere than on Linux, moderngl asks the system for a core context by CGL or WGL."""
    settings: dict[str, Any] = {}
    if sys.platform == "linux":
        settings = {"backend": "egl", "device_index": index}
    return moderngl.create_context(standalone=True, require=version, **settings)


def _diagnose(message: str, index: int) -> GraphicsError:
    if library := re.search(r"lib\w+\.so[.\d]*(?= not (loaded|found))", message):
        return no_driver(f"the library {library[0]} is missing")
    if count := re.search(r"found (\d+) devices", message):
        if int(count[1]) == 0:
            return no_driver("EGL is installed, but it found no driver")
        return _NoSuchDeviceError(
            f"there is no device {index}: EGL found {count[1]}, numbered from 0"
        )
    if "eglInitialize" in message:
        return no_driver(f"EGL could not start a driver for device {index}")
    older = _older_driver(index)
    if older or "eglCreateContext" in message:
        return too_old(older)
    return no_driver(f"no OpenGL context could be made ({message})")


def _older_driver(index: int) -> Driver | None:
    with contextlib.suppress(Exception):
        ctx = _create(OLDEST_REPORTABLE_GL, index)
        driver = Driver.of(ctx)
        ctx.release()
        return driver
    return None
