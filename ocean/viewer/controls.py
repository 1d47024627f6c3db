"""Turns the window's key and mouse events into flight, commands, touches and panel input."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from moderngl_window.context.base import BaseWindow
from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow as NativeWindow
from pyglet.window import key, mouse
from slimgui import imgui

from ocean.viewer.flight import Stick
from ocean.viewer.interface import Interface
from ocean.viewer.pointer import Place, Pointer
from ocean.viewer.session import Session
from ocean.viewer.window import display_scale, native_window

_KEYS = {
    key.LEFT: imgui.Key.KEY_LEFT_ARROW,
    key.RIGHT: imgui.Key.KEY_RIGHT_ARROW,
    key.NUM_ENTER: imgui.Key.KEY_KEYPAD_ENTER,
    **{
        getattr(key, name): imgui.Key[f"KEY_{name}"]
        for name in ("HOME", "END", "DELETE", "BACKSPACE", "ENTER", "ESCAPE", "TAB", *"ACVXYZ")
    },
}
_MODIFIERS = {
    key.MOD_CTRL: imgui.Key.MOD_CTRL,
    key.MOD_SHIFT: imgui.Key.MOD_SHIFT,
    key.MOD_COMMAND: imgui.Key.MOD_SUPER,
}

Commands = Mapping[int, Callable[[], None]]

_FLYING_KEYS = frozenset({key.W, key.A, key.S, key.D, key.Q, key.E})


def pass_key(window: NativeWindow, symbol: int, modifiers: int, is_down: bool) -> None:
    """ImGui has a clipboard of its own, which is kept in step with the desktop's."""
    if symbol not in _KEYS:
        return
    io, is_shortcut = imgui.get_io(), bool(modifiers & key.MOD_ACCEL)
    if is_shortcut and is_down and symbol == key.V:
        imgui.set_clipboard_text(window.get_clipboard_text())
    if is_shortcut and not is_down and symbol in (key.C, key.X) and io.want_text_input:
        window.set_clipboard_text(imgui.get_clipboard_text())
    for mask, modifier in _MODIFIERS.items():
        io.add_key_event(modifier, is_down and bool(modifiers & mask))
    io.add_key_event(_KEYS[symbol], is_down)


class Controls:
    """A press that lands on the panel belongs to the panel alone, and so does typing."""

    def __init__(
        self,
        window: BaseWindow,
        interface: Interface,
        session: Session,
        pointer: Pointer,
        commands: Commands,
    ) -> None:
        self._window, self._session, self._commands = window, session, commands
        self._interface, self._io, self._pointer = interface, interface.io, pointer
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # So that a tap between two slow frames still counts.
        self._is_looking = False
        self._pixel = (0.0, 0.0)  # The pointer, as pyglet has it: from the bottom left.
        window.mouse_scroll_event_func = self._on_scroll
        # moderngl-window's own pointer events mix points and pixels on a scaled display.
        native_window(window).push_handlers(
            on_mouse_motion=self._on_move,
            on_mouse_drag=self._on_drag,
            on_mouse_press=self._on_press,
            on_mouse_release=self._on_release,
            on_key_press=self._on_key_press,
            on_key_release=self._on_key_release,
            on_text=self._on_text,
            on_file_drop=self._on_drop,
            on_close=self._on_close,
            on_deactivate=self._on_deactivate,
        )

    @property
    def is_flying(self) -> bool:
        """Whether any flying key is down, or has been since the last `take_stick`."""
        return not _FLYING_KEYS.isdisjoint(self._held | self._tapped)

    def take_stick(self) -> Stick:
        """What the flying keys ask for."""
        down = self._held | self._tapped
        self._tapped.clear()
        return Stick(
            right=(key.D in down) - (key.A in down),
            up=(key.E in down) - (key.Q in down),
            forward=(key.W in down) - (key.S in down),
            hurry=key.LSHIFT in down or key.RSHIFT in down,
        )

    def _on_key_press(self, symbol: int, modifiers: int) -> Any:
        if modifiers & key.MOD_COMMAND and symbol == key.Q:  # `catching_quit` answers it.
            return EVENT_HANDLED
        if symbol not in (key.ESCAPE, key.ENTER):
            self._interface.stay()
        if self._io.want_text_input:
            pass_key(native_window(self._window), symbol, modifiers, is_down=True)
        elif modifiers & key.MOD_ACCEL and symbol == key.Z:
            self._session.later(self._session.undo)
        elif not modifiers & key.MOD_ALT:  # Alt+Tab is the desktop's.
            self._held.add(symbol)
            self._tapped.add(symbol)
            if symbol in self._commands:
                self._commands[symbol]()
        return EVENT_HANDLED

    def _on_key_release(self, symbol: int, modifiers: int) -> None:
        pass_key(native_window(self._window), symbol, modifiers, is_down=False)
        self._held.discard(symbol)
        # Switching may replace the window, and a key held across that would stay stuck.
        if symbol == key.F11:
            self._window.fullscreen = not self._window.fullscreen

    def _on_text(self, text: str) -> None:
        if self._io.want_text_input and text.isprintable():
            self._io.add_input_characters_utf8(text)

    def _on_drop(self, _x: int, _y: int, paths: list[str]) -> Any:
        """A scene opens first, so that whatever was dropped with it goes into it."""
        for path in sorted(map(Path, paths), key=lambda each: each.suffix.lower() != ".toml"):
            self._session.later(self._session.open_file, path)
        return EVENT_HANDLED

    def _on_close(self) -> Any:
        self._interface.ask_to_quit()
        return EVENT_HANDLED

    def _on_deactivate(self) -> None:
        """A key that is let go while another window has the focus sends no event."""
        self._held.clear()
        self._io.clear_input_keys()

    def _on_move(self, x: float, y: float, *_: object) -> None:
        self._move_to(x, y)

    def _on_drag(self, x: float, y: float, *_: object) -> None:
        if self._is_looking:
            (from_x, from_y), self._pixel = self._pixel, (x, y)
            height = self._window.buffer_height
            self._session.pilot.flight.look((x - from_x) / height, (from_y - y) / height)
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
        pilot = self._session.pilot
        if self._is_on_panel:
            self._io.add_mouse_wheel_event(sideways, notches)
        elif pilot.steering:
            pilot.flight.approach(notches)
        else:
            pilot.flight.change_speed(notches)
            self._session.notices.say(f"Speed {pilot.flight.speed:,.1f} m/s", "speed")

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
        return self._interface.covers(self._point)
