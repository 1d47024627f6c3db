"""`Pilot`: the ways to move. It flies, rides the waves, follows an object, or steers one."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ocean.bodies.pose import Pose
from ocean.errors import SceneError
from ocean.geometry.view import camera_axes
from ocean.scene import Camera, Scene
from ocean.scene.camera import camera_with, mount_index
from ocean.scene.keyframes import Keyframe, camera_keyframes, camera_on_path
from ocean.scene.objects import SeaObject
from ocean.scene.opencv import angles_of
from ocean.scene.schema import body_names
from ocean.viewer.flight import Flight, Obstruction, Stick
from ocean.waves.physics import towards
from ocean.waves.snapshot import SurfaceSnapshot
from ocean.world.rig import Rig
from ocean.world.state import Moment, WorldState

if TYPE_CHECKING:  # It is imported when someone first takes the helm.
    from ocean.sailing.helm import Helm

EYE_HEIGHT_M = 1.3

_PROBES_M = 1.5 * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])  # Along x and z.
_TILT_SHARE = 0.5  # A rider keeps partly upright.
_TILT_LAG_S = 0.3

_LONGEST_STEP_S = 0.25  # After a stall, such as a shader compiling, the camera should not leap.
_CHASE_ELEVATION = math.radians(15)
_CHASE_RADII = 1.8  # Half the picture's height spans this many of the object's radii.
_NEAREST_CHASE_M = 5.0
_QUARTER_DEGREES = 35.0
_WIDEST_CHASE_FOV = 120.0


class Ride:
    """A camera's position is then a rest position, and a height over the water there."""

    def __init__(self) -> None:
        self._slope = np.zeros(2)
        self._time = math.inf

    def carry(self, camera: Camera, surface: SurfaceSnapshot, time: float) -> Camera:
        """The camera in the world's terms."""
        moves = surface.displacement((camera.position[::2] + _PROBES_M).T).T
        slope = moves[:, 1] @ _PROBES_M / np.sum(_PROBES_M**2, axis=0)
        elapsed, self._time = max(time - self._time, 0), time
        self._slope += (slope - self._slope) * -math.expm1(-elapsed / _TILT_LAG_S)
        ahead, right = (
            _TILT_SHARE * math.degrees(math.atan(self._slope @ towards(camera.heading + turn)))
            for turn in (0, 90)
        )
        pitch, roll = (
            np.clip(camera.pitch + ahead, -90, 90),
            np.clip(camera.roll - right, -360, 360),
        )
        return camera_with(camera, position=camera.position + moves[0], pitch=pitch, roll=roll)


class Steering(NamedTuple):
    """An object that is being steered."""

    helm: "Helm"
    object_index: int
    item: SeaObject
    since: float

    def is_in(self, scene: Scene) -> bool:
        """Return whether a scene still has the boat as it was."""
        return scene.objects[self.object_index : self.object_index + 1] == (self.item,)


class Pilot:
    """The user moves `flight`, and `camera` is what comes of that."""

    def __init__(self, scene: Scene) -> None:
        self.flight = Flight(scene.camera)
        self.ground = Obstruction()
        self.state = WorldState(Moment(scene, scene.time))
        """The world as the last frame had it."""
        self.steering: Steering | None = None
        self._placed: Camera | None = None
        self.start_in(scene)

    @property
    def is_on_path(self) -> bool:
        """Whether the camera is still where the scene puts it."""
        return self.flight.camera == self._on_path

    @property
    def poses(self) -> dict[int, Pose]:
        """The pose of the object that is being steered, by its index."""
        return {self.steering.object_index: self.steering.helm.pose} if self.steering else {}

    def start_in(self, scene: Scene) -> None:
        """Go to its own camera."""
        self.flight.camera = self._on_path = scene.camera
        self.flight.pivot = None
        self.ride: Ride | None = None
        self.camera = scene.camera
        """The camera of the last frame, which may be mounted."""
        self.seen_from = scene.camera
        """The camera of the last frame, in the world's terms."""

    def place(self, scene: Scene, camera: Camera) -> None:
        """Go to a camera that a program gives. Raises `SceneError` if it names no object."""
        Rig(camera).bodies(scene)
        if camera.mount != self.flight.camera.mount:
            self.flight.pivot = None
        self.flight.camera = self._placed = camera
        self.ride = None

    def path(self, scene: Scene) -> tuple[Keyframe, ...]:
        """Return the keyframes that the camera is following."""
        return camera_keyframes(scene.keyframes) if self.is_on_path else ()

    def rig(self, scene: Scene) -> Rig:
        """The scene's own while the camera is on its path, or else where the last frame had it."""
        return Rig.of(scene) if self.path(scene) else Rig(self.camera)

    def move(self, scene: Scene, stick: Stick, seconds: float, time: float) -> None:
        """Obey the keys for that long, up to a time of the sea's."""
        if self.steering:
            helm, motion = self.steering.helm, self.state.body(self.steering.object_index).motion
            helm.feel(scene, self.ground.depths, motion.around if motion else None)
            helm.steer(time, stick.forward, stick.right)
            stick = stick._replace(right=0, forward=0)
        self.flight.fly(stick, min(seconds, _LONGEST_STEP_S), stays_level=bool(self.ride))
        if path := self.path(scene):
            self.flight.camera = self._on_path = camera_on_path(scene.camera, path, time)

    def settle(self, state: WorldState) -> None:
        """Put the camera in a state of the world."""
        scene, time, shore = state.moment.scene, state.moment.time, state.shore()
        self.state = state
        self.ground = Obstruction(shore.bathymetry if shore else None, scene.water.depth)
        camera = self.flight.camera
        if self.ride:
            camera = self.ride.carry(camera, state.surface(), time)
        self.camera = camera
        self.seen_from = self.rig(scene).at(state)
        if camera.look_at:
            self.flight.aimed = self._in_own_frame(scene, self.seen_from)
        if not self.path(scene):
            self._keep_out_of_land()

    def fly_free(self) -> None:
        """Stay where the camera is, and be carried no more."""
        self.flight.camera = self.seen_from
        if self.ride or self.flight.pivot is not None:
            self.flight.adjust(roll=0)
        self.ride = self.flight.pivot = None

    def ride_waves(self) -> None:
        """Come down to the water under the camera."""
        self.fly_free()
        x, _, z = self.flight.camera.position
        self.flight.adjust(position=(x, EYE_HEIGHT_M, z), pitch=0)
        self.ride = Ride()

    def followed(self, scene: Scene) -> int | None:
        """The index of the object or buoy that carries the camera."""
        mount = self.flight.camera.mount
        return mount_index(mount, body_names(scene)) if mount else None

    def follow(self, scene: Scene, index: int, bearing: float = _QUARTER_DEGREES) -> None:
        """Look at it from that many degrees to port of astern."""
        shape, fov = self.state.body(index).shape, min(self.flight.camera.fov, _WIDEST_CHASE_FOV)
        distance = _CHASE_RADII * shape.radius / math.tan(math.radians(fov) / 2)
        distance = max(distance, _NEAREST_CHASE_M + shape.radius)
        over_waves = self.state.moment.field.significant_height
        rise = max(distance * math.tan(_CHASE_ELEVATION), over_waves - shape.centre[1])
        turn = math.radians(bearing)
        offset = (-distance * math.sin(turn), rise, distance * math.cos(turn))
        self.ride, self.flight.pivot = None, shape.centre
        self.flight.adjust(
            mount=body_names(scene)[index],
            stabilised=True,
            position=shape.centre + np.array(offset),
            heading=bearing,
            pitch=fov / 8 - math.degrees(math.atan2(rise, distance)),
            roll=0,
            look_at=body_names(scene)[index],
        )

    def nearest_boat(self, scene: Scene) -> int | None:
        """The object that is followed, or else the nearest, if any can be steered."""
        boats = [index for index, item in enumerate(scene.objects) if item.is_afloat]
        if self.followed(scene) in boats:
            return self.followed(scene)
        here = self.seen_from.position
        return min(
            boats, key=lambda each: math.dist(self.state.body(each).position, here), default=None
        )

    def take_helm(self, scene: Scene, index: int, time: float) -> None:
        """Steer it from that time on."""
        from ocean.sailing.helm import Helm

        helm = Helm(scene, index, time, self.ground.depths)
        self.steering = Steering(helm, index, scene.objects[index], time)
        self.follow(scene, index, bearing=0)
        self.flight.adjust(look_at=None)  # Whoever steers needs to see ahead.

    def adapt_to(self, scene: Scene) -> None:
        """Let go of an object that a change of scene has taken away."""
        if self.steering and not self.steering.is_in(scene):
            self.steering = None
        try:
            Rig(self.flight.camera).bodies(scene)
        except SceneError:
            self.fly_free()

    def _in_own_frame(self, scene: Scene, seen: Camera) -> tuple[float, float]:
        """Return the heading and the pitch that would point the flown camera that way."""
        right, _, forward = axes = camera_axes(seen)
        if (index := self.followed(scene)) is not None:
            right, _, forward = axes @ self.state.body(index).carrying_axes(self.flight.camera).T
        return angles_of(right, forward)[:2]

    def _keep_out_of_land(self) -> None:
        """A scene's own camera, or a program's, may stand as close to the ground as it likes."""
        x, y, z = self.seen_from.position
        floor = self.ground.floor(x, z)
        is_given = self.is_on_path or self.flight.camera is self._placed
        if y >= floor or (is_given and y > self.ground.height(x, z)):
            return
        self.camera = self.seen_from = camera_with(self.seen_from, position=(x, floor, z))
        if not (self.ride or self.flight.camera.mount):
            self.flight.camera = self.camera
