"""The panel's rows and controls. Each control gives an `Edit` if the user changed its value."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from slimgui import imgui

from ocean.scene.keys import Node
from ocean.scene.overrides import parse_value

_EVEN_UNITS = ("degrees", "px", "stops")
_WIDEST_EVEN_RANGE = 24.0
_WIDEST_RANGE = 2e7  # Any wider, as a seed's or a time's is, and a slider would be of no use.
_KNEE = 2.0
_FIGURES = 3

LEFT_OUT = "automatic"

_LABEL_SHARE, _BOX_SHARE = 0.42, 0.17  # Of the panel's width.
_TOOLTIP_WIDTH = 340.0
_DRAG_SHARE = 0.005  # Of a number's size, for each point that it is dragged.
_GAMMA = 2.2  # Colours are picked as they look, and kept in linear light.
_TYPING = imgui.InputTextFlags.AUTO_SELECT_ALL | imgui.InputTextFlags.ELIDE_LEFT
_PICKING = imgui.ColorEditFlags.NO_SIDE_PREVIEW | imgui.ColorEditFlags.NO_LABEL

_typed: dict[int, str] = {}  # What is in each box until it is entered.


@dataclass(frozen=True)
class Scale:
    """A slider's scale, which is linear below its `knee` and logarithmic above."""

    low: float
    high: float
    knee: float = math.inf

    @staticmethod
    def of(node: Node) -> "Scale | None":
        """None for a number that is only typed."""
        low, high = node["minimum"], node["maximum"]
        if high - low > _WIDEST_RANGE:
            return None
        if node["unit"] == "degrees" and low <= -360:  # These keys allow more than one turn.
            return Scale(0, 360) if high > 360 else Scale(-180, 180)
        if node["unit"] in _EVEN_UNITS or high - low <= _WIDEST_EVEN_RANGE:
            return Scale(low, high)
        return Scale(low, high, knee=low if low > 0 else _KNEE)

    def share_of(self, value: float) -> float:
        """From 0 to 1."""
        start, end = self._stretched(self.low), self._stretched(self.high)
        return min(max((self._stretched(value) - start) / (end - start), 0), 1)

    def value_at(self, share: float) -> float:
        """Rounded to what a hand can set."""
        start, end = self._stretched(self.low), self._stretched(self.high)
        value = start + share * (end - start)
        if math.isinf(self.knee):
            value = round(value, _FIGURES - math.floor(math.log10(self.high - self.low)))
        else:
            value = float(f"{self.knee * math.sinh(value):.{_FIGURES}g}")
        return min(max(value, self.low), self.high)

    def _stretched(self, value: float) -> float:
        return value if math.isinf(self.knee) else math.asinh(value / self.knee)


class Edit(NamedTuple):
    """A new value. None leaves the key out."""

    value: Any


def label(text: str, tip: str) -> None:
    """Begin a row. What follows goes in the column of controls."""
    imgui.align_text_to_frame_padding()
    (left, top), controls = imgui.get_window_pos(), _LABEL_SHARE * imgui.get_window_width()
    imgui.push_clip_rect((left, top), (left + controls - 2, top + imgui.get_window_height()), True)
    imgui.text(text)
    imgui.pop_clip_rect()
    tooltip(tip)
    imgui.same_line(controls)


def tooltip(text: str) -> None:
    """For the last item."""
    if text and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(_TOOLTIP_WIDTH)
        imgui.text(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def control_width() -> float:
    """What is left of the row, less the room for a reset button."""
    spacing = imgui.get_style().item_spacing[0]
    return imgui.get_content_region_avail()[0] - imgui.get_frame_height() - spacing


def reset_button(shown_as: str) -> bool:
    """At the row's end."""
    right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail()[0]
    imgui.same_line(right - imgui.get_frame_height())
    is_pressed = imgui.arrow_button("reset", imgui.Dir.LEFT)
    tooltip(f"Reset to {shown_as}")
    return is_pressed


def play_button(is_paused: bool) -> bool:
    """Show a button for play or pause, and return whether it was pressed."""
    side = imgui.get_frame_height()
    if is_paused:
        is_pressed = imgui.arrow_button("play", imgui.Dir.RIGHT)
    else:
        is_pressed = imgui.button("II", (side, side))
    tooltip("Play (P)" if is_paused else "Pause (P)")
    return is_pressed


def text_box(text: str, width: float, hint: str = LEFT_OUT) -> Edit | None:
    """Show a text box, and return its text once Enter is pressed or the box is left."""
    imgui.set_next_item_width(width)
    is_changed, now = imgui.input_text_with_hint("##text", hint, text, _TYPING)
    box = imgui.get_item_id()
    if is_changed:
        _typed[box] = now
    if imgui.is_item_deactivated() and (entered := _typed.pop(box, text)) != text:
        return Edit(entered.strip() or None)
    return None


def number(
    value: Any,
    scale: Scale | None,
    width: float,
    is_whole: bool = False,
    hint: str = "auto",
    shown: str = "",
) -> Edit | None:
    """A slider, and a box to type in. The box takes any words that the key allows too.

    It has the `hint` while the value is None, and anything `shown` in place of the number.
    """
    slid, box = None, _BOX_SHARE * imgui.get_window_width()
    if scale:
        slid = _slider(value, scale, width - box - imgui.get_style().item_spacing[0])
        imgui.same_line()
    typed = text_box(shown or as_text(value), box if scale else width, hint)
    if typed:
        return Edit(typed.value and parse_value(typed.value))
    if slid is not None:
        return Edit(round(slid) if is_whole else slid)
    return None


def vector(values: Sequence[float] | None, count: int, least_step: float) -> Edit | None:
    """Each number is dragged, or clicked and typed."""
    spacing, edit = imgui.get_style().item_inner_spacing[0], None
    width = (control_width() - (count - 1) * spacing) / count
    for index, value in enumerate(given := list(values or [0.0] * count)):
        if index:
            imgui.same_line(spacing=spacing)
        imgui.set_next_item_width(width)
        step = max(_DRAG_SHARE * abs(value), least_step)
        shown_as = "%.7g" if values else "auto"
        is_changed, moved = imgui.drag_float(f"##{index}", round(value, 3), step, format=shown_as)
        if is_changed:
            edit = Edit([*given[:index], round(float(f"{moved:.7g}"), 4), *given[index + 1 :]])
    return edit


def choice(value: str | None, choices: Sequence[str], width: float) -> Edit | None:
    """One of a list."""
    edit = None
    imgui.set_next_item_width(width)
    if imgui.begin_combo("##choice", value or LEFT_OUT, imgui.ComboFlags.HEIGHT_LARGEST):
        for index, each in enumerate(choices):
            if imgui.selectable(f"{each}##{index}", each == (value or LEFT_OUT))[0]:
                edit = Edit(None if each == LEFT_OUT else each)
        imgui.end_combo()
    return edit


def choices(values: Sequence[str], allowed: Sequence[str]) -> Edit | None:
    """Any of a list."""
    edit = None
    imgui.set_next_item_width(control_width())
    if imgui.begin_combo("##choices", ", ".join(values)):
        for each in allowed:
            is_changed, is_on = imgui.checkbox(each, each in values)
            if is_changed:
                edit = Edit([*values, each] if is_on else [one for one in values if one != each])
        imgui.end_combo()
    return edit


def swatch(name: str, linear: Sequence[float], width: float) -> bool:
    """A button in a colour."""
    red, green, blue = (np.array(linear) ** (1 / _GAMMA)).tolist()
    flags = imgui.ColorEditFlags.NO_TOOLTIP | imgui.ColorEditFlags.NO_DRAG_DROP
    return imgui.color_button(name, (red, green, blue, 1.0), flags, (width, 0))


def colour(value: Sequence[float] | None, width: float, is_bytes: bool = False) -> Edit | None:
    """In linear light, or else in the screen's own bytes."""
    shown = np.divide(value or (0.5, 0.5, 0.5), 255 if is_bytes and value else 1)
    linear = shown**_GAMMA if is_bytes else shown
    if swatch("colour", linear.tolist(), width) if value else imgui.button(LEFT_OUT, (width, 0)):
        imgui.open_popup("picker")
    if not imgui.begin_popup("picker"):
        return None
    red, green, blue = (linear ** (1 / _GAMMA)).tolist()
    is_changed, picked = imgui.color_picker3("##picker", (red, green, blue), _PICKING)
    imgui.end_popup()
    if not is_changed:
        return None
    if is_bytes:
        return Edit([round(255 * each) for each in picked])
    return Edit([round(each**_GAMMA, 5) for each in picked])


def as_text(value: Any) -> str:
    """As it would be typed."""
    if isinstance(value, tuple | list):
        return ", ".join(map(as_text, value))
    if isinstance(value, float):
        return f"{value:.12g}" if abs(value) >= 1e4 else f"{value:.5g}"
    return "" if value is None else str(value)


def _slider(value: Any, scale: Scale, width: float) -> float | None:
    is_number = isinstance(value, int | float)
    imgui.set_next_item_width(width)
    imgui.push_style_var(imgui.StyleVar.ALPHA, imgui.get_style().alpha * (1 if is_number else 0.5))
    share = scale.share_of(value) if is_number else 0.0
    flags = imgui.SliderFlags.NO_INPUT | imgui.SliderFlags.NO_ROUND_TO_FORMAT
    is_moved, share = imgui.slider_float("##slider", share, 0, 1, "", flags)
    imgui.pop_style_var()
    return scale.value_at(share) if is_moved and scale.value_at(share) != value else None
