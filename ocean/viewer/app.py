"""The viewer's loop. Long work calls back into it, so that the window answers all the while."""

import logging
import math
import time
from functools import partial

from moderngl_window.context.base import BaseWindow
from pyglet.window import key

from ocean.clock import Clock
from ocean.errors import OceanError
from ocean.gpu import Device
from ocean.progress import Task, watched_by
from ocean.render.core.profile import Profile
from ocean.render.core.quality import Quality
from ocean.scene import Scene
from ocean.viewer import moves
from ocean.viewer.album import Album
from ocean.viewer.controls import Commands, Controls
from ocean.viewer.desktop import Pacer, catching_quit, follow_scale
from ocean.viewer.dynamic_resolution import DynamicResolution
from ocean.viewer.interface import Interface
from ocean.viewer.live_scene import LiveScene
from ocean.viewer.painter import Painter
from ocean.viewer.script import OnFrame, ScriptedViewer
from ocean.viewer.session import Session
from ocean.viewer.window import deliver_events

_HIDDEN_SLEEP_S, _IDLE_SLEEP_S = 0.05, 0.015
_STILL_SECONDS = 0.2  # A view that has stood for this long is refined.
_SLICE_SECONDS = 0.05
_SLICE_ANSWERS = 2.0  # A slice lasts at least this many times as long as answering does.
_SLOW_FRAME_S = 0.3  # An ordinary frame is not broken into until it has taken this long.
_NOTICEABLE_LAG_S = 1.0


class _Abandoned(BaseException):
    """Unwinds work that is no longer wanted, past any handler of errors."""


class Viewer:
    """Shows a scene in a window until it is closed."""

    def __init__(
        self,
        window: BaseWindow,
        scene: LiveScene,
        quality: Quality | None,
        shared: Clock | None,
        on_frame: OnFrame | None = None,
    ) -> None:
        self._window = window
        device = Device(window.ctx)
        profile = Profile.of(device)
        self.session = session = Session(scene, DynamicResolution(profile, quality), shared)
        self._album = Album(session)
        self._interface = Interface(window, device, session, self._album)
        self._painter = Painter(device, profile, session)
        self._controls = Controls(
            window, self._interface, session, self._painter.pointer, self._commands()
        )
        self._on_frame = on_frame
        self._scripted = ScriptedViewer(session, self._painter, self._close)
        self._failure: Exception | None = None
        follow_scale(window)
        self._pacer = Pacer(window)
        self._last_good: tuple[LiveScene, Scene, float] | None = None
        self._last_step = self._last_change = self._next_answer = time.perf_counter()
        self._is_refining = self._has_waited = False

    def run(self) -> None:
        """Returns once the window is to close. It raises whatever `on_frame` did."""
        logger = logging.getLogger("ocean")
        logger.addHandler(self.session.notices)
        try:
            with catching_quit(self._interface.ask_before_quitting):
                while not self._window.is_closing:
                    self.step()
        finally:
            logger.removeHandler(self.session.notices)
            self._interface.release()
            self._painter.release()
        if self._failure:
            raise self._failure

    def step(self) -> None:
        """Carry out what is waiting, draw what is wanted, and answer the user."""
        start = time.perf_counter()
        seconds, self._last_step = start - self._last_step, start
        self._next_answer, self._has_waited = start + _SLOW_FRAME_S, False
        try:
            with watched_by(self._watch):
                self._work(seconds)
        except _Abandoned:
            pass
        except OceanError as error:
            self._recover(error)
        self._is_refining = False
        self.session.clock.hold(False)
        self._interface.task = self._lag()
        self._pacer.wait()
        self._answer()

    def _work(self, seconds: float) -> None:
        session, painter = self.session, self._painter
        session.follow_files()
        if self._follow_window():
            self._move_and_draw(seconds)
        else:
            time.sleep(_HIDDEN_SLEEP_S)
        if session.waiting and painter.scene is session.scene:
            session.run_next()

    def _move_and_draw(self, seconds: float) -> None:
        session, painter = self.session, self._painter
        scene, now = session.scene, session.clock.now()
        session.pilot.adapt_to(scene)
        session.pilot.move(scene, self._controls.take_stick(), seconds, now)
        now = self._run_script(now)
        session.pilot.adapt_to(session.scene)
        if painter.is_stale:
            self._draw_live(now)
        elif session.waiting:
            return
        elif painter.refinements and time.perf_counter() > self._last_change + _STILL_SECONDS:
            self._is_refining, self._next_answer = True, 0.0
            left = len(painter.refinements)
            painter.refine()
            if len(painter.refinements) == left:
                time.sleep(_IDLE_SLEEP_S)
        else:
            time.sleep(_IDLE_SLEEP_S)

    def _run_script(self, now: float) -> float:
        """Return the time to draw. The program's errors must not pass for the viewer's own."""
        if not self._on_frame:
            return now
        try:
            with watched_by(None):
                now = self._scripted._call(self._on_frame, now)
        except Exception as error:
            self._failure = error
            self._close()
        if self._window.is_closing:
            raise _Abandoned
        return now

    def _close(self) -> None:
        self._window.is_closing = True

    def _draw_live(self, now: float) -> None:
        session, start = self.session, time.perf_counter()
        drawn = (session.live, session.scene, now)
        is_new = not self._last_good or self._last_good[0] is not session.live
        self._interface.loading = session.live.name if is_new else ""
        self._painter.draw_live(now)
        self._last_good, self._last_change = drawn, time.perf_counter()
        self._interface.loading = ""
        if not self._has_waited:
            self._interface.note_frame(self._last_change - start)
        self._album.note_frame(now)

    def _watch(self, task: Task | None) -> None:
        """Called all through the work. Sharpening gives way to anything else."""
        session, interface = self.session, self._interface
        if self._is_refining:
            self._window.ctx.finish()  # Otherwise the driver would queue it all as one slice.
        elif task:
            session.clock.hold(True)
        if task and not self._has_waited and task.share is None:
            self._next_answer = 0.0  # Say so first, since a compiler cannot be interrupted.
        if task:
            interface.task, self._has_waited = task, True
        if time.perf_counter() < self._next_answer:
            return
        self._answer()
        if self._window.is_closing:
            raise _Abandoned
        if self._is_refining:  # It may take many seconds, and a program may want to go on.
            self._run_script(session.clock.now())
        is_wanted = session.waiting or self._controls.is_flying or self._painter.is_stale
        if self._is_refining and is_wanted:
            raise _Abandoned

    def _answer(self) -> None:
        """Show the last picture under the panel and the captions, and take the user's input."""
        start, painter = time.perf_counter(), self._painter
        if self._is_visible:
            painter.canvas.show(self._window.buffer_size)
            is_sharpening = self.session.clock.is_paused and bool(painter.refinements)
            self._interface.draw(is_sharpening and self.session.resolution.chosen is None)
        deliver_events(self._window)
        self._follow_window()
        end = time.perf_counter()
        self._next_answer = end + max(_SLICE_SECONDS, _SLICE_ANSWERS * (end - start))

    @property
    def _is_visible(self) -> bool:
        window = self._window
        return window.visible and 0 not in (*window.size, *window.buffer_size)

    def _follow_window(self) -> bool:
        """Whether there is anything to draw on."""
        session, window = self.session, self._window
        if self._is_visible and session.window_size != window.buffer_size:
            session.window_size = window.buffer_size
            session.resolution.reconsider()
        if window.title != (title := f"Ocean - {session.live.name}"):
            window.title = title
        return self._is_visible

    def _lag(self) -> Task | None:
        behind = self._painter.pipeline.seconds_behind
        if behind < _NOTICEABLE_LAG_S:
            return None
        return Task(f"Replaying the ripples: {math.ceil(behind):,} s to go")

    def _recover(self, error: OceanError) -> None:
        """A scene can be valid and still fail to draw. Go back to the last one that did."""
        session = self.session
        if self._last_good is None:
            raise error
        (live, scene, moment), self._last_good = self._last_good, None
        session.notices.complain(str(error))
        if live is not session.live:
            del session.visited[session.live.source]
            session.show(live)
        elif scene is session.scene and not session.clock.is_paused:
            session.clock.toggle_pause()
        live.go_back_to(scene)
        session.clock.jump_to(moment)

    def _commands(self) -> Commands:
        session, interface, album = self.session, self._interface, self._album
        at_once = {
            key.ESCAPE: interface.escape,
            key.ENTER: interface.confirm,
            key.H: interface.toggle_help,
            key.P: session.clock.toggle_pause,
            key.TAB: interface.toggle_panel,
        }
        between_frames: Commands = {
            key.F2: album.save_view,
            key.F12: self._painter.save_screenshot,
            key.F: partial(moves.follow_next, session),
            key.G: session.toggle_wireframe,
            key.K: album.toggle_recording,
            key.R: partial(moves.toggle_ride, session),
            key.T: partial(moves.toggle_helm, session),
            key._1: partial(session.toggle_overlay, "wave_edge"),
            key._2: partial(session.toggle_overlay, "motes"),
            key._3: partial(session.toggle_overlay, "hook"),
        }
        queued = {symbol: partial(session.later, each) for symbol, each in between_frames.items()}
        return {**at_once, **queued}
