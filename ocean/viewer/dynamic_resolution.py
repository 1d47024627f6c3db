"""Picks the quality and resolution that keep the viewer fluid."""

import statistics
from dataclasses import dataclass, replace

from ocean.render.core.profile import Profile
from ocean.render.core.quality import QUALITIES, Quality

# The median of several frames, so that one slow frame does not count.
_FEWEST_FRAMES = 5
_SHORTEST_TRIAL_S = 0.3
_HEADROOM = 0.75
_USUAL_DRAWING_SHARE = 0.5  # Of a frame, on a driver that cannot time its drawing.
_LEAST_DRAWING_SHARE = 0.25  # With less, no picture could make the frame much quicker.
_LEAST_SAVING = 0.08
_MOST_FUTILE_STEPS = 2  # One step's saving can be lost in the noise.
_RETRY_GROWTH = 1.3  # Steps that saved nothing are tried again once frames are this much slower.


@dataclass(frozen=True)
class Level:
    """A quality, shaded at a share of the window's width and height."""

    quality: Quality
    scale: float
    cost: float
    """Roughly, of the drawing alone, against a `medium` frame's."""

    @property
    def scaled(self) -> Quality:
        """What to draw with."""
        return replace(self.quality, scale=self.scale)


LADDER = (
    Level(QUALITIES["ultra"], 1.0, cost=30),
    Level(QUALITIES["high"], 1.0, cost=4.5),
    Level(QUALITIES["medium"], 1.0, cost=1.0),
    Level(QUALITIES["low"], 1.0, cost=0.75),
    Level(QUALITIES["low"], 0.75, cost=0.5),
    Level(QUALITIES["low"], 0.5, cost=0.3),
    Level(QUALITIES["low"], 0.35, cost=0.2),
)


class DynamicResolution:
    """Steps down when drawing runs over budget, and up when there is room. `chosen` overrules it.

    Python's part of a frame is the same at every level, so only the drawing's part is scaled.
    """

    def __init__(self, profile: Profile, chosen: Quality | None = None) -> None:
        self.chosen = chosen
        self._budget = profile.frame_budget_s
        self._index = [level.quality.name for level in LADDER].index(profile.first_quality)
        self._just_climbed = False
        self.reconsider()

    @property
    def level(self) -> Level:
        """What to draw the next frame with."""
        return Level(self.chosen, 1.0, cost=1.0) if self.chosen else LADDER[self._index]

    def observe(self, seconds: float, gpu_seconds: float | None = None, drawn: str = "") -> None:
        """Take the time of a whole frame, and for how much of it the GPU worked, if that is known.

        A frame that was `drawn` in another quality than the level's says only if that is too slow.
        """
        if self.chosen or (drawn not in ("", self.level.quality.name) and seconds < self._budget):
            return
        drawing = gpu_seconds or _USUAL_DRAWING_SHARE * seconds  # Some drivers' timers give 0.
        self._frames.append((seconds, min(drawing, seconds)))
        wholes, drawings = zip(*self._frames, strict=True)
        if len(wholes) >= _FEWEST_FRAMES and sum(wholes) >= _SHORTEST_TRIAL_S:
            self._frames.clear()
            self._judge(statistics.median(wholes), statistics.median(drawings))

    def reconsider(self) -> None:
        """Forget what was too slow or saved nothing, since the window or the scene has changed."""
        self._best_allowed = 0
        self._tolerated = self._budget  # A frame's time.
        self._last_saving: tuple[int, float] | None = None  # While descending: a level, its time.
        self._frames: list[tuple[float, float]] = []

    def _judge(self, seconds: float, drawing: float) -> None:
        climbed, self._just_climbed = self._just_climbed, False
        if seconds > self._tolerated and drawing > _LEAST_DRAWING_SHARE * seconds:
            self._descend(seconds)
            if climbed:  # Trying it again would make the picture flicker between the two.
                self._best_allowed = self._index
            return
        self._last_saving = None
        if seconds < self._budget:
            self._tolerated = self._budget
        if self._index > self._best_allowed:
            added = drawing * (LADDER[self._index - 1].cost / LADDER[self._index].cost - 1)
            if seconds + added < _HEADROOM * self._budget or added < _LEAST_SAVING * seconds:
                self._index -= 1
                self._just_climbed = True

    def _descend(self, seconds: float) -> None:
        if not self._last_saving or seconds < (1 - _LEAST_SAVING) * self._last_saving[1]:
            self._last_saving = self._index, seconds
        worthwhile, is_lowest = self._last_saving[0], self._index + 1 == len(LADDER)
        if self._index - worthwhile >= _MOST_FUTILE_STEPS or is_lowest:
            self._index, self._last_saving = worthwhile, None
            self._tolerated = _RETRY_GROWTH * seconds
        else:
            self._index += 1
