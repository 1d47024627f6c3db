"""`ScriptedViewer`: the viewer, as a program's `on_frame` sees it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ocean.bodies.pose import Pose
from ocean.render.renderer import checked_camera, checked_poses
from ocean.scene import Camera, Scene
from ocean.scene.fields import MAX_POSITION_M, MAX_TIME_S, checked_number
from ocean.scene.schema import body_names, own_count
from ocean.viewer.painter import Painter
from ocean.viewer.session import Session

if TYPE_CHECKING:
    from ocean.overlays.group import Overlays

_WIDEST_STONE_M = 1000.0

OnFrame = Callable[["ScriptedViewer"], object]


class ScriptedViewer:
    """Whatever is set shows in the frame that is about to be drawn."""

    __slots__ = ("_close", "_known", "_own", "_painter", "_session", "_time", "poses")

    def __init__(self, session: Session, painter: Painter, close: Callable[[], None]) -> None:
        self.poses: dict[str | int, Pose] = {}
        """Places objects, by name or index, until each is removed."""
        self._session, self._painter, self._close = session, painter, close
        self._known: set[str | int] = set()
        self._own, self._time = session.live, session.clock.now()

    @property
    def time(self) -> float:
        """The frame's time in seconds. The clock runs on from one that is set."""
        return self._time

    @time.setter
    def time(self, seconds: float) -> None:
        self._time = checked_number("time", seconds, MAX_TIME_S, "s")
        self._session.jump_to(self._time)

    @property
    def camera(self) -> Camera:
        """The camera, which may be mounted. The user flies on from one that is set."""
        pilot = self._session.pilot
        return pilot.camera if pilot.ride else pilot.flight.camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._session.pilot.place(self.scene, checked_camera(camera))

    @property
    def paused(self) -> bool:
        """Whether the clock stands still."""
        return self._session.clock.is_paused

    @paused.setter
    def paused(self, is_paused: bool) -> None:
        if bool(is_paused) != self.paused:
            self._session.clock.toggle_pause()
            self._session.clock.jump_to(self._time)

    @property
    def scene(self) -> Scene:
        """The scene that it shows."""
        return self._session.scene

    @property
    def overlays(self) -> "Overlays":
        """The live models `wave_edge`, `motes` and `hook`."""
        return self._painter.overlays_at(self._time)

    def update(self, overrides: Mapping[str, Any]) -> None:
        """Change the scene, as `Renderer.update` does."""
        session, before = self._session, self.scene
        session.live.set(overrides)
        session.follow_change(before, self.scene)
        if self.scene.time != before.time:
            self._time = self.scene.time

    def splash(self, x: float, z: float, radius: float = 0.5) -> None:
        """Drop a stone on the water there, which leaves a crater of that radius in metres."""
        x, z = (checked_number(*each, MAX_POSITION_M, "m") for each in (("x", x), ("z", z)))
        self._painter.drop_stone(x, z, abs(checked_number("radius", radius, _WIDEST_STONE_M, "m")))

    def close(self) -> None:
        """Close the window, so that `view` returns."""
        self._close()

    def _call(self, on_frame: OnFrame, time: float) -> float:
        """Give the program its turn, unless the user has picked another scene. Return the time."""
        session, self._time = self._session, time
        session.poses = {}
        if session.live is self._own:
            on_frame(self)
            session.poses = checked_poses(self.scene, self._poses_left())
        return self._time

    def _poses_left(self) -> Any:
        """The user may remove or rename an object that the program places, which is no error."""
        present = {
            *body_names(self.scene)[: own_count(self.scene)],
            *range(len(self.scene.objects)),
        }
        gone, self._known = self._known - present, self._known | present
        if not isinstance(self.poses, Mapping):
            return self.poses
        return {name: pose for name, pose in self.poses.items() if name not in gone}
