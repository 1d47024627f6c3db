"""The controls that people reach for first. Each stands for whichever keys the scene uses."""

import datetime
import math
import re
from collections.abc import Callable
from typing import Any

from slimgui import imgui

from ocean.environment.wind import scene_wind
from ocean.scene import Scene
from ocean.scene.layers import BeaufortLayer, WindLayer
from ocean.viewer.panel import widgets
from ocean.viewer.panel.editor import Editor
from ocean.viewer.panel.widgets import Scale
from ocean.waves.beaufort import force_of, wind_speed

_FORCES, _HOURS = Scale(0, 12), Scale(0, 24)
_NOON_ELEVATION = 66.0  # degrees. Where a scene has no date, its sun keeps an equinox's day.
_DEGREES_AN_HOUR = 15.0
_TIME_SPAN_S = 120.0
_SWATCH_GAIN = 5.0  # Water sends back so little light that its colours would all look black.
_WATERS = {  # Each has a colour and a clarity in metres.
    "Open ocean": ((0.003, 0.017, 0.04), 25.0),
    "Tropical": ((0.004, 0.06, 0.085), 40.0),
    "Coastal green": ((0.008, 0.035, 0.028), 8.0),
    "Silty": ((0.05, 0.05, 0.025), 1.5),
}


class Favourites:
    """Each method shows one row."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._session = editor, editor.session
        self._is_morning = False  # The sun's elevation alone does not say.
        self._span: tuple[float, float] | None = None

    def sea_state(self) -> None:
        """The wind, and the sea that it raises. Any swell stays."""
        scene = self._session.scene
        tip = "The wind on the Beaufort scale, and the sea that it raises. A swell stays as it is."
        forces = [force_of(scene_wind(each).speed) for each in self._now_and_first]
        if (wanted := self._number("Sea state", tip, forces, _FORCES)) is not None:
            self._session.edit(with_force(scene, wanted))

    def time_of_day(self) -> None:
        """A panorama has its own."""
        scene = self._session.scene
        tip = "Solar time. It moves the sun, or the scene's date and time if it has them."
        imgui.begin_disabled(bool(scene.sky.image))
        now, mornings = self._session.clock.now(), (self._is_morning, False)
        hours = list(map(hour_of, self._now_and_first, (now, now), mornings))
        if (wanted := self._number("Time of day", tip, hours, _HOURS, as_clock)) is not None:
            self._session.edit(with_hour(scene, hours[0], wanted))
            self._is_morning = wanted < 12
        imgui.end_disabled()

    def water(self) -> None:
        """Show the water's colour, and a few real waters to choose from."""
        imgui.push_id("water")
        widgets.label("Water", "Pick its colour, or one of the four waters beside that.")
        side, spacing = 0.8 * imgui.get_frame_height(), imgui.get_style().item_spacing[0]
        width = widgets.control_width() - len(_WATERS) * (side + spacing)
        if edit := widgets.colour(self._session.scene.water.colour, width):
            self._editor.set(("water", "colour"), edit.value)
        for name, (colour, clarity) in _WATERS.items():
            imgui.same_line()
            if widgets.swatch(name, [_SWATCH_GAIN * each for each in colour], side):
                self._session.edit({"water.colour": colour, "water.clarity": clarity})
            widgets.tooltip(name)
        imgui.pop_id()

    def time(self) -> None:
        """Show a slider from the scene's start to the present. It keeps its ends while in use."""
        session, clock = self._session, self._session.clock
        now, start = clock.now(), session.scene.time
        if not (self._span and imgui.is_any_item_active()):
            spans = math.floor((now - start) / _TIME_SPAN_S)
            first, last = min(spans, 0), max(spans, 0) + 1
            self._span = (start + first * _TIME_SPAN_S, start + last * _TIME_SPAN_S)
        imgui.push_id("time")
        widgets.label("Time (s)", "The sea's own time. Any moment can be drawn, in any order.")
        imgui.begin_disabled(clock.is_shared)
        if edit := widgets.number(round(now, 1), Scale(*self._span), widgets.control_width()):
            self._editor.set(("time",), edit.value)
        imgui.end_disabled()
        imgui.same_line()
        if widgets.play_button(clock.is_paused):
            clock.toggle_pause()
        imgui.pop_id()

    @property
    def _now_and_first(self) -> tuple[Scene, Scene]:
        return self._session.scene, self._session.live.as_loaded

    def _number(
        self,
        label: str,
        tip: str,
        values: list[float],
        scale: Scale,
        spell: Callable[[float], str] = widgets.as_text,
    ) -> float | None:
        """`values` are the present one, and the one that it resets to."""
        value, first = (round(each, 2) for each in values)
        imgui.push_id(label)
        widgets.label(label, tip)
        edit = widgets.number(value, scale, widgets.control_width(), shown=spell(value))
        if value != first and widgets.reset_button(spell(first)):
            edit = widgets.Edit(values[1])
        imgui.pop_id()
        if edit is None:
            return None
        wanted = from_clock(edit.value) if spell is as_clock else edit.value
        if type(wanted) in (int, float) and scale.low <= wanted <= scale.high:
            return float(wanted)
        complaint = f"{label}: must be a number from {scale.low} to {scale.high}"
        self._session.notices.complain(complaint)
        return None


def with_force(scene: Scene, force: float) -> dict[str, Any]:
    """Overrides that retune the strongest wind layer, so that its waves change smoothly."""
    speeds = {
        index: layer.speed if isinstance(layer, WindLayer) else wind_speed(layer)
        for index, layer in enumerate(scene.waves)
        if isinstance(layer, WindLayer | BeaufortLayer)
    }
    new = BeaufortLayer(model="beaufort", force=force, direction=scene_wind(scene).direction)
    speed = round(wind_speed(new), 2)
    overrides: dict[str, Any] = {} if scene.wind.speed is None else {"wind.speed": speed}
    if not speeds:
        return overrides | {f"waves.{len(scene.waves)}": new}
    strongest = max(speeds, key=speeds.__getitem__)
    for index in speeds:
        if index == strongest or speeds[index] > speed:
            is_wind = isinstance(scene.waves[index], WindLayer)
            key, value = ("speed", speed) if is_wind else ("force", force)
            overrides[f"waves.{index}.{key}"] = value
    return overrides


def as_clock(hours: float) -> str:
    """Such as "15:34"."""
    return "{:02}:{:02}".format(*divmod(round(60 * hours) % (24 * 60), 60))


def from_clock(typed: Any) -> Any:
    """Return the hours in text such as "15:34", and anything else as it is."""
    match = re.fullmatch(r"(\d\d?):([0-5]\d)", str(typed))
    return int(match[1]) + int(match[2]) / 60 if match else typed


def hour_of(scene: Scene, time: float, is_morning: bool) -> float:
    """The solar time that suits the scene's sun, from 0 to 24."""
    if scene.sky.utc:
        moment = datetime.datetime.fromisoformat(scene.sky.utc)
        seconds = 3600 * moment.hour + 60 * moment.minute + moment.second + time
        return (seconds / 3600 + (scene.earth.longitude or 0) / _DEGREES_AN_HOUR) % 24
    rise = math.sin(math.radians(scene.sky.sun_elevation)) / math.sin(math.radians(_NOON_ELEVATION))
    from_noon = math.degrees(math.acos(min(max(rise, -1), 1))) / _DEGREES_AN_HOUR
    return 12 - from_noon if is_morning else 12 + from_noon


def with_hour(scene: Scene, hour: float, wanted: float) -> dict[str, Any]:
    """Overrides that move the sun on from one hour to another."""
    if scene.sky.utc:
        moment = datetime.datetime.fromisoformat(scene.sky.utc)
        return {"sky.utc": (moment + datetime.timedelta(hours=wanted - hour)).isoformat()}
    hour_angle = math.radians(_DEGREES_AN_HOUR * (wanted - 12))
    rise = math.sin(math.radians(_NOON_ELEVATION)) * math.cos(hour_angle)
    azimuth = scene.sky.sun_azimuth + _DEGREES_AN_HOUR * (wanted - hour)
    return {
        "sky.sun_elevation": round(math.degrees(math.asin(rise)), 2),
        "sky.sun_azimuth": round(azimuth % 360, 2),
    }
