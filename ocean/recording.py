"""`Recording`: what `ocean render` writes, which is a still, a clip or numbered frames."""

import contextlib
import math
import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ocean.errors import SceneError
from ocean.export.atomic import check_writable, clear_abandoned_drafts
from ocean.export.images import IMAGE_SUFFIXES
from ocean.export.inputs import Inputs
from ocean.export.spreadsheets import pose_table, write_imu_table
from ocean.export.stills import STILL_SUFFIXES, check_still
from ocean.export.video import import_av, video_file
from ocean.labels.frames import LabelledFrames
from ocean.labels.records import Labelling, carrier_of
from ocean.progress import with_progress
from ocean.render.frame import Frame
from ocean.render.outputs.aovs import checked_passes
from ocean.render.renderer import OfflineRenderer
from ocean.scene import Scene, load_scene
from ocean.scene.camera import USUAL_FLOW_INTERVAL_S
from ocean.scene.fields import MAX_TIME_S
from ocean.world.imu import USUAL_RATE

MAX_FRAMES = 1_000_000

_USUAL_FPS = 30.0
_NUMBER = re.compile(r"%(0[0-9])?d")
_Started = Callable[[], Frame]
_Writer = Callable[[int, Frame], None]


@dataclass(frozen=True)
class ImuLog:
    """What `--imu` writes: samples from the scene's time on, with both ends."""

    path: Path
    rate: float
    seconds: float

    def write(self, renderer: OfflineRenderer) -> None:
        """The world is moved on for each second of it."""
        count = math.floor(self.seconds * self.rate + 1e-6) + 1
        stride = max(round(self.rate), 1)

        def rows() -> Iterator[list[float]]:
            for first in with_progress(range(0, count, stride), self.path.name, "s"):
                times = (
                    renderer.scene.time + np.arange(first, min(first + stride, count)) / self.rate
                )
                yield from (
                    np.column_stack([times, renderer.imu(times[0], len(times), self.rate)]) + 0.0
                ).tolist()

        write_imu_table(self.path, rows())


@dataclass(frozen=True)
class Recording:
    """A plan that has been checked, so that a mistake shows before any time is spent."""

    path: Path
    passes: tuple[str, ...]
    frames: int
    fps: float
    poses_path: Path | None = None
    labels: LabelledFrames | None = None
    labelling: Labelling | None = None
    imu: ImuLog | None = None

    @staticmethod
    def plan(
        scene: Scene,
        path: Path,
        passes: list[str] | None,
        duration: float | None,
        fps: float | None,
        poses_path: Path | None = None,
        imu_path: Path | None = None,
        imu_rate: float | None = None,
    ) -> "Recording":
        """None stands for an option that was left out. With a still, `duration` is the IMU's."""
        path, poses_path = path.expanduser(), poses_path and poses_path.expanduser()
        suffix = path.suffix.lower()
        if suffix not in (suffixes := (*STILL_SUFFIXES, ".mp4")):
            raise SceneError(f"{path}: the name must end in one of {', '.join(suffixes)}")
        names = checked_passes(passes or ["hdr" if suffix == ".exr" else "color"])
        if suffix in (*IMAGE_SUFFIXES, ".mp4") and names != ("color",):
            raise SceneError(f"{path}: holds only color; for other passes write an .exr or .npz")
        frames = 1
        if suffix == ".mp4" or _NUMBER.search(path.name):
            frames = _frame_count(scene, duration, fps or _USUAL_FPS)
        elif fps or (duration and not imu_path):
            raise SceneError(
                f"{path}: is a still; a clip needs an .mp4 or a name like %04d{suffix}"
            )
        imu = None
        if imu_path:
            rate = imu_rate or USUAL_RATE
            is_clip = suffix == ".mp4" or _NUMBER.search(path.name)
            if not is_clip and duration:
                _frame_count(scene, duration, rate)
            seconds = frames / (fps or _USUAL_FPS) if is_clip else duration or 0.0
            imu = ImuLog(imu_path.expanduser(), rate, seconds)
        elif imu_rate:
            raise SceneError("--imu-rate needs --imu FILE.csv")
        recording = Recording(path, names, frames, fps or _USUAL_FPS, poses_path, imu=imu)
        recording._check_output()
        return recording

    def spare(self, inputs: Inputs) -> None:
        """Refuse to write over any of them."""
        for path in [self.path] if self._is_video else map(self._numbered, range(self.frames)):
            inputs.protect(path)
        for table in self.tables.values():
            inputs.protect(table)

    def for_flow(self, scene: Scene) -> Scene:
        """Return the scene, with the optical flow of a clip reaching to the next frame."""
        is_clip = "optical_flow" in self.passes and _NUMBER.search(self.path.name)
        if is_clip and scene.sensor.flow_interval == USUAL_FLOW_INTERVAL_S:
            return load_scene(scene, {"sensor.flow_interval": 1 / self.fps})
        return scene

    @property
    def tables(self) -> dict[str, Path]:
        """The CSV files that it writes too, by their options."""
        paths = {"--poses": self.poses_path, "--imu": self.imu.path if self.imu else None}
        return {option: path for option, path in paths.items() if path}

    def with_labels(
        self, labelling: Labelling | None, inputs: Inputs, overwrites: bool
    ) -> "Recording":
        """Return a plan that keeps the label files beside its pictures true."""
        if self.path.suffix != ".png":
            if labelling:
                raise SceneError(f"{self.path}: --labels needs a name that ends in .png")
            return self
        labels = LabelledFrames(self._numbered, labelling, inputs, overwrites)
        return replace(
            self,
            passes=("color", "instance") if labelling else self.passes,
            labels=labels,
            labelling=labelling,
        )

    def shoot(self, renderer: OfflineRenderer) -> None:
        """While one frame is drawn, the last is read back, and the one before that is written."""
        for folder in {path.parent for path in (self.path, *self.tables.values())}:
            clear_abandoned_drafts(folder)
        with self._camera(renderer) as start:
            frames = _one_behind(map(start, range(self.frames)))
            first = next(frames)
            with self._writer(first, renderer.scene) as write, ThreadPoolExecutor(1) as thread:
                writing: Future[None] = thread.submit(write, 0, first)
                for index in with_progress(range(1, self.frames), self.path.name, "frames"):
                    frame = next(frames)
                    writing.result()
                    writing = thread.submit(write, index, frame)
                writing.result()
        if self.imu:
            self.imu.write(renderer)

    def leftover(self) -> Path | None:
        """The numbered frame after the last, if an earlier and longer recording left one."""
        following = self._numbered(self.frames)
        return following if following != self.path and following.exists() else None

    def __str__(self) -> str:
        return f"{self.path.absolute()}" + (f" ({self.frames} frames)" if self.frames > 1 else "")

    @property
    def _is_video(self) -> bool:
        return self.path.suffix.lower() == ".mp4"

    def _numbered(self, index: int) -> Path:
        return self.path.with_name(_NUMBER.sub(lambda match: match[0] % index, self.path.name))

    def _check_output(self) -> None:
        if self._is_video:
            import_av()
        else:
            check_still(self.path, self.passes)
        check_writable(self.path if self._is_video else self._numbered(0))
        for option, table in self.tables.items():
            if table.suffix.lower() != ".csv":
                raise SceneError(f"{table}: the name for {option} must end in .csv")
            check_writable(table)
        if len({str(each.resolve()).casefold() for each in self.tables.values()}) < len(
            self.tables
        ):
            raise SceneError(f"{self.poses_path}: --poses and --imu each need a file of their own")

    @contextlib.contextmanager
    def _camera(self, renderer: OfflineRenderer) -> Iterator[Callable[[int], _Started]]:
        """Gives what starts a frame, and notes its poses if they are wanted."""
        table = pose_table(self.poses_path) if self.poses_path else contextlib.nullcontext()
        with table as add_row, renderer.overlapping() as start:

            def take(index: int) -> _Started:
                time = renderer.scene.time + index / self.fps
                frame = start(time, self.passes)
                if add_row:
                    for name, pose in renderer.poses().items():
                        angles = pose.heading, pose.pitch, pose.roll
                        rates = pose.velocity, pose.angular_velocity, pose.acceleration
                        numbers = np.concatenate([pose.position, angles, *rates])
                        add_row(index, time, name, numbers.tolist())
                return frame

            yield take

    @contextlib.contextmanager
    def _writer(self, first: Frame, scene: Scene) -> Iterator[_Writer]:
        if labels := self.labels:

            def save(index: int, frame: Frame) -> None:
                record = frame._provenance(self.path.parent)
                if self.labelling:
                    record = self.labelling.with_masks(record, frame.instance, carrier_of(scene))
                labels.save(index, frame.color, record)

            try:
                yield save
            finally:  # Even after Ctrl-C, no old label may stay with a new picture.
                labels.finish()
            return
        if not self._is_video:
            yield lambda index, frame: frame.save(self._numbered(index))
            return
        provenance = {**first._provenance(self.path.parent), "fps": self.fps}
        with video_file(self.path, tuple(provenance["size"]), self.fps, provenance) as add:
            yield lambda _, frame: add(frame.color)


def _one_behind(started: Iterator[_Started]) -> Iterator[Frame]:
    """Each is collected only once the next has been started."""
    waiting = next(started)
    while True:
        try:
            following = next(started, None)
        except Exception:
            yield waiting()  # It was drawn before the error.
            raise
        yield waiting()
        if following is None:
            return
        waiting = following


def _seconds_of_keyframes(scene: Scene) -> float:
    if not scene.keyframes:
        raise SceneError("a clip needs --duration SECONDS, or a scene with keyframes")
    last = scene.keyframes[-1].time
    if last <= scene.time:
        raise SceneError(
            f"a clip starts at the scene's time, {scene.time:g} s, and its last keyframe is at "
            f"{last:g} s; set an earlier time, or give --duration SECONDS"
        )
    return last - scene.time


def _frame_count(scene: Scene, duration: float | None, fps: float) -> int:
    if duration is None:
        duration = _seconds_of_keyframes(scene)
    if duration * fps > MAX_FRAMES:
        raise SceneError(f"{duration * fps:,.0f} frames are over the limit of {MAX_FRAMES:,}")
    if scene.time + duration > MAX_TIME_S:
        raise SceneError(f"the clip would run past the limit of {MAX_TIME_S:,.0f} s")
    return max(round(duration * fps), 1)
