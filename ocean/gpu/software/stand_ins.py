"""Devices that hand their compiling to the `Compilers`. Each shares a real device's context."""

import abc
import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import moderngl

from ocean.gpu.bindings import Inputs
from ocean.gpu.device import Device
from ocean.gpu.program_cache import ProgramCache
from ocean.gpu.shader import Copies
from ocean.gpu.software.compilers import COMPILING
from ocean.gpu.software.jobs import Drawing, job_of
from ocean.gpu.state import DrawState
from ocean.progress import checkpoint


class NotCompiledError(Exception):
    """A `GatedDevice` has refused a draw, and the helpers are compiling for it."""


class _StandIn(Device, abc.ABC):
    def __init__(self, real: Device) -> None:
        vars(self).update(vars(real.for_new_user()))
        self.programs = ProgramCache()

    @abc.abstractmethod
    def admits(self, job: dict[str, Any]) -> bool:
        """Return whether a new kind of draw is to go ahead."""

    def _link(self, kind: Callable[..., Any], *parts: Any) -> Any:
        link = functools.partial(self._link_quietly, kind, *parts)
        return _LazyProgram(self.admits, [part.text for part in parts[:2]], link)


class RehearsalDevice(_StandIn):
    """Draws nothing. Its textures are real, and stay unwritten."""

    def admits(self, job: dict[str, Any]) -> bool:
        self.compilers.submit(job)
        return False


class GatedDevice(_StandIn):
    """While it is `closed`, it raises `NotCompiledError` where it would wait for a compiler."""

    def __init__(self, real: Device, has_helpers: bool) -> None:
        super().__init__(real)
        self._gate = _Gate(has_helpers)  # The copies that `for_new_user` makes share it.

    @property
    def compiles(self) -> int:
        """How many draws have waited for a compiler."""
        return self._gate.compiles

    @contextlib.contextmanager
    def closed(self) -> Iterator[None]:
        """In this block, nothing is compiled here."""
        self._gate.is_closed = True
        try:
            yield
        finally:
            self._gate.is_closed = False

    def admits(self, job: dict[str, Any]) -> bool:
        if self.compilers.has_finished(job):
            return True
        if self._gate.is_closed:
            if self._gate.has_helpers:
                self.compilers.submit(job)
            raise NotCompiledError
        checkpoint(COMPILING)
        self._gate.compiles += 1
        return True


@dataclass
class _Gate:
    has_helpers: bool
    is_closed: bool = False
    compiles: int = 0


class _LazyProgram:
    """Stands in for any kind of program, and links it when a draw is first admitted."""

    def __init__(
        self, admits: Callable[[dict[str, Any]], bool], sources: list[str], link: Callable[[], Any]
    ) -> None:
        self._admits, self._sources, self._link = admits, sources, link
        self._program: Any = None
        self._admitted: set[DrawState | None] = set()

    def dispatch(self, groups: tuple[int, ...], inputs: Inputs) -> None:
        if self._is_ready(inputs, None):
            self._program.dispatch(groups, inputs)

    def draw(self, target: moderngl.Framebuffer, state: DrawState, inputs: Inputs) -> None:
        if self._is_ready(inputs, Drawing(target, state, [])):
            self._program.draw(target, state, inputs)

    def draw_meshes(
        self,
        target: moderngl.Framebuffer,
        state: DrawState,
        inputs: Inputs,
        copies: Sequence[Copies],
    ) -> None:
        if self._is_ready(inputs, Drawing(target, state, copies[0][0].streams)):
            self._program.draw_meshes(target, state, inputs, copies)

    def release(self) -> None:
        if self._program:
            self._program.release()

    def _is_ready(self, inputs: Inputs, drawing: Drawing | None) -> bool:
        if (state := drawing.state if drawing else None) not in self._admitted:
            if not self._admits(job_of(self._sources, inputs, drawing)):
                return False
            self._program = self._program or self._link()
            self._admitted.add(state)
        return True
