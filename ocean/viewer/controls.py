"""Turns the window's key and mouse events into flight, commands, touches and panel input."""

from collections.abc import Callable, Mapping
from typing import Any

import pyglet
from moderngl_window.context.base import BaseWindow
from pyglet.window import key
from slimgui import imgui

from ocean.viewer.pointer import Pointer
from ocean.viewer.session import Session
from ocean.viewer.touches import Place

_LEFT_BUTTON, _RIGHT_BUTTON = 1, 2
# After a stall, such as a shader compiling, the camera should not leap.
_LONGEST_STEP_S = 0.25


class Controls:
    """A press that lands on the panel belongs to the panel alone."""

    def __init__(
        self,
        window: BaseWindow,
        io: imgui.IO,
        session: Session,
        pointer: Pointer,
        commands: Mapping[int, Callable[[], None]],
    ) -> None:
        self._window, self._io, self._session, self._commands = window, io, session, commands
        self._pointer = pointer
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # So that a tap between two slow frames still counts.
        self._is_looking = False
        window.key_event_func = self._on_key
        window.mouse_position_event_func = self._on_move
        window.mouse_drag_event_func = self._on_drag
        window.mouse_press_event_func = self._on_press
        window.mouse_release_event_func = self._on_release
        window.mouse_scroll_event_func = self._on_scroll
        # A key that is let go while another window has the focus sends no event.
        for native in pyglet.app.windows:
            native.push_handlers(on_deactivate=self._held.clear)

    def fly(self, seconds: float) -> None:
        """Move the camera by the keys that are down."""
        down = self._held | self._tapped
        self._tapped.clear()
        self._session.flight.fly(
            right=(key.D in down) - (key.A in down),
            up=(key.E in down) - (key.Q in down),
            forward=(key.W in down) - (key.S in down),
            seconds=min(seconds, _LONGEST_STEP_S),
            hurry=key.LSHIFT in down or key.RSHIFT in down,
        )

    def _on_key(self, symbol: Any, action: Any, modifiers: Any) -> None:
        if action != self._window.keys.ACTION_PRESS:
            self._held.discard(symbol)
            # Switching may replace the window, and a key held across that would stay stuck.
            if symbol == key.F11:
                self._window.fullscreen = not self._window.fullscreen
            return
        self._held.add(symbol)
        self._tapped.add(symbol)
        if symbol in self._commands and not modifiers.alt:  # Alt+Tab is the desktop's.
            self._commands[symbol]()

    def _on_move(self, x: int, y: int, dx: int, dy: int) -> None:
        self._io.add_mouse_pos_event(x, y)

    def _on_drag(self, x: int, y: int, dx: int, dy: int) -> None:
        if self._is_looking:
            self._session.flight.look(dx / self._window.height, dy / self._window.height)
        else:
            self._io.add_mouse_pos_event(x, y)
            self._pointer.drag(self._place(x, y))

    def _on_press(self, x: int, y: int, button: int) -> None:
        self._io.add_mouse_pos_event(x, y)
        if button == _LEFT_BUTTON:
            self._io.add_mouse_button_event(0, True)
            if not self._is_on_panel(x, y):
                self._pointer.press(self._place(x, y))
        elif button == _RIGHT_BUTTON:
            self._is_looking = not self._is_on_panel(x, y)

    def _on_release(self, x: int, y: int, button: int) -> None:
        if button == _LEFT_BUTTON:
            self._io.add_mouse_button_event(0, False)
            self._pointer.release()
        elif button == _RIGHT_BUTTON:
            self._is_looking = False

    def _on_scroll(self, sideways: float, notches: float) -> None:
        if self._io.want_capture_mouse:
            self._io.add_mouse_wheel_event(sideways, notches)
        else:
            self._session.flight.change_speed(notches)
            self._session.announce(f"Speed {self._session.flight.speed:,.1f} m/s")

    def _place(self, x: int, y: int) -> Place:
        return (x + 0.5) / self._window.width, (y + 0.5) / self._window.height

    def _is_on_panel(self, x: int, y: int) -> bool:
        """ImGui answers for the last frame, and a press may follow a move within one."""
        left, top, right, bottom = self._session.panel_box
        return self._session.panel_has_popup or (left <= x < right and top <= y < bottom)
