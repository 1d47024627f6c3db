"""The ripples stage: the scene's own patch, and those that stones thrown in the viewer raise."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.shader import Inputs
from ocean.lattice.basin import Ground
from ocean.render.reach import Reach
from ocean.render.ripple_patch import RipplePatch
from ocean.render.ripple_surface import RippleSurface
from ocean.render.stones import Stone, can_take, patch_for
from ocean.scene import Scene

_MOST_LIVE_PATCHES = 3


class RippleStage:
    """For one seed, one depth of water and one set of islands."""

    def __init__(self, device: Device, ground: Ground) -> None:
        self._device = device
        self._ground = ground
        self._own: RipplePatch | None = None
        self._live: list[RipplePatch] = []  # The one that was used longest ago is first.
        self._scene = Scene()

    @property
    def reach(self) -> Reach:
        """How far they can all move the surface."""
        return sum((patch.reach for patch in self._patches), Reach())

    @property
    def seconds_behind(self) -> float:
        """How much of the sea's time a hurried `update` has left to replay."""
        return max((patch.seconds_behind for patch in self._patches), default=0.0)

    def follow(self, scene: Scene) -> None:
        """Take on a scene's `[ripples]`."""
        before, self._scene = self._scene.ripples, scene
        if scene.ripples is before or scene.ripples == before:
            return
        if scene.ripples and self._own and self._own.retune(scene.ripples):
            return
        if self._own:
            self._own.release()
            self._own = None
        if scene.ripples:
            self._own = RipplePatch(self._device, scene, scene.ripples, self._ground)

    def update(self, time: float, ground: Floats, seconds_allowed: float = math.inf) -> Inputs:
        """Inputs for `ripples/patches.glsl`, with the GPU's origin at `ground`."""
        for patch in [patch for patch in self._live if patch.is_still(time)]:
            self._forget(patch)
        patches = self._patches
        for patch in patches:
            patch.update(time, seconds_allowed / len(patches))
        return {
            "PATCHES": len(patches),
            "patch_surfaces": [patch.texture for patch in patches],
            "patch_places": np.array([patch.place(ground) for patch in patches]),
            "patch_styles": np.array([patch.style for patch in patches]),
        }

    def surfaces(self, time: float) -> list[RippleSurface]:
        """Every patch at a time, read back from the GPU."""
        for patch in self._patches:
            patch.update(time)
        return [patch.read() for patch in self._patches]

    def throw(self, stone: Stone) -> None:
        """Drop a stone on a patch that suits it, or on a new one."""
        patches = [self._own, *reversed(self._live)] if self._own else reversed(self._live)
        suited = (each for each in patches if can_take(each.ripples, stone, each is self._own))
        patch = next(suited, None)
        if patch is None:
            if len(self._live) == _MOST_LIVE_PATCHES:
                self._forget(self._live[0])
            ripples = patch_for(stone, self._scene.ripples)
            patch = RipplePatch(self._device, self._scene, ripples, self._ground)
        if patch is not self._own:
            self._live = [*(other for other in self._live if other is not patch), patch]
        for drop in stone.drops(patch.ripples, patch.speed):
            patch.add_drop(drop)

    def release(self) -> None:
        """Free the GL objects."""
        for patch in self._patches:
            patch.release()

    @property
    def _patches(self) -> list[RipplePatch]:
        return [self._own, *self._live] if self._own else list(self._live)

    def _forget(self, patch: RipplePatch) -> None:
        self._live.remove(patch)
        patch.release()
