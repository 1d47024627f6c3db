"""A scene's overlays together: in one picture, at one time, and under one pointer."""

from collections.abc import Iterator
from dataclasses import dataclass

from ocean.arrays import Floats
from ocean.overlays.hook import Hook
from ocean.overlays.model import STEP_S, Layout, OverlayModel, Pair
from ocean.overlays.motes import Motes
from ocean.overlays.wave_edge import WaveEdge
from ocean.replay import Replay, step_at
from ocean.scene import Scene
from ocean.scene.overlays import OverlayKeys

_SPLASH_SHARE = 0.45  # Of the hero's speed.

_SPLASH_REACH = 90.0  # From the edge, in its design pixels.
_CLICK_SPEED = -520.0  # px/s


class Dip:
    """A `Simulation` that steps both together, as they lie in a picture of one size."""

    def __init__(self, edge: WaveEdge, hook: Hook, picture: Pair, step: int | None) -> None:
        self._edge, self._hook = edge, hook
        self._edge_layout, self._hook_layout = edge._lay_out(picture), hook._lay_out(picture)
        self.replay = Replay(self, "the overlays", step)
        hook._run.water = self._surface_y

    def release(self) -> None:
        """Take the hero out of the water."""
        self._hook._run.water = None

    def first_step(self, step: int) -> int:
        return self._edge._chain.first_step(step)

    def restart(self, step: int) -> None:
        self._edge._chain.restart(step)
        self._edge._replay.step = step
        self._hook._seek(step * STEP_S)

    def take_step(self, step: int) -> None:
        self._edge._seek(step * STEP_S)
        self._hook._seek(step * STEP_S)
        for splash in self._hook._run.splashes:
            if splash.step == step:
                falling = (
                    splash.velocity[1] * self._hook_layout.scale[1] / self._edge_layout.scale[1]
                )
                self._edge.splash(self._edge_x(splash.position[0]), -_SPLASH_SHARE * falling)

    def _edge_x(self, hook_x: float) -> float:
        return self._edge_layout.to_design(*self._hook_layout.to_picture(hook_x, 0))[0]

    def _surface_y(self, x: float, step: int) -> float:
        # A scripted hero ignores splashes. Its swing would magnify what is left of the last run's.
        edge_y = self._edge._y_at(self._edge_x(x), None if self._hook._run.is_live else step)
        return self._hook_layout.to_design(*self._edge_layout.to_picture(0, edge_y))[1]


@dataclass(frozen=True)
class Overlays:
    """The live models. Each is None where the scene has none."""

    wave_edge: WaveEdge | None = None
    motes: Motes | None = None
    hook: Hook | None = None


class OverlayGroup:
    """Keeps each model, and whatever live input did to it, for as long as its keys stay."""

    def __init__(self) -> None:
        self.models = Overlays()
        self.has_started = False
        self._keys, self._seed = OverlayKeys(), 0
        self._picture: Pair = (1.0, 1.0)
        self._dip: Dip | None = None
        self._dip_key: object = None

    def follow(self, scene: Scene) -> None:
        """Take on a scene's `[overlays]`."""
        keys, old, models = scene.overlays, self._keys, self.models
        edge, motes, hook = models.wave_edge, models.motes, models.hook
        if keys.wave_edge != old.wave_edge:
            edge = WaveEdge(**dict(keys.wave_edge)) if keys.wave_edge else None
        if (keys.motes, scene.seed) != (old.motes, self._seed):
            motes = Motes(seed=scene.seed, **dict(keys.motes)) if keys.motes else None
        if (keys.hook, scene.seed) != (old.hook, self._seed):
            hook = Hook(seed=scene.seed, **dict(keys.hook)) if keys.hook else None
        self.models, self._keys, self._seed = Overlays(edge, motes, hook), keys, scene.seed

    def seek(self, time: float, picture: Pair) -> None:
        """Bring them all to a time, in a picture of that size."""
        self._picture, self.has_started = picture, True
        if dip := self._joined():
            dip.replay.go_to(step_at(time, STEP_S)[0])
        for model in self._present():
            model._lay_out(picture)
            model._seek(time)

    def layers(self) -> Iterator[tuple[OverlayModel, Layout, Floats]]:
        """Each one's quads, from back to front."""
        return ((each, each._lay_out(self._picture), each._quads()) for each in self._present())

    def press(self, place: Pair) -> bool:
        """Says whether an overlay took a press, at a place from (0, 0) to (1, 1) in the picture."""
        edge, hook = self.models.wave_edge, self.models.hook
        pixel = (place[0] * self._picture[0], place[1] * self._picture[1])
        if hook and hook.press(*hook._lay_out(self._picture).to_design(*pixel)):
            return True
        if edge is None:
            return False
        x, y = edge._lay_out(self._picture).to_design(*pixel)
        is_near = abs(y - edge._y_at(x)) < _SPLASH_REACH
        if is_near:
            edge.splash(x, _CLICK_SPEED)
        return is_near

    def release(self) -> None:
        """End a press that an overlay took."""
        if self.models.hook and self.models.hook._run.is_live:
            self.models.hook.release()

    def _present(self) -> list[OverlayModel]:
        models = self.models
        return [model for model in (models.wave_edge, models.motes, models.hook) if model]

    def _joined(self) -> Dip | None:
        edge, hook = self.models.wave_edge, self.models.hook
        if (edge, hook, self._picture) != self._dip_key:
            earlier, self._dip = self._dip, None
            if earlier:
                earlier.release()
            if edge and hook:
                self._dip = Dip(edge, hook, self._picture, earlier.replay.step if earlier else None)
            self._dip_key = (edge, hook, self._picture)
        return self._dip
