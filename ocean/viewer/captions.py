"""Text over the picture: the hint of the keys, passing notices, and a scene file's mistake."""

from slimgui import imgui

KEYS_HINT = (
    "W A S D fly   Q E sink, rise   Shift faster   Wheel speed   Right-drag look   P pause\n"
    "Click drop a stone   Drag leave a wake   1 2 3 wave edge, motes, hook\n"
    "G grid   Tab panel   F2 save view   F11 full screen   F12 screenshot   H help   Esc quit"
)

_MARGIN = 16
_NEUTRAL = (0.03, 0.06, 0.1, 0.75)
_ALARM = (0.45, 0.05, 0.05, 0.9)
_FLAGS = (
    imgui.WindowFlags.NO_DECORATION
    | imgui.WindowFlags.NO_INPUTS
    | imgui.WindowFlags.NO_FOCUS_ON_APPEARING
)


def show_captions(show_hint: bool, notice: str, error: str | None) -> None:
    """Stack whichever there are up from the bottom of the window."""
    bottom = imgui.get_io().display_size[1] - _MARGIN
    mistake = error and f"{error}\nShowing the last good scene."
    for name, text, colour in (
        ("hint", KEYS_HINT if show_hint else "", _NEUTRAL),
        ("error", mistake, _ALARM),
        ("notice", notice, _NEUTRAL),
    ):
        if text:
            bottom -= _caption(name, text, colour, bottom) + _MARGIN / 2


def _caption(
    name: str, text: str, colour: tuple[float, float, float, float], bottom: float
) -> float:
    """Returns its height."""
    width = imgui.get_io().display_size[0]
    widest = max(width - 3 * _MARGIN, 1)
    # Left to size itself, a window fits its text a frame late, which shows on a slow driver.
    text_width, text_height = imgui.calc_text_size(text, wrap_width=widest)
    pad_x, pad_y = imgui.get_style().window_padding
    height = text_height + 2 * pad_y
    imgui.set_next_window_size((text_width + 2 * pad_x, height))
    imgui.set_next_window_pos((width / 2, bottom), pivot=(0.5, 1))
    imgui.push_style_color(imgui.Col.WINDOW_BG, colour)
    imgui.begin(name, flags=_FLAGS)
    imgui.push_text_wrap_pos(pad_x + widest)
    imgui.text(text)
    imgui.pop_text_wrap_pos()
    imgui.end()
    imgui.pop_style_color()
    return height
