"""A real viewer in a real window, on a display of its own, and one with no window."""

import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

import ocean
from tests.helpers import PATIENCE_S, wait_for
from tests.viewer.seat import Seat


class Viewer:
    wait_for = staticmethod(wait_for)

    def __init__(self, display, arguments):
        self.display = display
        self.environment = {**os.environ, "DISPLAY": display}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "ocean", *arguments],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines, self.log = queue.Queue(), []
        self.reader = threading.Thread(target=self.read_output)
        self.reader.start()

    def read_output(self):
        for line in self.process.stdout:
            self.log.append(line)
            self.lines.put(line.strip())

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        result = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE_S
        )
        return result.stdout.strip()

    def focus(self, title="Ocean - "):
        def find():
            assert self.process.poll() is None, self.log
            return self.xdotool("search", "--onlyvisible", "--name", title)

        self.window = wait_for(find)
        self.xdotool("windowfocus", "--sync", self.window)

    def line_with(self, text):
        while text not in (line := self.lines.get(timeout=PATIENCE_S)):
            pass
        return line

    def saved_path(self):
        return Path(self.line_with("Saved ").removeprefix("Saved "))

    def state(self):
        """The view, as the viewer saves it."""
        self.xdotool("key", "F2")
        return ocean.load_scene(self.saved_path())

    def try_state(self):
        """The same, or None if a box that is being typed in took the key."""
        count = len(self.log)
        self.xdotool("key", "F2", "sleep", 1)
        if any("Saved " in line for line in self.log[count:]):
            return ocean.load_scene(self.saved_path())
        return None

    def settle(self):
        """Returns once some whole frames have been drawn since the last event."""
        for _ in range(3):
            self.state()

    def hold(self, *keys):
        self.xdotool("keydown", *keys)
        self.settle()
        self.xdotool("keyup", *keys)
        self.settle()

    def click(self, x, y):
        for action in (("mousemove", x, y), ("mousedown", 1), ("mouseup", 1)):
            self.xdotool(*action)
            self.settle()

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display)).astype(int)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()


@pytest.fixture
def open_viewer(display, in_tmp_path):
    viewers = []

    def open_one(*arguments):
        viewer = Viewer(display, arguments)
        viewers.append(viewer)
        viewer.focus()
        viewer.xdotool("mousemove", 450, 100)
        return viewer

    yield open_one
    for viewer in viewers:
        viewer.close()
        assert "Traceback" not in "".join(viewer.log)


@pytest.fixture
def take_seat(device, in_tmp_path, monkeypatch):
    # How much foam a frame replays would otherwise depend on how busy the machine is.
    monkeypatch.setattr("ocean.viewer.painter._REPLAY_SECONDS_A_FRAME", np.inf)
    seats = []

    def take(*arguments, **keywords):
        seats.append(Seat(device, *arguments, **keywords))
        return seats[-1]

    yield take
    for seat in seats:
        seat.painter.release()
