"""What each desktop needs besides what pyglet does: pacing, scale, and Cmd+Q."""

import contextlib
import functools
import signal
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from moderngl_window.context.base import BaseWindow

from ocean.viewer.window import display_scale, native_window

_HIGHEST_RATE = 240.0  # Hz, where the swap should keep the pace, or the rate is unknown.
# A swap that does wait for the display must still be the one to set the pace.
_SHORTEST_PERIODS = 0.9
_MOST_OF_SCREEN = 0.9
_TERMINATE_CANCEL = 0  # Cocoa's NSTerminateCancel.


class Pacer:
    """Keeps the loop to the display's rate. On Windows, pyglet's swap never waits for it."""

    def __init__(self, window: BaseWindow) -> None:
        mode = native_window(window).screen.get_mode() if sys.platform == "win32" else None
        rate = getattr(mode, "rate", None) or 0  # Windows gives 0 or 1 for its hardware's default.
        self._period = _SHORTEST_PERIODS / (rate if rate > 1 else _HIGHEST_RATE)
        self._next = 0.0

    def wait(self) -> None:
        """Sleep for whatever is left of this frame's period."""
        time.sleep(max(self._next - time.perf_counter(), 0))
        self._next = time.perf_counter() + self._period


def follow_scale(window: BaseWindow) -> None:
    """Size the window in points, and keep its pixels right when it moves to another screen."""
    native = native_window(window)
    screen, (width, height) = native.screen, window.size
    room = _MOST_OF_SCREEN * min(screen.width / width, screen.height / height)
    growth = min(display_scale(window), room)
    if sys.platform != "darwin" and growth > 1:  # A Mac's window already is in points.
        window.size = round(growth * width), round(growth * height)
    wrapper: Any = window
    # A Mac sends no resize with a change of scale.
    native.push_handlers(on_scale=lambda *_: wrapper.on_resize(*native.get_size()))


@contextlib.contextmanager
def catching_quit(ask: Callable[[], None]) -> Iterator[None]:
    """On a Mac, in this block, call that in place of Cmd+Q or the Dock's Quit."""
    if sys.platform != "darwin":
        yield
        return
    from pyglet.libs.darwin import cocoapy

    cocoa: Any = cocoapy
    application = cocoa.ObjCClass("NSApplication").sharedApplication()
    before, (_, delegate, askers) = application.delegate(), _quit_delegate(cocoa)
    # pyglet would turn these signals into a Quit too, which could then no longer end the program.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    askers.append(ask)
    application.setDelegate_(delegate)
    try:
        yield
    finally:
        application.setDelegate_(before)
        askers.pop()


@functools.cache
def _quit_delegate(cocoa: Any) -> tuple[object, object, list[Callable[[], None]]]:
    """Return a class, its instance, and whom that asks. A process can register a class once."""
    subclass, askers = cocoa.ObjCSubclass("NSObject", "OceanAppDelegate"), list[Any]()

    def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:  # noqa: N802
        askers[-1]()
        return _TERMINATE_CANCEL

    subclass.method(cocoa.NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
    return subclass, cocoa.ObjCClass("OceanAppDelegate").alloc().init(), askers
