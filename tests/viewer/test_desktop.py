"""What only other desktops do, played by stand-ins for pyglet's window and Cocoa."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from ocean.viewer import desktop


def window_on(platform, monkeypatch, scale=1.0, rate=60):
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform=platform))
    screen = SimpleNamespace(width=3840, height=2160, get_mode=lambda: SimpleNamespace(rate=rate))
    return MagicMock(size=(1280, 720), _window=MagicMock(scale=scale, screen=screen))


@pytest.mark.parametrize(("rate", "most"), [(60, 67), (144, 160), (1, 267)])
def test_a_loop_whose_swap_never_waits_keeps_to_the_display(rate, most, monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(desktop, "time", clock)
    pacer, frames = desktop.Pacer(window_on("win32", monkeypatch, rate=rate)), -1
    while clock.now < 1:
        pacer.wait()
        clock.sleep(0.001)
        frames += 1
    assert frames == most


@pytest.mark.parametrize(
    ("platform", "scale", "size"),
    [("win32", 2, (2560, 1440)), ("linux", 4, (3456, 1944)), ("darwin", 2, (1280, 720))],
)
def test_a_window_is_sized_in_points_and_follows_a_change_of_scale(
    platform, scale, size, monkeypatch
):
    window = window_on(platform, monkeypatch, scale)
    desktop.follow_scale(window)
    assert window.size == size
    window._window.get_size.return_value = (640, 360)
    window._window.push_handlers.call_args.kwargs["on_scale"](1.0, 96)
    window.on_resize.assert_called_once_with(640, 360)


def test_cmd_q_asks_and_does_not_end_the_program(monkeypatch):
    window_on("darwin", monkeypatch)
    cocoa, asked = MagicMock(NSUIntegerEncoding=b"Q"), []
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=cocoa))
    monkeypatch.setattr(desktop, "signal", MagicMock())
    application = cocoa.ObjCClass().sharedApplication()
    for launch in ("first", "second"):
        with desktop.catching_quit(lambda launch=launch: asked.append(launch)):
            (method,) = cocoa.ObjCSubclass.return_value.method().call_args.args
            assert (method.__name__, method(None, None)) == ("applicationShouldTerminate_", 0)
            application.setDelegate_.assert_called_with(cocoa.ObjCClass().alloc().init())
        application.setDelegate_.assert_called_with(application.delegate())
    assert (asked, cocoa.ObjCSubclass.call_count) == (["first", "second"], 1)
