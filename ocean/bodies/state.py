"""Bodies at one time, and how each moves just before and after."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.body import Body
from ocean.bodies.bow_wave import bow_wave_rows
from ocean.bodies.looks import Looks
from ocean.bodies.pose import Pose, pose_through, rate_offsets, rotation, state_of
from ocean.bodies.raos import WET_AGES_S, WET_STATIONS
from ocean.bodies.shape import Shape
from ocean.bodies.trajectory import RecordedTrajectory, Trajectory
from ocean.bodies.wake import Wake, stretches_of
from ocean.geometry.view import Spheres
from ocean.scene import Camera
from ocean.scene.opencv import angles_of
from ocean.waves.snapshot import LocalWaves

_CLAPOTIS = 2.8  # A reflection doubles a wave, and the steep standing wave then peaks further.
_SOLID_SHARE = 0.5  # Of its waterline's box. A structure that fills less throws less back.
_RUN_OFF_M = 0.04 * WET_AGES_S[:, None]  # Water runs down a hull at 4 cm/s.
_WET_STEPS_S = np.diff(WET_AGES_S)[:, None]
_DRY, _STOPPED, _NO_STRETCHES = (
    np.zeros((1, len(WET_AGES_S), WET_STATIONS)),
    np.zeros(1),
    stretches_of([]),
)


class Floated(NamedTuple):
    """Some bodies at one time. Each array has a row for each, but for the wakes' `stretches`."""

    states: Floats
    wetting: Floats
    """As `Raos.water` has it."""
    speeds: Floats
    stretches: Floats

    @staticmethod
    def at_rest(state: Floats) -> "Floated":
        """Return one that neither waves nor a wake touch."""
        return Floated(state[None], _DRY, _STOPPED, _NO_STRETCHES)


def headway_of(body: Body, wake: Wake | None, heading: float) -> float:
    """Return a body's speed ahead through the water, which is less for one with a faint wake."""
    return wake.headway(heading) * min(body.wake, 1) if wake else 0.0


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
        return self.body.wake_at(self.time + offset, self.trajectory)

    def floated(self) -> Floated:
        """Return it in the waves."""
        return self._with_wake(*self.body.state_and_water(self.time, self.around))

    def becalmed(self) -> Floated:
        """Return it as on a still sea, for one that is too far away to be seen to ride waves."""
        return self._with_wake(self.body.still_states(np.array([self.time]))[0], _DRY[0])

    def _with_wake(self, state: Floats, wetting: Floats) -> Floated:
        speed = headway_of(self.body, wake := self.wake(0), state[3])
        return Floated(state[None], wetting[None], np.array([speed]), stretches_of([wake]))


@dataclass(frozen=True)
class BecalmedMotion(Motion):
    """The motion of a body that is drawn as on a still sea."""

    def states(self, offsets: Floats) -> Floats:
        return self.body.still_states(self.time + offsets)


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

    def floated(self) -> Floated:
        state = state_of(self.given)
        return self._with_wake(
            state, _DRY[0] + self.body.water_beside(state, self.time, self.around)
        )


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
    """What seldom changes about some bodies. Each array has a row for each."""

    def __init__(self, looks: tuple[Looks, ...]) -> None:
        self.looks, shapes = looks, tuple(each.shape for each in looks)
        self.shapes, self.paints = shapes, np.array([each.paint for each in looks])
        self.instances = np.array([each.instance for each in looks])
        self.centres = np.array([shape.centre for shape in shapes])
        self.radii = np.array([shape.radius for shape in shapes])
        self.extents = np.array([shape.extents for shape in shapes])
        self.drafts = np.array([shape.draft for shape in shapes])
        self.lengths = np.array([shape.hull.length for shape in shapes])
        self.outlines = np.array([shape.hull.outline for shape in shapes])
        self.reflections = np.array([_reflection(shape) for shape in shapes])
        """How much higher the waves stand against each than in the open."""
        self.bows = np.array([shape.hull.bow_form for shape in shapes])


def _reflection(shape: Shape) -> float:
    """Waves pass between piles."""
    hull = shape.hull
    solidity = min(hull.area / (hull.length * hull.beam) / _SOLID_SHARE, 1)
    return 1.0 if shape.design.floats else _CLAPOTIS * solidity


_table_of = functools.lru_cache(maxsize=4)(BodyTable)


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
        shape, motion = self.table.shapes[index], self.motion_of(index % len(self))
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
        rates: Floats = self.surges * self.table.reflections[:, None, None]
        return rates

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

    def joined(self, other: "BodyStates") -> "BodyStates":
        """Return these, and then the others."""

        def motion_of(index: int) -> Motion | None:
            return (
                self.motion_of(index) if index < len(self) else other.motion_of(index - len(self))
            )

        names = [each.name for each in fields(self)][1:-1]
        arrays = {
            name: np.concatenate([getattr(self, name), getattr(other, name)]) for name in names
        }
        table = _table_of(self.table.looks + other.table.looks)
        return BodyStates(table, motion_of=motion_of, **arrays)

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


def floated(
    looks: tuple[Looks, ...],
    parts: Sequence[Floated],
    motion_of: Callable[[int], Motion | None],
    rows: list[int] | None = None,
) -> BodyStates:
    """Gather bodies. `rows` say where each is among the parts' rows, if not in order."""
    *by_body, stretches = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    states, wetting, speeds = (each[rows] for each in by_body) if rows else by_body
    return BodyStates(
        _table_of(looks),
        positions=states[:, :3],
        axes=rotation(states[:, 3:]).swapaxes(1, 2),
        wet_heights=(wetting - _RUN_OFF_M).max(axis=1),
        water_heights=wetting[:, 0],
        surges=(wetting[:, :-1] - wetting[:, 1:]) / _WET_STEPS_S,
        speeds=speeds,
        stretches=stretches,
        motion_of=motion_of,
    )
