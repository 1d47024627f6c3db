"""The viewer with no window, on a clock that the test turns."""

from pathlib import Path

import numpy as np
from PIL import Image

import ocean
from ocean.gpu.download import read_pixels
from ocean.render.core.profile import Profile
from ocean.render.core.quality import QUALITIES
from ocean.viewer.album import Album
from ocean.viewer.dynamic_resolution import DynamicResolution
from ocean.viewer.flight import Stick
from ocean.viewer.live_scene import LiveScene
from ocean.viewer.painter import Painter
from ocean.viewer.session import PlayClock, Session


class Seat:
    def __init__(self, device, source, overrides=None, size=(160, 90), quality="low"):
        profile, live = Profile.of(device), LiveScene(source, overrides or {})
        self.session = session = Session(live, DynamicResolution(profile, QUALITIES.get(quality)))
        self.wall = 0.0
        session.clock, session.window_size = PlayClock(live.scene.time, lambda: self.wall), size
        self.pilot, self.album = session.pilot, Album(session)
        self.painter = Painter(device, profile, session)
        self.frame()

    def frame(self, seconds=0.0, **stick):
        session = self.session
        self.wall += seconds
        self.pilot.adapt_to(session.scene)
        self.pilot.move(session.scene, Stick(**stick), seconds, session.clock.now())
        self.painter.draw_live(session.clock.now())
        self.album.note_frame(session.clock.now())

    def do(self, command, *arguments):
        self.session.later(command, *arguments)
        while self.session.waiting:
            self.session.run_next()
            self.frame()

    def picture(self):
        """As the window would stretch it."""
        kept = read_pixels(self.painter.canvas._kept.held.framebuffer, 3, np.uint8)
        return np.asarray(Image.fromarray(kept).resize(self.session.window_size, Image.BILINEAR))

    def saved(self):
        """The last scene that it wrote."""
        (text,) = (each.text for each in self.session.notices.fresh if each.topic == "report")
        return ocean.load_scene(Path(text.removeprefix("Saved ")))

    @property
    def complaints(self):
        return [each.text for each in self.session.notices.fresh if each.is_complaint]
