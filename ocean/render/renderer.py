"""`Renderer`: frames as arrays, with no window."""

import contextlib
import logging
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats, Size
from ocean.bodies.pose import Pose, pose_through, rate_offsets
from ocean.errors import OceanError, SceneError
from ocean.geometry.faces import faces_of
from ocean.geometry.matrices import Matrices, checked_planes, matrices_of
from ocean.geometry.view import MAX_SIDE_PIXELS, View
from ocean.gpu.download import Downloads, QueuedDownloads
from ocean.gpu.guest import GuestDevice
from ocean.render.core.profile import Profile
from ocean.render.core.quality import quality_named
from ocean.render.frame import Frame
from ocean.render.lease import Lease
from ocean.render.outputs.aovs import checked_passes
from ocean.render.pipeline import Pipeline
from ocean.render.post.present import Depths, present
from ocean.render.rehearsal import is_worth_rehearsing, rehearse
from ocean.render.scan import Scan
from ocean.render.sensors.camera import CameraRequest, CameraSensor
from ocean.scene import Camera, Scene, SceneSource, load_scene
from ocean.scene.fields import MAX_TIME_S, checked_number
from ocean.scene.keyframes import camera_on_path
from ocean.scene.lidar import Lidar
from ocean.scene.schema import has_land, own_count
from ocean.scene.sky import curvature_of
from ocean.waves.smoothing import changed_smoothly
from ocean.world.rig import Rig
from ocean.world.state import WorldState
from ocean.world.world import World, leaves_wakes

if TYPE_CHECKING:
    from ocean.overlays.group import Overlays

_log = logging.getLogger("ocean")


class Renderer:
    """Renders one scene at one size. Use it in a `with` block, or call `close`.

    `quality` is "low", "medium", "high" or "ultra". `device` is the index of an EGL device, for a
    machine with several GPUs. With your own current moderngl `context`, it can `draw` there.
    Raises `GraphicsError` where there is no OpenGL 4.1.
    """

    def __init__(
        self,
        scene: SceneSource,
        size: tuple[int, int] = (1280, 720),
        quality: str = "high",
        *,
        device: int | None = None,
        context: moderngl.Context | None = None,
    ) -> None:
        self._scene = load_scene(scene)
        self._size = checked_size(size)
        self._quality = quality_named(quality)
        self._view = View(self._scene.camera, self._size)
        self._lease = lease = Lease(device, context)
        self._device = lease.device
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(lease.end)
            with lease.in_use():
                self._pipeline = lease.resources.own(Pipeline(self._device, self._profile()))
                self._camera = lease.resources.own(CameraSensor(self._pipeline))
                self._lidar = lease.resources.keyed()
                self._world = World(self._scene, self._pipeline)
                self._compile_aside()
                self._load(self._scene)
            on_failure.pop_all()

    @property
    def scene(self) -> Scene:
        """The scene that it draws."""
        return self._scene

    @property
    def size(self) -> Size:
        """The width and height of its frames, in pixels."""
        return self._size

    @property
    def quality(self) -> str:
        """The name of its quality."""
        return self._quality.name

    @property
    def overlays(self) -> "Overlays":
        """The live models `wave_edge`, `motes` and `hook`, at the time of the last frame."""
        self._lease.check()
        return self._camera.overlay_models(self._scene, self._scene.time, self._size)

    def render(
        self,
        time: float | None = None,
        camera: Camera | None = None,
        passes: Iterable[str] = ("color",),
        *,
        poses: Mapping[Any, Pose] | None = None,
    ) -> Frame:
        """Draw one frame. `None` means the scene's own time or camera.

        `poses` places objects, by name or index. Those given at rising times leave a wake.
        """
        with self._lease.in_use():
            return self._start_frame(Downloads(), time, camera, passes, poses)()

    def draw(
        self,
        target: moderngl.Framebuffer,
        time: float | None = None,
        camera: Camera | None = None,
        poses: Mapping[Any, Pose] | None = None,
        near: float = 0.1,
        far: float = 1e5,
    ) -> Matrices:
        """Fill the viewport of a target in your `context` with the picture, and with its depths.

        Draw your own geometry afterwards with the matrices that it returns, whose depths run
        from `near` to `far` metres. The other arguments are those of `render`.
        """
        with self._lease.in_use():
            if not isinstance(self._device, GuestDevice):
                raise SceneError("draw needs your context: Renderer(scene, context=ctx)")
            borrowed, planes = self._device.borrow(target), checked_planes(near, far)
            is_empty = min(borrowed.size) < 1  # A window may be, while it is minimised.
            size = self._size if is_empty else checked_size(borrowed.size)
            state, view, rig = self._aim(time, camera, poses, size)
            matrices = matrices_of(view, *planes)
            if not is_empty:
                quality = self._quality.at_size(size)
                request = CameraRequest(view, quality, rig=rig, is_stretched_later=True)
                capture = self._camera.capture(state, request)
                present(self._device, borrowed, capture.picture, Depths(capture.gbuffer, *planes))
                self._device.compilers.stop()
        return matrices

    def scan(
        self,
        lidar: Lidar,
        time: float | None = None,
        poses: Mapping[Any, Pose] | None = None,
    ) -> Scan:
        """Take one turn of a lidar. `time` and `poses` are as in `render`."""
        from ocean.render.sensors.lidar import LidarSensor, ScanRequest

        if not isinstance(lidar, Lidar):
            raise SceneError(f"lidar must be an ocean.Lidar, not {type(lidar).__name__}")
        with self._lease.in_use():
            state = self._advance(time, poses)
            sensor = self._lidar.get_or_create(lambda _: LidarSensor(self._pipeline))
            scan: Scan = sensor.capture(state, ScanRequest.of(lidar, state))
        return scan

    def update(self, overrides: Mapping[str, Any]) -> None:
        """Change the scene as `load_scene` would, and rebuild only what that touches.

        A change of sea fixes `water.tile_size`, so that the surface changes smoothly. A change
        that could not be drawn is refused, and leaves the scene as it was.
        """
        self._lease.check()
        scene = changed_smoothly(self._scene, overrides, _log.warning)
        _check_drawable(scene, self._size)
        with self._lease.in_use():
            self._load(scene)

    def height(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The height in metres of the water as it is drawn, with ripples, wakes and shores."""
        if not (self._scene.ripples or has_land(self._scene) or leaves_wakes(self._scene)):
            return self._world.surface.height(x, z, t)
        with self._lease.in_use():
            return self._world.surface.height(x, z, t)

    def close(self) -> None:
        """Free what it holds on the GPU. Its frames stay usable."""
        self._lease.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start_frame(
        self,
        downloads: Downloads,
        time: float | None,
        camera: Camera | None,
        passes: Iterable[str],
        poses: Mapping[Any, Pose] | None,
    ) -> Callable[[], Frame]:
        passes, quality = checked_passes(passes), self._quality.at_size(self._size)
        state, view, rig = self._aim(time, camera, poses, self._size)
        frame = self._camera.start_frame(downloads, state, view, quality, passes, rig)
        self._device.compilers.stop()  # Whatever they have not compiled by now was not needed.
        return frame

    def _aim(
        self,
        time: float | None,
        camera: Camera | None,
        poses: Mapping[Any, Pose] | None,
        size: Size,
    ) -> tuple[WorldState, View, Rig]:
        """Move the world to a time, and put the camera in it."""
        rig = Rig.of(self._scene) if camera is None else Rig(checked_camera(camera))
        state = self._advance(time, poses)
        view = View(rig.at(state), size, curvature_of(self._scene.earth))
        if view != self._view:  # The last one has worked much out already.
            self._view = view
        return state, self._view, rig

    def _advance(self, time: float | None, poses: Mapping[Any, Pose] | None) -> WorldState:
        time = self._scene.time if time is None else checked_number("time", time, MAX_TIME_S, "s")
        placed = {} if poses is None else checked_poses(self._scene, poses)
        self._state = self._world.advance(time, placed)
        return self._state

    def _compile_aside(self) -> None:
        """Have the first picture's shaders compiled on other cores, while the scene loads."""
        scene, quality = self._scene, self._quality.at_size(self._size)
        if is_worth_rehearsing(self._pipeline, scene, CameraRequest(self._view, quality)):
            with contextlib.suppress(OceanError):  # The frame that meets it will raise it.
                state = self._world.sketch(scene.time)
                camera = Rig.of(scene).at(state)
                view = View(camera, self._size, curvature_of(scene.earth))
                rehearse(self._pipeline, state.seen_by(view), CameraRequest(view, quality))

    def _load(self, scene: Scene) -> None:
        self._pipeline.load(scene)
        self._camera.load(scene)
        if scene is not self._world.scene:
            self._world.load(scene)
        self._scene = scene

    def _profile(self) -> Profile:
        return Profile.of(self._device)


class OfflineRenderer(Renderer):
    """For the commands that write files, where a pause to compile does no harm.

    `reduces_shading` decides that for any driver, where otherwise its profile would.
    """

    def __init__(
        self, *arguments: Any, reduces_shading: bool | None = None, **keywords: Any
    ) -> None:
        self._reduces_shading = reduces_shading
        super().__init__(*arguments, **keywords)

    @contextlib.contextmanager
    def overlapping(self) -> Iterator[Callable[[float, Iterable[str]], Callable[[], Frame]]]:
        """Gives what starts a frame. The next may be started before that one is collected."""
        with self._lease.in_use():
            downloads = QueuedDownloads(self._device)
            try:
                yield lambda time, passes: self._start_frame(downloads, time, None, passes, None)
            finally:
                downloads.release()

    def poses(self) -> dict[str, Pose]:
        """Return the poses of the camera and of all that floats in the last frame, by name."""
        state, rig = self._state.seen_by(self._view), Rig.of(self._scene)
        time, motions = state.moment.time, [body.motion for body in state.bodies if body.motion]
        offsets = rate_offsets(time, rig.spans(state))
        cameras = (rig.at(state, each) for each in offsets)
        states = [(*c.position, *np.radians([c.heading, c.pitch, c.roll])) for c in cameras]
        poses = {motion.body.name: motion.pose() for motion in motions}
        return {"camera": pose_through(np.array(states), offsets)} | poses

    def imu(self, start: float, count: int, rate: float) -> Floats:
        """Return some `imu_readings` of the scene's camera, from a time on."""
        from ocean.world.imu import imu_readings

        with self._lease.in_use():
            state = self._world.advance(start)
        return imu_readings(state, Rig.of(self._scene), np.arange(count) / rate, rate)

    def _profile(self) -> Profile:
        profile = replace(super()._profile(), compiles_ahead=False)
        if self._reduces_shading is None:
            return profile
        return replace(profile, reduces_shading=self._reduces_shading)


def checked_size(size: Any) -> Size:
    """A picture's width and height, if both are whole and within the limit."""
    with contextlib.suppress(TypeError, ValueError):
        width, height = map(operator.index, size)
        if 0 < width <= MAX_SIDE_PIXELS and 0 < height <= MAX_SIDE_PIXELS:
            return width, height
    raise SceneError(
        f"size must be a width and a height, each from 1 to {MAX_SIDE_PIXELS} whole pixels, "
        f"not {size!r}"
    )


def _check_drawable(scene: Scene, size: Size) -> None:
    """Raise what `render` would, at the scene's own time and with its own camera."""
    faces_of(View(camera_on_path(scene.camera, Rig.of(scene).keyframes, scene.time), size))
    if scene.objects:
        from ocean.bodies.scene_bodies import check_within_world

        check_within_world(scene)


def checked_camera(camera: Any) -> Camera:
    """Return what a program gives as a camera, if it is one."""
    if not isinstance(camera, Camera):
        raise SceneError(f"camera must be an ocean.Camera, not {type(camera).__name__}")
    return camera


def checked_poses(scene: Scene, poses: Any) -> dict[int, Pose]:
    """Return the poses that a program gives, by their objects' indices."""
    from ocean.bodies.scene_bodies import index_of

    if not isinstance(poses, Mapping):
        raise SceneError(f"poses must map objects' names to poses, not be a {type(poses).__name__}")
    for name, pose in poses.items():
        if not isinstance(pose, Pose) or np.ndim(pose.heading):
            raise SceneError(f"poses[{name!r}] must be one ocean.Pose, not {pose!r}")
        if not np.isfinite([*pose.position, pose.heading]).all():
            raise SceneError(f"poses[{name!r}] is not finite, as that of an absent vessel is not")
        if index_of(scene, name) >= own_count(scene):
            raise SceneError(f"poses[{name!r}]: a vessel of the traffic cannot be placed")
    return {index_of(scene, name): pose for name, pose in poses.items()}
