"""`Sensor`: asks the pipeline for pinhole views, and resolves them into its own result."""

import abc
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from ocean.gpu import ResourceOwner
from ocean.render.core.context import Shot
from ocean.render.core.contract import PreparedView
from ocean.render.core.view_buffers import ViewBuffers
from ocean.render.pipeline import Pipeline
from ocean.world.state import WorldState

_Request = TypeVar("_Request")
_Result = TypeVar("_Result")


class Sensor(ResourceOwner, abc.ABC, Generic[_Request, _Result]):
    """Each has buffers of its own, so any number can share a pipeline."""

    def __init__(self, pipeline: Pipeline) -> None:
        super().__init__(pipeline.device)
        self._pipeline = pipeline
        self._buffers = self._resources.own(ViewBuffers(pipeline.device))

    def capture(self, state: WorldState, request: _Request) -> _Result:
        """Look at a state of the world."""
        shots = self.views(state, request)
        return self.resolve(request, shots, (self._draw(state, shot) for shot in shots))

    def _draw(self, state: WorldState, shot: Shot) -> PreparedView:
        buffers = self._buffers if shot.face is None else self._buffers.of_face(shot.face)
        return self._pipeline.draw(state, shot, buffers)

    @abc.abstractmethod
    def views(self, state: WorldState, request: _Request) -> Sequence[Shot]:
        """Return the shots that a request needs."""

    @abc.abstractmethod
    def resolve(
        self, request: _Request, shots: Sequence[Shot], drawn: Iterator[PreparedView]
    ) -> _Result:
        """Make the result. Each shot is drawn as it is taken from `drawn`, over the last
        of its face.
        """
