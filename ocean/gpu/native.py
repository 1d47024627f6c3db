"""The system's own OpenGL calls, for what moderngl cannot do.

It cannot say which context is current or go back to one, and it reads almost no state.
"""

import contextlib
import ctypes
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import moderngl

_EGL_DRAW, _EGL_READ = 0x3059, 0x305A
_MAC_LIBRARY = "/System/Library/Frameworks/OpenGL.framework/OpenGL"

_Pointer = ctypes.c_void_p
_prototype = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)


class NativeContext(NamedTuple):
    """A context of EGL, GLX, WGL or CGL, with the surfaces that it draws on."""

    handle: int
    make_current: Callable[[], object]
    let_go: Callable[[], object]


def current_context() -> NativeContext | None:
    """Return this thread's context, whichever library made it."""
    if sys.platform == "win32":
        return _current_of_wgl()
    if sys.platform == "darwin":
        return _current_of_cgl()
    return _current_of_egl() or _current_of_glx()


def switch_to(wanted: NativeContext | None) -> None:
    """Make a context current, or none. EGL and GLX each refuse while the other has one."""
    current = current_context()
    if (current and current.handle) == (wanted and wanted.handle):
        return
    if current:
        current.let_go()
    if wanted:
        wanted.make_current()


@contextlib.contextmanager
def restoring_context() -> Iterator[None]:
    """After this block, the current context and `moderngl.get_context()` are as they were."""
    store = moderngl._store  # type: ignore[attr-defined]  # Every new context replaces it.
    before, default = current_context(), store.default_context
    try:
        yield
    finally:
        store.default_context = default
        switch_to(before)


def gl_address(name: str) -> int:
    """Return where an OpenGL function is, or 0. On Windows, a context must be current."""
    if sys.platform == "win32" and (found := _call("wglGetProcAddress", name.encode())):
        return found
    if sys.platform == "linux":
        return _call("glXGetProcAddressARB", name.encode())
    return ctypes.cast(getattr(_library("GL"), name, None) or 0, _Pointer).value or 0


def gl_function(name: str, *parameters: Any, result: Any = None) -> Callable[..., Any]:
    """Return an OpenGL function, with the ctypes of its parameters."""
    function: Callable[..., Any] = _prototype(result, *parameters)(gl_address(name))
    return function


def _current_of_egl() -> NativeContext | None:
    if not (handle := _call("eglGetCurrentContext")):
        return None
    display = _call("eglGetCurrentDisplay")
    draw, read = (_call("eglGetCurrentSurface", each) for each in (_EGL_DRAW, _EGL_READ))
    make = functools.partial(_call, "eglMakeCurrent", display)
    return NativeContext(handle, lambda: make(draw, read, handle), lambda: make(0, 0, 0))


def _current_of_glx() -> NativeContext | None:
    if not (handle := _call("glXGetCurrentContext")):
        return None
    draw, read = _call("glXGetCurrentDrawable"), _call("glXGetCurrentReadDrawable")
    make = functools.partial(_call, "glXMakeContextCurrent", _call("glXGetCurrentDisplay"))
    return NativeContext(handle, lambda: make(draw, read, handle), lambda: make(0, 0, 0))


def _current_of_wgl() -> NativeContext | None:
    if not (handle := _call("wglGetCurrentContext")):
        return None
    surface, make = _call("wglGetCurrentDC"), functools.partial(_call, "wglMakeCurrent")
    return NativeContext(handle, lambda: make(surface, handle), lambda: make(0, 0))


def _current_of_cgl() -> NativeContext | None:
    if not (handle := _call("CGLGetCurrentContext")):
        return None
    make = functools.partial(_call, "CGLSetCurrentContext")
    return NativeContext(handle, lambda: make(handle), lambda: make(0))


def _call(name: str, *arguments: int | bytes) -> int:
    """Call a function whose arguments and result each fit a pointer. A missing one gives 0."""
    function = _window_function(name, len(arguments))
    return (function(*arguments) or 0) if function else 0


@functools.cache
def _window_function(name: str, arguments: int) -> Any:
    library = _library("EGL" if name.startswith("egl") else "GL")
    return library and _prototype(_Pointer, *[_Pointer] * arguments)((name, library))


@functools.cache
def _library(name: str) -> ctypes.CDLL | None:
    """A library that is not installed has no context. Opening one then says what is missing."""
    files = {"win32": "opengl32.dll", "darwin": _MAC_LIBRARY}
    with contextlib.suppress(OSError):
        return ctypes.CDLL(files.get(sys.platform, f"lib{name}.so.1"))
    return None
