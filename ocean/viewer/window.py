"""Opens the window, or says why it cannot."""

import os
import sys
from typing import TYPE_CHECKING

from ocean.errors import GraphicsError

if TYPE_CHECKING:
    from moderngl_window.context.base import BaseWindow

_RENDER_INSTEAD = "For a picture with no display: ocean render -o ocean.png"


def display_name() -> str | None:
    """The display that a window would open on, if there is one."""
    if sys.platform == "linux":
        return os.environ.get("DISPLAY") or None
    return "desktop"


def open_window(size: tuple[int, int]) -> "BaseWindow":
    """A resizable window with an OpenGL 4.3 context."""
    if not display_name():
        raise GraphicsError(
            "the viewer needs a display, and DISPLAY is not set (on Wayland it needs XWayland). "
            + _RENDER_INSTEAD
        )
    try:
        return _create(size, gl_version=(4, 3))
    except Exception as error:  # pyglet's failures share no base class.
        raise _diagnose(error) from None


def _create(size: tuple[int, int], gl_version: tuple[int, int]) -> "BaseWindow":
    import moderngl_window
    import pyglet

    pyglet.options.shadow_window = False  # A second, hidden context that nothing here needs.
    window_class = moderngl_window.get_local_window_cls("pyglet")
    window = window_class(title="Ocean", size=size, gl_version=gl_version, resizable=True)
    window.exit_key = None  # It would destroy the context in the middle of a frame.
    window.fullscreen_key = None  # The controls do this on release instead.
    return window


def _diagnose(error: Exception) -> GraphicsError:
    from ocean.gpu.capabilities import Driver
    from ocean.gpu.headless import INSTALL_MESA, too_old

    if type(error).__name__ == "NoSuchDisplayException":
        return GraphicsError(f"the display '{display_name()}' does not answer. {_RENDER_INSTEAD}")
    try:
        older = _create((1, 1), gl_version=(3, 3))
    except Exception:
        reason = str(error) or type(error).__name__
        return GraphicsError(f"no OpenGL window could be opened ({reason}). {INSTALL_MESA}")
    driver = Driver.of(older.ctx)
    older.close()
    return too_old(driver)
