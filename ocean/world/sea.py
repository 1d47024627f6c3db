"""Queries of the surface that the renderer draws, answered in NumPy."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ocean.arrays import Floats
from ocean.bodies.pose import Pose
from ocean.errors import SceneError
from ocean.scene import Scene, SceneSource, load_scene
from ocean.scene.fields import MAX_TIME_S, checked_number, checked_numbers
from ocean.scene.schema import body_names
from ocean.waves.field import sort_layers
from ocean.waves.queries import MAX_QUERY_M, answer
from ocean.waves.sea_spectrum import SeaSpectrum, spectrum_of
from ocean.waves.sea_states import sea_states
from ocean.waves.snapshot import SurfaceSnapshot
from ocean.waves.subsurface import pressure_and_flow

if TYPE_CHECKING:
    from ocean.bodies.body import Body


class SurfaceQuery:
    """Answers for the open sea, or for whatever `snapshot_at` gives for each time.

    Pressure and flow are those of the scene's waves, under the whole surface's height.
    """

    def __init__(
        self, scene: Scene, snapshot_at: Callable[[float], SurfaceSnapshot] | None = None
    ) -> None:
        self._scene, self._sea = scene, sea_states(scene)
        self._snapshot_at = snapshot_at
        is_plain = not (snapshot_at or self._sea.is_changing)
        self._summed = self._sea.highest if is_plain else None  # Its modes can be summed directly.
        self._latest: SurfaceSnapshot | None = None
        self._latest_under: tuple[bytes, Floats] | None = None

    def height(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The height in metres of the surface above (x, z)."""
        return answer(self._snapshot, SurfaceSnapshot.height, x, z, t, (), self._summed)

    def normal(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The surface's upward unit normal above (x, z), of shape (..., 3)."""
        return answer(self._snapshot, SurfaceSnapshot.normal, x, z, t, (3,), self._summed)

    def velocity(self, x: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The velocity in m/s of the water at the surface above (x, z), of shape (..., 3).

        Its horizontal part scales with each layer's `choppiness` or `steepness`, as the drawn
        water's motion does.
        """
        return answer(self._snapshot, SurfaceSnapshot.velocity, x, z, t, (3,), self._summed)

    def pressure(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """In Pa above the air's, with the hydrostatic part. It is 0 above the surface."""
        return self._under(x, y, z, t)[..., 0][()]

    def flow(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The water's velocity in m/s by linear theory, of shape (..., 3); 0 above the surface."""
        return self._under(x, y, z, t)[..., 1:]

    def _under(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, t: ArrayLike) -> Floats:
        """The last answer is kept, since physics asks for both pressure and flow."""
        given = {"x": x, "y": y, "z": z}
        places = [
            checked_numbers(*each, MAX_QUERY_M, "m", allow_nan=True) for each in given.items()
        ]
        try:
            arrays = np.broadcast_arrays(*places, checked_numbers("t", t, MAX_TIME_S, "s"))
        except ValueError:
            raise SceneError("x, y, z and t must broadcast together") from None
        rows, latest = np.column_stack([each.ravel() for each in arrays]), self._latest_under
        if latest is None or latest[0] != rows.tobytes():
            points, times, depth = rows[:, :3], rows[:, 3], self._scene.water.depth
            heights = self.height(points[:, 0], points[:, 2], times)
            answers, totals = np.zeros((len(rows), 4)), np.zeros((len(rows), 1))
            for knot, own, weights in self._sea.blends(times):
                asked = points[own], times[own], heights[own]
                answers[own] += weights[:, None] * pressure_and_flow(
                    self._sea.knot(knot), depth, *asked
                )
                totals[own, 0] += weights
            answers /= totals
            latest = self._latest_under = rows.tobytes(), answers
        return latest[1].reshape(*arrays[0].shape, 4).copy()

    def _snapshot(self, time: float) -> SurfaceSnapshot:
        if self._snapshot_at:
            return self._snapshot_at(time)
        snapshot = self._latest
        if snapshot is None or snapshot.time != time:
            snapshot = self._latest = SurfaceSnapshot(self._sea.at(time), time)
        return snapshot


class Sea(SurfaceQuery):
    """The surface of a scene's `[[waves]]`, and what floats on it. It needs no GL.

    `x`, `z` and `t` broadcast against each other, and one call for many points or times is far
    quicker than many calls. A NaN position gives a NaN answer.
    """

    def __init__(self, scene: SceneSource) -> None:
        super().__init__(load_scene(scene))
        self._bodies: dict[int, Body] = {}

    @property
    def scene(self) -> Scene:
        """The scene whose waves these are."""
        return self._scene

    @property
    def names(self) -> list[str]:
        """Those of the objects, the buoys and the traffic, in the order of the `instance` pass."""
        return list(body_names(self._scene))

    def spectrum(self, t: float = 0.0) -> SeaSpectrum:
        """Return the waves that the sea holds at a time, by frequency and direction."""
        time = checked_number("t", t, MAX_TIME_S, "s")
        layers = sort_layers(self._sea.layers_at(time), self._scene.water.depth or math.inf)
        return spectrum_of(self._sea.at(time), layers.spectra)

    def pose(self, name: str | int, t: ArrayLike) -> Pose:
        """Return where one of the `names` is, and how it moves. An object may go by its index.

        It is NaN at times when a vessel of the traffic does not exist.
        """
        from ocean.bodies.scene_bodies import body_of, index_of

        index = index_of(self._scene, name)
        if index not in self._bodies:
            self._bodies[index] = body_of(self._scene, index, self._bodies.values())
        return self._bodies[index].moving_pose(checked_numbers("t", t, MAX_TIME_S, "s"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Sea, (self._scene,)
