"""Turns the window's key and mouse events into flight, commands, touches and panel input."""

from collections.abc import Callable, Mapping
from typing import Any

from moderngl_window.context.base import BaseWindow
from pyglet.window import key, mouse
from slimgui import imgui

from ocean.viewer.pointer import Pointer
from ocean.viewer.session import Session
from ocean.viewer.touches import Place
from ocean.viewer.window import display_scale, native_window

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
        self._pixel = (0.0, 0.0)  # The pointer, as pyglet has it: from the bottom left.
        window.key_event_func = self._on_key
        window.mouse_scroll_event_func = self._on_scroll
        # moderngl-window's own pointer events mix points and pixels on a scaled display.
        native_window(window).push_handlers(
            on_mouse_motion=self._on_move,
            on_mouse_drag=self._on_drag,
            on_mouse_press=self._on_press,
            on_mouse_release=self._on_release,
            # A key that is let go while another window has the focus sends no event.
            on_deactivate=self._held.clear,
        )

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

    def _on_move(self, x: float, y: float, *_: object) -> None:
        self._move_to(x, y)

    def _on_drag(self, x: float, y: float, *_: object) -> None:
        if self._is_looking:
            (from_x, from_y), self._pixel = self._pixel, (x, y)
            height = self._window.buffer_height
            self._session.flight.look((x - from_x) / height, (from_y - y) / height)
        else:
            self._move_to(x, y)
            self._pointer.drag(self._place)

    def _on_press(self, x: float, y: float, button: int, _: int) -> None:
        self._move_to(x, y)
        if button == mouse.LEFT:
            self._io.add_mouse_button_event(0, True)
            if not self._is_on_panel:
                self._pointer.press(self._place)
        elif button == mouse.RIGHT:
            self._is_looking = not self._is_on_panel

    def _on_release(self, x: float, y: float, button: int, _: int) -> None:
        if button == mouse.LEFT:
            self._io.add_mouse_button_event(0, False)
            self._pointer.release()
        elif button == mouse.RIGHT:
            self._is_looking = False

    def _on_scroll(self, sideways: float, notches: float) -> None:
        if self._io.want_capture_mouse:
            self._io.add_mouse_wheel_event(sideways, notches)
        else:
            self._session.flight.change_speed(notches)
            self._session.announce(f"Speed {self._session.flight.speed:,.1f} m/s")

    def _move_to(self, x: float, y: float) -> None:
        self._pixel = (x, y)
        self._io.add_mouse_pos_event(*self._point)

    @property
    def _place(self) -> Place:
        (x, y), (width, height) = self._pixel, self._window.buffer_size
        return (x + 0.5) / width, (height - y + 0.5) / height

    @property
    def _point(self) -> tuple[float, float]:
        """From the top left, in the panel's units."""
        (x, y), scale = self._pixel, display_scale(self._window)
        return x / scale, (self._window.buffer_height - y) / scale

    @property
    def _is_on_panel(self) -> bool:
        """ImGui answers for the last frame, and a press may follow a move within one."""
        (x, y), (left, top, right, bottom) = self._point, self._session.panel_box
        return self._session.panel_has_popup or (left <= x < right and top <= y < bottom)
