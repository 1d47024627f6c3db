"""`BoatStepper`: steps some of a scene's objects as boats, at a fixed rate."""

import copy
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.scene_bodies import body_of, drive_of
from ocean.bodies.trajectory import RecordedTrajectory
from ocean.environment.wind import wind_history
from ocean.sailing.cells import STATIONS
from ocean.sailing.collisions import Collider, Hit, Obstacle, reach_of
from ocean.sailing.dynamics import Motions, Surroundings, advance, cross
from ocean.sailing.grounding import Depths, ground
from ocean.sailing.handling import Handling, handling_of, top_speed_of
from ocean.sailing.hull_waves import COLUMNS, FLOW, SHIFT, add_heights, sides_of, water_along
from ocean.sailing.obstacles import Obstacles
from ocean.sailing.wakes import wake_heights, wakes_met
from ocean.scene import Scene
from ocean.scene.schema import has_land
from ocean.waves.coast.shore import shoaling_factor
from ocean.waves.snapshot import LocalWaves
from ocean.world.seabed import Seabed

TICK_S = 1 / 30

_LOOKOUT_TICKS, _SAMPLING_TICKS = 15, 3  # How often boats look around, and sample the waves.
_WIDEST_PHASE = 0.6  # rad. A step is split until the quickest motion turns by less in it.
_LOOKOUT_M = 3.0  # More than waves can add to a boat's way between two looks.
_AROUND = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])


@dataclass
class SimulationState:
    """All that a tick changes. It can be pickled."""

    motions: Motions
    orders: Floats
    """(boats, 8): the two levers, the force and the torque, over the water's density."""
    wave_samples: Floats
    """The water along the hulls at the last sampling, and where they will be at the next."""
    paths: list[RecordedTrajectory]
    tick: int = 0
    near: list[int] = field(default_factory=list)
    shoals: list[int] = field(default_factory=list)
    wakes: Floats = field(default_factory=lambda: np.empty(0))
    wave_shares: Floats = field(default_factory=lambda: np.empty(0))


class BoatStepper:
    """Some hulls and their sea. No tick changes them, so copies of a simulation share them."""

    def __init__(self, scene: Scene, indices: Sequence[int], start: float) -> None:
        self.bodies, self.start = [body_of(scene, index) for index in indices], start
        self._obstacles, self._collider = Obstacles(scene, indices), Collider()
        self._wind, self._current = wind_history(scene), self.bodies[0].current
        boats = []
        for index, body in zip(indices, self.bodies, strict=True):
            _, leeway = drive_of(item := scene.objects[index], body.shape)
            boats.append(handling_of(body, top_speed_of(item, body, start), leeway))
        self.boats = Handling.together(boats)
        self._beams = [body.shape.hull.beam for body in self.bodies]
        self._reaches = np.array([reach_of(body.shape) for body in self.bodies])
        self._splits = math.ceil(self.boats.quickest.max() * TICK_S / _WIDEST_PHASE)
        self._seabed, has_bed = Seabed(scene), has_land(scene) or scene.water.depth
        self.depths: Depths | None = self._seabed.depths if has_bed else None
        self._around: LocalWaves | None = None

    def feel(self, depths: Depths, around: LocalWaves | None) -> None:
        """Take a renderer's own seabed, ripples and surf."""
        self.depths, self._around = self.depths and depths, around

    def launch(self, drifting: Sequence[bool]) -> SimulationState:
        """Start each as its scene has it. Its engine holds the way that it has on."""
        poses = [body.moving_pose(np.array(self.start)) for body in self.bodies]
        axes = np.array([pose.matrix[:3, :3] for pose in poses])
        offsets, spins = (
            (axes @ self.boats.centre_of_gravity[..., None])[..., 0],
            np.array([p.angular_velocity for p in poses]),
        )
        positions = np.array([pose.position for pose in poses]) + offsets
        velocities = np.array([pose.velocity for pose in poses]) + cross(spins, offsets)
        if self.depths:  # One that is put down on land lies on top of it.
            positions[:, 1] = np.maximum(
                positions[:, 1], -self.depths(positions[:, ::2]) - self.boats.keel
            )
        levers = np.zeros((len(poses), 2))
        motions = Motions(positions, axes, velocities, (spins[:, None] @ axes)[:, 0], levers)
        courses = [body.progress(np.array([self.start])) for body in self.bodies]
        for row, course in enumerate(courses):
            if course.speeds[0] and not drifting[row]:
                way = (course.velocities[0] - self._current) @ motions.ways[row]
                levers[row, 0] = np.clip(way / self.boats.top_speed[row], -1, 1)
        wave_samples = np.zeros((2, len(poses), STATIONS, COLUMNS))
        for row, (pose, course) in enumerate(zip(poses, courses, strict=True)):
            wave_samples[:, row, :, SHIFT] = pose.position[::2] - course.places[0]
        paths = [RecordedTrajectory.after(body.trajectory, self.start) for body in self.bodies]
        state = SimulationState(motions, np.pad(levers, ((0, 0), (0, 6))), wave_samples, paths)
        self._look_out(state, self.start)
        self._sample_waves(state, self.start, 0.0)
        return state

    def origins(self, motions: Motions) -> Floats:
        """(boats, 3): where their own origins are."""
        origins: Floats = (
            motions.positions - (motions.axes @ self.boats.centre_of_gravity[..., None])[..., 0]
        )
        return origins

    def tick(self, state: SimulationState) -> list[Hit]:
        """Move on by `TICK_S`, and return what touched."""
        time, motions, orders = self.start + state.tick * TICK_S, state.motions, state.orders
        if state.tick % _LOOKOUT_TICKS == 0:
            self._look_out(state, time)
        if (since := state.tick % _SAMPLING_TICKS) == 0:
            self._sample_waves(state, time, _SAMPLING_TICKS * TICK_S)
        (last, coming), wind = state.wave_samples, self._wind.velocity_at(time)
        water = last + since / _SAMPLING_TICKS * (coming - last)
        around = Surroundings(
            water, self._current, wind, orders[:, :2], orders[:, 2:5], orders[:, 5:]
        )
        hits, seconds = list[Hit](), TICK_S / self._splits
        for _ in range(self._splits):
            advance(self.boats, motions, around, seconds)
            for row in state.shoals:
                assert self.depths
                hits += ground(self.boats, motions, row, self._beams[row], self.depths, seconds)
        state.tick += 1
        return hits + list(
            self._collider.collide(self.boats, motions, self._pairs(state, time + TICK_S))
        )

    def _sample_waves(self, state: SimulationState, time: float, seconds: float) -> None:
        """Find the water where the hulls will be in so many seconds. It is the dearest part."""
        motions, last, aheads = state.motions, state.wave_samples[1], self.boats.aheads
        places = motions.positions[:, ::2] + seconds * motions.velocities[:, ::2]
        turns = seconds * np.vecdot(motions.spins, motions.axes[:, 1])
        ways = motions.ways + turns[:, None] * motions.ways[:, ::-1] * (1, -1)
        ways /= np.hypot(*ways.T)[:, None] + 1e-300
        rests = places - (last[..., SHIFT] + seconds * last[..., FLOW]).mean(axis=1)
        each = zip(self.bodies, rests, ways, aheads, strict=True)
        water = np.array([water_along(*boat, time + seconds, self._around) for boat in each])
        water *= state.wave_shares[:, None, None]
        if len(state.wakes):
            sides = np.array(list(map(sides_of, places, ways, aheads, self._beams)))
            since_lookout = state.tick % _LOOKOUT_TICKS * TICK_S
            heights = wake_heights(state.wakes, sides, since_lookout + seconds)
            for row in set(state.wakes[:, 0].astype(int).tolist()):
                add_heights(water[row], heights[row], ways[row], self._beams[row])
        state.wave_samples = np.array([last, water])

    def _look_out(self, state: SimulationState, time: float) -> None:
        """Find what the boats may meet before they next look."""
        motions, seconds, obstacles = state.motions, _LOOKOUT_TICKS * TICK_S, self._obstacles
        origins, ways = self.origins(motions), motions.ways
        places, headings = origins[:, ::2], np.arctan2(ways[:, 0], -ways[:, 1])
        reaches = self._reaches + _LOOKOUT_M + seconds * np.linalg.norm(motions.velocities, axis=1)
        others = obstacles.around(places, time)
        state.near = list(obstacles.within(others, places, reaches, time, seconds))
        wakes = [(-1, obstacles.body(index).wake_at(time)) for index in others if index >= 0]
        state.paths = list(map(copy.copy, state.paths))  # Earlier poses keep their pasts.
        for row, (body, path) in enumerate(zip(self.bodies, state.paths, strict=True)):
            path.record(time, np.array([*origins[row], headings[row], 0, 0]))
            if len(places) > 1:
                wakes.append((row, body.wake_at(time, path)))
        state.wakes = wakes_met(wakes, places, reaches)
        state.wave_shares = np.ones(len(places))
        if self.depths:
            points = places[:, None] + reaches[:, None, None] * _AROUND
            depths = self.depths(points.reshape(-1, 2)).reshape(len(places), -1)
            sea = self.bodies[0].sea.at(time)
            clearances = reaches + sea.vertical_reach - self.boats.keel
            state.shoals = np.flatnonzero(depths.min(axis=1) < clearances).tolist()
            if not self._around:
                state.wave_shares = shoaling_factor(
                    sea.significant_height, depths[:, 0], self._seabed.open_depth
                )

    def _pairs(self, state: SimulationState, time: float) -> list[tuple[Obstacle, Obstacle]]:
        if len(self.bodies) == 1 and not state.near:
            return []
        places, ways = self.origins(state.motions)[:, ::2], state.motions.ways

        def boat(row: int) -> Obstacle:
            body, heading = self.bodies[row], math.atan2(ways[row, 0], -ways[row, 1])
            return Obstacle(body.name, body.shape, places[row], heading, np.zeros(2), row)

        apart = (
            np.linalg.norm(places[:, None] - places, axis=-1)
            - self._reaches
            - self._reaches[:, None]
        )
        pairs = [(boat(a), boat(b)) for a, b in np.argwhere(np.triu(apart < 0, 1)).tolist()]
        for other in (self._obstacles.obstacle(index, time) for index in state.near):
            is_near = np.hypot(*(places - other.place).T) < self._reaches + reach_of(other.shape)
            pairs += zip(map(boat, np.flatnonzero(is_near).tolist()), itertools.repeat(other))
        return pairs
