"""`Simulation`: boats that a program steers through a scene's sea."""

import copy
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.pose import Pose, moving_pose
from ocean.bodies.scene_bodies import index_of
from ocean.constants import WATER_DENSITY
from ocean.errors import SceneError, suggest
from ocean.sailing.controls import Contact, Controls
from ocean.sailing.dynamics import cross
from ocean.sailing.stepper import TICK_S, BoatStepper
from ocean.scene import Scene, SceneSource, load_scene
from ocean.scene.fields import checked_number
from ocean.scene.schema import body_names

_LONGEST_STEP_S = 1e6
_ROUNDING_TICKS = 1e-6  # A sum of steps that is meant to be on a tick may be this far past it.


class Simulation:
    """Some of a scene's objects, as boats with six degrees of freedom. It needs no GL.

    `boats` are their names or indices. Each starts where the scene has it at the scene's time, with
    its engine holding its speed. The other objects keep their courses.
    """

    def __init__(self, scene: SceneSource, boats: Iterable[str | int]) -> None:
        self._scene = load_scene(scene)
        self._indices = _checked_boats(self._scene, boats)
        self._prepare()
        drifting = [self._scene.objects[index].drifts for index in self._indices]
        self._state = self._stepper.launch(drifting)
        self._elapsed, self._contacts = 0.0, list[Contact]()
        self._before = self._after = self._fix()

    @property
    def scene(self) -> Scene:
        """The scene that they sail in."""
        return self._scene

    @property
    def time(self) -> float:
        """The scene's time, plus all the steps, in seconds."""
        return self._scene.time + self._elapsed

    @property
    def poses(self) -> dict[str, Pose]:
        """Each boat's pose with its rates, by name. `Renderer.render` takes them as they are."""
        short = self._state.tick - self._elapsed / TICK_S
        fixes = self._after + max(short, 0) * (self._before - self._after)
        accelerations = (self._after - self._before)[:, 4] / TICK_S
        return {
            name: moving_pose(fix[3], fix[:3], (fix[4], fix[5], acceleration), past)
            for name, fix, acceleration, past in zip(
                self._names, fixes, accelerations, self._state.paths, strict=True
            )
        }

    @property
    def contacts(self) -> list[Contact]:
        """What touched in the last step: the hardest contact of each boat with each thing."""
        return list(self._contacts)

    def step(self, seconds: float, controls: Mapping[Any, Controls] | None = None) -> None:
        """Move on. A boat's controls hold until it is given others."""
        seconds = checked_number("a step", seconds, _LONGEST_STEP_S, "s")
        if seconds < 0:
            raise SceneError(f"a step cannot go backward, as {seconds:g} s would; step a copy")
        for row, orders in self._checked(controls or {}).items():
            pushes = [each / WATER_DENSITY for each in (*orders.force, *orders.torque)]
            self._state.orders[row] = (orders.throttle, orders.rudder, *pushes)
        elapsed, hardest = round(self._elapsed + seconds, 12), dict[tuple[int, str], Contact]()
        last = math.ceil(elapsed / TICK_S - _ROUNDING_TICKS)
        for tick in (ticks := range(self._state.tick, last)):
            if tick == last - 1:
                self._before = self._fix() if len(ticks) > 1 else self._after
            for row, other, position, speed in self._stepper.tick(self._state):
                if (row, other) not in hardest or speed > hardest[row, other].speed:
                    hardest[row, other] = Contact(self._names[row], other, position, speed)
        self._elapsed, self._contacts = elapsed, list(hardest.values())
        self._after = self._fix() if ticks else self._after

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_stepper"}
        return state | {"_state": copy.deepcopy(self._state)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def __deepcopy__(self, memo: object) -> "Simulation":
        return self.__copy__()

    def __copy__(self) -> "Simulation":
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__(), _stepper=self._stepper)
        return twin

    def __repr__(self) -> str:
        return f"<Simulation of {', '.join(self._names)} at {self.time:g} s>"

    def _prepare(self) -> None:
        self._stepper = BoatStepper(self._scene, self._indices, self._scene.time)
        self._names = [body_names(self._scene)[index] for index in self._indices]

    def _fix(self) -> Floats:
        """(boats, 6, 3): the rotation matrix, the origin, its velocity and the spin."""
        motions = self._state.motions
        origins, spins = (
            self._stepper.origins(motions),
            (motions.axes @ motions.spins[..., None])[..., 0],
        )
        velocities = motions.velocities + cross(spins, origins - motions.positions)
        return np.concatenate(
            [motions.axes, np.stack([origins, velocities, spins], axis=1)], axis=1
        )

    def _checked(self, controls: Any) -> dict[int, Controls]:
        if not isinstance(controls, Mapping):
            raise SceneError("controls must map boats' names to ocean.Controls, as in a dict")
        rows = {}
        for name, orders in controls.items():
            if (index := index_of(self._scene, name)) not in self._indices:
                raise SceneError(
                    f"{name!r} is none of its boats; {suggest(str(name), self._names)}"
                )
            if not isinstance(orders, Controls):
                raise SceneError(f"controls[{name!r}] must be an ocean.Controls, not {orders!r}")
            rows[self._indices.index(index)] = orders
        return rows


def _checked_boats(scene: Scene, boats: Any) -> list[int]:
    names = [boats] if isinstance(boats, str | int) else boats
    if not isinstance(names, Iterable) or not (names := list(names)):
        raise SceneError(f'boats must name at least one object, as ["own"] does, not {boats!r}')
    indices = [index_of(scene, name) for name in names]
    for name, index in zip(names, indices, strict=True):
        if index >= len(scene.objects) or not scene.objects[index].is_afloat:
            kind = "is fixed" if index < len(scene.objects) else "is a buoy, or is in the traffic"
            raise SceneError(f"{name!r} cannot sail, since it {kind}; choose an object that floats")
    return list(dict.fromkeys(indices))
