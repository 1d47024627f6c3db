"""Bodies at one time, and how each moves just before and after."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.body import Body
from ocean.bodies.bow_wave import bow_wave_rows
from ocean.bodies.pose import Pose, pose_through, rate_offsets, rotation
from ocean.bodies.shape import Shape
from ocean.bodies.trajectory import RecordedTrajectory, Trajectory
from ocean.bodies.wake import Wake, stretches_of
from ocean.geometry.view import Spheres
from ocean.scene import Camera
from ocean.scene.opencv import angles_of
from ocean.waves.snapshot import LocalWaves

_CLAPOTIS = 2.8  # A reflection doubles a wave, and the steep standing wave then peaks further.


@dataclass(frozen=True)
class Motion:
    """On its own trajectory. Offsets are in seconds, and ripples stand still over them."""

    body: Body
    time: float
    around: LocalWaves | None

    @property
    def trajectory(self) -> Trajectory:
        """The way that it has come."""
        return self.body.trajectory

    def states(self, offsets: Floats) -> Floats:
        """(N, 6), as `Body` has them."""
        return self.body.states(self.time + offsets, self.around)

    def pose(self) -> Pose:
        """With its rates."""
        offsets = rate_offsets(self.time, self.trajectory.spans)
        return pose_through(self.states(offsets), offsets)

    def wake(self, offset: float) -> Wake | None:
        """None where it leaves none."""
        return Wake.of(self.trajectory, self.time + offset, self.body.shape.hull, self.body.wake)


@dataclass(frozen=True)
class GivenMotion(Motion):
    """The motion of a body that a program places."""

    given: Pose
    recorded: RecordedTrajectory

    @property
    def trajectory(self) -> Trajectory:
        return self.recorded

    def states(self, offsets: Floats) -> Floats:
        return self.recorded.carried_on(offsets)

    def pose(self) -> Pose:
        return self.given


@dataclass(frozen=True)
class BodyState:
    """One body."""

    shape: Shape
    position: Floats
    axes: Floats
    """The body's right, up and back, as rows."""
    motion: Motion | None
    """None for a wall or a paddle."""

    @property
    def centre(self) -> Floats:
        """Of the sphere that holds it."""
        centre: Floats = self.position + self.shape.centre @ self.axes
        return centre

    @property
    def wake(self) -> Wake | None:
        """None where it leaves none."""
        return self.motion.wake(0) if self.motion else None

    def after(self, seconds: float) -> "BodyState":
        """A moment later, or earlier."""
        if not (seconds and self.motion):
            return self
        (state,) = self.motion.states(np.array([seconds]))
        return replace(self, position=state[:3], axes=rotation(state[3:]).T)

    def carrying_axes(self, camera: Camera) -> Floats:
        """Its own axes, which are kept level for a stabilised camera."""
        if not camera.stabilised:
            return self.axes
        return rotation(np.radians([angles_of(self.axes[0], -self.axes[2])[0], 0, 0])).T

    def carry(self, camera: Camera) -> Camera:
        """A camera that is mounted on it, in the world's terms."""
        axes = self.carrying_axes(camera)
        right, _, back = rotation(np.radians([camera.heading, camera.pitch, camera.roll])).T @ axes
        keys = dict(zip(("heading", "pitch", "roll"), angles_of(right, -back), strict=True))
        place = {"position": tuple((self.position + camera.position @ axes).tolist())}
        return camera.model_copy(update={**keys, **place, "mount": None, "stabilised": False})


class BodyTable:
    """What never changes about a scene's bodies. Each array has a row for each."""

    def __init__(self, shapes: Sequence[Shape], paints: Sequence[tuple[float, ...]]) -> None:
        self.shapes, self.paints = tuple(shapes), np.array(paints)
        self.centres = np.array([shape.centre for shape in shapes])
        self.radii = np.array([shape.radius for shape in shapes])
        self.extents = np.array([shape.extents for shape in shapes])
        self.drafts = np.array([shape.draft for shape in shapes])
        self.lengths = np.array([shape.hull.length for shape in shapes])
        self.outlines = np.array([shape.hull.outline for shape in shapes])
        self.are_fixed = np.array([not shape.design.floats for shape in shapes])
        self.bows = np.array([shape.hull.bow_form for shape in shapes])


@dataclass(frozen=True, eq=False)
class BodyStates:
    """A sequence of `BodyState`, kept as arrays that have a row for each body."""

    table: BodyTable
    positions: Floats
    axes: Floats
    wet_heights: Floats
    """How far up the hull the water has just been, at four stations from the stern to the bow."""
    water_heights: Floats
    """How far up the hull it is now, at those stations."""
    surges: Floats
    """(bodies, ages, stations): how fast it rose between each two of `WET_AGES_S`, in m/s."""
    speeds: Floats
    """Ahead through the water, times the `wake` key."""
    stretches: Floats
    """Of all the wakes, as `stretches_of` gives them."""
    motion_of: Callable[[int], Motion | None]

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, index: int) -> BodyState:
        shape, motion = self.table.shapes[index], self.motion_of(index)
        return BodyState(shape, self.positions[index], self.axes[index], motion)

    def __iter__(self) -> Iterator[BodyState]:
        return map(self.__getitem__, range(len(self)))

    @functools.cached_property
    def spheres(self) -> Spheres:
        """The spheres that hold them."""
        offsets = (self.table.centres[:, None] @ self.axes)[:, 0]
        return Spheres(self.positions + offsets, self.table.radii)

    @functools.cached_property
    def waterlines(self) -> Floats:
        """(bodies, 2): the water's height at each origin, and its slope toward the stern."""
        stern, aft, fore, bow = self.water_heights.T
        tilts = (0.9 * (stern - bow) + 0.3 * (aft - fore)) / self.table.lengths  # Least squares.
        levels = self.positions[:, 1] + (stern + aft + fore + bow) / 4
        return np.column_stack([levels, self.axes[:, 2, 1] + tilts])

    @property
    def beating(self) -> Floats:
        """`surges`, and what a fixed structure adds to them by throwing the waves back."""
        return self.surges * np.where(self.table.are_fixed, _CLAPOTIS, 1)[:, None, None]

    @property
    def stirrings(self) -> Floats:
        """How fast the water has moved up and down each hull of late, in m/s."""
        rates: Floats = np.sqrt(np.square(self.beating).mean(axis=(1, 2)))
        return rates

    @functools.cached_property
    def bow_waves(self) -> Floats:
        """As `bow_wave_rows` gives them."""
        backs = self.axes[:, 2, ::2]
        aheads = backs / -np.hypot(*backs.T).clip(1e-9)[:, None]
        return bow_wave_rows(self.positions[:, ::2], aheads, self.speeds, self.table.bows)

    def after(self, seconds: float) -> "BodyStates":
        """A moment later, or earlier."""
        if not seconds:
            return self
        moved = [body.after(seconds) for body in self]
        return replace(
            self,
            positions=np.array([body.position for body in moved]),
            axes=np.array([body.axes for body in moved]),
            stretches=stretches_of(body.motion.wake(seconds) for body in moved if body.motion),
        )
