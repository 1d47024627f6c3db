"""`Stages`: keeps a pipeline's stages in step with the scene and the time."""

import math
from dataclasses import replace
from typing import TypeVar

from ocean.gpu import Device, ResourceOwner
from ocean.render.core.context import Tick
from ocean.render.core.contract import Stage
from ocean.scene import Scene

_Stage = TypeVar("_Stage", bound=Stage)


class Stages(ResourceOwner):
    """Each is synced and advanced after those that were added before it."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.tick: Tick | None = None
        """The moment at which they all stand, if they do."""
        self._stages: list[Stage] = []
        self._scene: Scene | None = None

    @property
    def read_gbuffer(self) -> bool:
        """Whether any of them does so after shading, in this scene."""
        return any(stage.reads_gbuffer for stage in self._stages)

    def add(self, stage: _Stage) -> _Stage:
        """Take on a stage, and freeing it."""
        self._stages.append(stage)
        return self._resources.own(stage)

    def sync(self, scene: Scene) -> None:
        """Hold this scene from now on. Programs that only the last one used can then be freed."""
        if scene is self._scene:
            return
        self._scene = self.tick = None  # An interruption leaves them to be synced again.
        self._device.release()
        for stage in self._stages:
            stage.sync(scene)
        self._scene = scene

    def advance(self, tick: Tick, last: Stage | None = None) -> None:
        """Bring them all to a moment, unless they are there. With `last`, only those up to it."""
        self.sync(tick.scene)
        is_there = self.tick in (tick, replace(tick, is_shaded=True))
        if is_there and tick.replay_seconds == math.inf:
            return
        self.tick = None
        for stage in self._stages:
            stage.advance(tick)
            if stage is last:
                return
        self.tick = tick

    def release(self) -> None:
        super().release()
        self._device.release()
