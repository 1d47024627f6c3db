"""`Album`: saves views, voyages and flights as scenes that `ocean render` reproduces."""

import datetime
import itertools
import math
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ocean.arrays import Size
from ocean.export.atomic import write_whole
from ocean.formats.tracks import ATTITUDE_COLUMNS
from ocean.scene import Camera, Scene, load_scene
from ocean.scene.keyframes import MAX_KEYFRAMES, Keyframe, camera_keyframes, with_path
from ocean.scene.tracks import Waypoint
from ocean.scene.writing import scene_to_toml
from ocean.viewer.session import Session

_MOST_POINTS_IN_A_SCENE = 2000  # With a full set of keyframes, more might pass its size limit.

_LEAST_GAP_S = 0.09
_DECIMALS = 3

_RECENT_S = 5.0
_POINT = "[[objects.track]]"
_NUMBERS = re.compile(r"\[\n((?: +[-\d][\d.e+-]*,\n)+) *\]")
_TRACK = re.compile(rf"(?:\n{re.escape(_POINT)}\n(?:\w+ = .+\n)+)+")


def new_path(suffix: str) -> Path:
    """One that is named after the present moment, and is not taken."""
    stem = f"ocean-{datetime.datetime.now():%Y%m%d-%H%M%S}"
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    paths = (Path(name + suffix) for name in itertools.chain([stem], numbered))
    return next(path for path in paths if not path.exists())


def write_scene(path: Path, scene: Scene, size: Size, outputs: Sequence[str]) -> None:
    """Save a scene, headed by an `ocean render` command for each of the outputs."""
    command = f"ocean render {shlex.quote(path.name)} --size {size[0]}x{size[1]}"
    lines = ["Saved from the viewer. To render it:", *(f"{command} {each}" for each in outputs)]
    tables = scene_to_toml(_with_tracks_out(scene, path), path.parent, may_be_moved=True)
    write_whole(path, ("".join(f"# {line}\n" for line in lines) + _compact(tables)).encode())


def _compact(toml: str) -> str:
    """Put each list of numbers on one line, and each point of a track. Text has no line breaks."""

    def track(points: re.Match[str]) -> str:
        rows = (", ".join(each.strip().splitlines()) for each in points[0].split(_POINT)[1:])
        return "track = [\n" + "".join(f"    {{ {row} }},\n" for row in rows) + "]\n"

    toml = _NUMBERS.sub(lambda numbers: f"[{' '.join(numbers[1].split()).rstrip(',')}]", toml)
    return _TRACK.sub(track, toml)


def _with_tracks_out(scene: Scene, path: Path) -> Scene:
    """Long tracks go in files beside the scene's."""
    tracks = {
        index: item.track
        for index, item in enumerate(scene.objects)
        if isinstance(item.track, tuple)
    }
    if sum(map(len, tracks.values())) <= _MOST_POINTS_IN_A_SCENE:
        return scene
    files = {index: path.with_name(f"{path.stem}-track-{index}.csv") for index in tracks}
    for index, track in tracks.items():
        write_whole(files[index], _as_csv(track).encode())
    return load_scene(scene, {f"objects.{index}.track": str(file) for index, file in files.items()})


def _as_csv(track: Sequence[Waypoint]) -> str:
    rows = [
        (each.time, *each.position, each.heading, *(each.attitude or [None] * 3)) for each in track
    ]
    lines = (",".join("" if cell is None else repr(cell) for cell in row) for row in rows)
    return "\n".join([",".join(("time", "x", "z", "heading", *ATTITUDE_COLUMNS)), *lines, ""])


class Recorder:
    """Records a flight in the world's terms, so that it may ride, follow and fly in turn."""

    def __init__(self, camera: Camera, time: float) -> None:
        self.first = camera
        self.keyframes = [_keyframe(camera, time)]
        self.has_ended = False
        """Whether it only waits to be saved."""

    @property
    def seconds(self) -> float:
        """How long it is so far."""
        return self.keyframes[-1].time - self.keyframes[0].time

    @property
    def is_full(self) -> bool:
        """Whether a scene could hold no more."""
        return len(self.keyframes) >= MAX_KEYFRAMES

    def record(self, camera: Camera, time: float) -> None:
        """Of a camera that stands still, only the first and the last moment are kept."""
        if time < self.keyframes[-1].time + _LEAST_GAP_S or self.is_full:
            return
        self.keyframes.append(_keyframe(camera, time))
        poses = {each.model_copy(update={"time": 0.0}) for each in self.keyframes[-3:]}
        if len(self.keyframes) > 2 and len(poses) == 1:
            del self.keyframes[-2]


def _keyframe(camera: Camera, time: float) -> Keyframe:
    x, y, z = (round(each, _DECIMALS) for each in camera.position)
    angles = {
        key: round(getattr(camera, key), _DECIMALS) for key in ("heading", "pitch", "roll", "fov")
    }
    return Keyframe(time=round(time, 2 * _DECIMALS), position=(x, y, z), **angles)


class Album:
    """Saves views and flights. Raises `SceneError` where a file cannot be written."""

    def __init__(self, session: Session) -> None:
        self.recorder: Recorder | None = None
        self._session = session
        self._recorded = session.live
        self._voyage_saved_at = -math.inf

    @property
    def unsaved(self) -> list[str]:
        """What quitting now would lose."""
        session = self._session
        lost = [f"the edits to {live.name}" for live in session.visited.values() if live.is_unsaved]
        if (steering := session.pilot.steering) and not self._is_saved(steering.since):
            lost.append("the voyage")
        return lost + ["the flight"] * bool(self.recorder)

    def save_view(self) -> None:
        """The scene, with the camera and the time as they are now, and any voyage so far."""
        session, pilot = self._session, self._session.pilot
        time = pilot.steering.helm.time if pilot.steering else session.clock.now()
        now: dict[str, Any] = {"time": time} | session.steered_track()
        path = camera_keyframes(session.scene.keyframes)
        is_path_edited = path != camera_keyframes(session.live.as_loaded.keyframes)
        if not (path and (pilot.is_on_path or is_path_edited)):
            now |= {"camera": pilot.camera, "keyframes": with_path(session.scene.keyframes, [])}
        outputs = ["-o view.png"]
        scene = load_scene(session.scene, now)
        if session.voyage and any(item.track for item in scene.objects):
            start, end = session.voyage
            outputs.append(f"--time={start:.2f} --duration {max(end - start, 1):.2f} -o voyage.mp4")
        self._write(scene, outputs)
        session.live.mark_saved()
        self._voyage_saved_at = session.clock.now() if pilot.steering else -math.inf

    def toggle_recording(self) -> None:
        """Start a flight, or end it and save it."""
        session = self._session
        if self.recorder:
            self._save_flight(self.recorder)
            return
        if session.clock.is_paused:
            session.clock.toggle_pause()
        self.recorder = Recorder(session.pilot.seen_from, session.clock.now())
        self._recorded = session.live
        session.notices.say("Recording the flight: K ends it and saves it as keyframes", "flight")

    def note_frame(self, time: float) -> None:
        """A flight ends where another scene begins, where time jumps back, or once it is full."""
        session, recorder = self._session, self.recorder
        if not recorder or recorder.has_ended:
            return
        goes_on = session.live is self._recorded and time >= recorder.keyframes[-1].time - 1e-3
        if goes_on and not recorder.is_full:
            recorder.record(session.pilot.seen_from, time)
        else:
            recorder.has_ended = True
            self._save_flight(recorder)
            session.notices.say("The recording has ended", "flight")

    def save_all(self) -> None:
        """Whatever is `unsaved`."""
        session = self._session
        if self.recorder:
            self._save_flight(self.recorder)
        if session.live.is_unsaved or session.pilot.steering:
            self.save_view()
        for live in session.visited.values():
            if live.is_unsaved:
                self._write(live.scene, ["-o view.png"])
                live.mark_saved()

    def _is_saved(self, since: float) -> bool:
        """Whether the spell at the helm that began then was saved a moment ago."""
        return max(since, self._session.clock.now() - _RECENT_S) <= self._voyage_saved_at

    def _save_flight(self, recorder: Recorder) -> None:
        session, keyframes = self._session, recorder.keyframes
        flight = {"camera": recorder.first, "time": keyframes[0].time}
        flight["keyframes"] = with_path(self._recorded.scene.keyframes, keyframes)
        voyage = session.steered_track() if session.live is self._recorded else {}
        output = "-o flight.mp4" if len(keyframes) > 1 else "-o view.png"
        self._write(load_scene(self._recorded.scene, flight | voyage), [output])
        self.recorder = None  # Only now, so that a save that fails can be tried again.
        session.notices.withdraw("flight")
        self._recorded.mark_saved()

    def _write(self, scene: Scene, outputs: list[str]) -> None:
        path = new_path(".toml")
        write_scene(path, scene, self._session.window_size, outputs)
        self._session.notices.report(f"Saved {path.absolute()}")
