"""`Interface`: all that the window shows over the picture."""

import math
import time

from moderngl_window.context.base import BaseWindow
from slimgui import imgui

from ocean.constants import KNOT
from ocean.formats.chart import Chart, can_project
from ocean.gpu import Device
from ocean.progress import Task
from ocean.scene.places import chart_of, vessel_names
from ocean.viewer.album import Album
from ocean.viewer.captions import ALARM, NEUTRAL, Captions
from ocean.viewer.gui import Gui
from ocean.viewer.panel.panel import Panel
from ocean.viewer.session import Session
from ocean.viewer.window import display_scale

KEYS = (
    ("W A S D", "fly"),
    ("Q E", "sink, rise"),
    ("Shift", "faster"),
    ("Wheel", "speed"),
    ("Right-drag", "look"),
    ("Click", "splash"),
    ("R", "ride the waves"),
    ("F", "follow"),
    ("T", "take the helm"),
    ("P", "pause and sharpen"),
    ("Tab", "panel"),
    ("F2", "save the view"),
    ("K", "record a flight"),
    ("F12", "screenshot"),
    ("F11", "full screen"),
    ("G", "grid"),
    ("1 2 3", "wave edge, motes, hook"),
    ("Drop", "a scene, model, sky or coast"),
    ("H", "help"),
    ("Esc", "quit"),
)

_HELP_SECONDS = 10.0
_READOUT_SMOOTHING = 0.1
_QUESTION_FLAGS = (
    imgui.WindowFlags.NO_TITLE_BAR
    | imgui.WindowFlags.NO_MOVE
    | imgui.WindowFlags.ALWAYS_AUTO_RESIZE
)
_QUESTION_WIDTH = 440


class Interface:
    """The panel and captions. They may be drawn in mid-frame, so they never touch the pipeline."""

    def __init__(self, window: BaseWindow, device: Device, session: Session, album: Album) -> None:
        self._window, self._session, self._album = window, session, album
        self._gui = Gui(device)
        self.io = self._gui.io
        self.task: Task | None = None
        """What the user is waiting for."""
        self.loading = ""
        """The name of a scene that has yet to be shown."""
        self._panel = Panel(session, album)
        self._shows_panel = self._asks_to_quit = False
        self._help_seconds_left = _HELP_SECONDS
        self._last_drawn = time.perf_counter()

    def covers(self, point: tuple[float, float]) -> bool:
        """Whether a press there is its own. ImGui would answer only for the last frame."""
        return self._asks_to_quit or (self._shows_panel and self._panel.covers(point))

    def note_frame(self, seconds: float) -> None:
        """Take the time that a picture took, for the panel's readout."""
        self._panel.frame_seconds += (seconds - self._panel.frame_seconds) * _READOUT_SMOOTHING

    def toggle_panel(self) -> None:
        """Show it or hide it."""
        self._shows_panel = not self._shows_panel

    def toggle_help(self) -> None:
        """Once it is asked for, it stays."""
        self._help_seconds_left = 0.0 if self._help_seconds_left > 0 else math.inf

    def escape(self) -> None:
        """Close an open list, or else quit."""
        if self._shows_panel and self._panel.has_popup:
            self._panel.close_popup()
        else:
            self.ask_to_quit()

    def ask_to_quit(self) -> None:
        """If that would lose anything, it must be asked twice."""
        if self._album.unsaved and not self._asks_to_quit:
            self._asks_to_quit = True
        else:
            self._window.is_closing = True

    def ask_before_quitting(self) -> None:
        """As `ask_to_quit`, for a key that may repeat, so asking again is no answer."""
        self.stay()
        self.ask_to_quit()

    def stay(self) -> None:
        """Withdraw the question, since the user has gone on with something else."""
        self._asks_to_quit = False

    def confirm(self) -> None:
        """Answer the question with saving."""
        if self._asks_to_quit:
            self._asks_to_quit = False
            self._session.later(self._save_and_quit)

    def draw(self, is_sharpening: bool) -> None:
        """On the screen, acting on whatever the user did."""
        now, window = time.perf_counter(), self._window
        seconds, self._last_drawn = now - self._last_drawn, now
        if self.loading:
            self._session.notices.postpone(seconds)
        else:
            self._help_seconds_left -= min(seconds, 1.0)
        with self._gui.frame(window.buffer_size, display_scale(window), seconds):
            captions = Captions(left=self._panel.show() if self._shows_panel else 0.0)
            self._show_state(captions, is_sharpening)
            self._show_messages(captions)
            if self._asks_to_quit:
                self._show_question()

    def release(self) -> None:
        """Free its GL objects."""
        self._gui.release()

    def _show_state(self, captions: Captions, is_sharpening: bool) -> None:
        session, pilot = self._session, self._session.pilot
        if session.clock.is_paused:
            captions.badge("Paused, sharpening" if is_sharpening else "Paused")
        if recorder := self._album.recorder:
            captions.badge(f"Recording {recorder.seconds:.0f} s", ALARM)
        if session.scene.overlays.hook:
            captions.badge("Hold the left button on a box to swing from it. Let go to fly")
        if pilot.steering:
            helm = pilot.steering.helm
            way, heading = f"{helm.speed / KNOT:.1f} knots", round(helm.pose.heading) % 360
            if helm.is_capsized:
                way = "Capsized"
            elif other := helm.touching:
                way = "Aground" if other == "land" else f"Against {other}"
            captions.badge(f"{way}, heading {heading:03}°, throttle {helm.throttle:.0%}")
        elif pilot.ride:
            captions.badge("Riding the waves")
        elif mount := pilot.flight.camera.mount:
            captions.badge(f"Following {self._title_of(mount)}")
        if (chart := chart_of(session.scene)) and can_project():
            captions.badge(
                str(Chart(*map(float, chart.to_lat_lon(*pilot.seen_from.position[::2]))))
            )

    def _title_of(self, mount: str) -> str:
        scene, state = self._session.scene, self._session.pilot.state
        if state.traffic and mount in (names := vessel_names(scene)):
            return f"{state.traffic.traffic.fleet.vessels[names.index(mount)].name} {mount}".strip()
        return f"object {mount}" if mount.isdecimal() else mount

    def _show_messages(self, captions: Captions) -> None:
        session, task = self._session, self.task
        notices = [(each.text, each.is_complaint) for each in reversed(session.notices.fresh)]
        if session.shared and session.shared.problem:
            notices.append((session.shared.problem, False))
        if session.live.error:
            notices.insert(0, (f"{session.live.error}\nShowing the last good scene.", True))
        if self._help_seconds_left > 0:
            captions.keys(KEYS)
        if self.loading:
            doing = f": {task.title[0].lower()}{task.title[1:]}" if task else ""
            captions.progress(f"Loading {self.loading}{doing}", task.share if task else None)
        elif task:
            captions.progress(*task)
        for text, is_complaint in notices:
            captions.say(text.replace("`", ""), ALARM if is_complaint else NEUTRAL)

    def _show_question(self) -> None:
        width, height = self.io.display_size
        imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.5))
        imgui.set_next_window_size((min(_QUESTION_WIDTH, width), 0))
        imgui.set_next_window_bg_alpha(1.0)
        imgui.set_next_window_focus()
        imgui.begin("Quit", flags=_QUESTION_FLAGS)
        imgui.text_wrapped(f"Quitting would lose {' and '.join(self._album.unsaved)}.")
        imgui.spacing()
        if imgui.button("Save and quit (Enter)"):
            self.confirm()
        imgui.same_line()
        if imgui.button("Quit without saving (Esc)"):
            self.ask_to_quit()
        imgui.same_line()
        is_clicked = imgui.is_mouse_clicked(imgui.MouseButton.LEFT)
        if imgui.button("Stay") or (is_clicked and not imgui.is_window_hovered()):
            self.stay()
        imgui.end()

    def _save_and_quit(self) -> None:
        """If a file cannot be written, the viewer stays."""
        self._album.save_all()
        self._window.is_closing = True
