"""A GL context, with the shaders that have been compiled for it."""

import os
import threading
from dataclasses import dataclass

import moderngl

from ocean.errors import GraphicsError
from ocean.gpu.shader import Filler, Inputs, Kernel, Program
from ocean.gpu.source import assemble, switch_names, switches

REQUIRED_GL = 430

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "basic render", "software")

_Variant = tuple[object, ...]


@dataclass(frozen=True)
class Driver:
    """What a context says about itself."""

    vendor: str
    renderer: str
    version: str

    @property
    def is_software(self) -> bool:
        """Whether it draws on the CPU."""
        return any(name in self.renderer.lower() for name in _SOFTWARE_RENDERERS)

    def __str__(self) -> str:
        return f"{self.renderer}, OpenGL {self.version}"


def driver_of(ctx: moderngl.Context) -> Driver:
    """Ask a context which driver it belongs to."""
    return Driver(*(ctx.info[key] for key in ("GL_VENDOR", "GL_RENDERER", "GL_VERSION")))


def _variant(name: str, inputs: Inputs) -> _Variant:
    return (name, *map(inputs.__getitem__, switch_names(name)))


class Device:
    """One context. Its shaders are shared by everything that draws in it, and live as long."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.driver = driver_of(ctx)
        self._idle_target = ctx.simple_framebuffer((1, 1))
        self._process = os.getpid()
        self._thread = threading.current_thread()
        self._programs: dict[_Variant, Program] = {}
        self._fillers: dict[_Variant, Filler] = {}
        self._kernels: dict[_Variant, Kernel] = {}

    def program(self, vertex: str, fragment: str, inputs: Inputs) -> Program:
        """The program from two files in `shaders/`, compiled on first use of these switches."""
        key = (*_variant(vertex, inputs), *_variant(fragment, inputs))
        if key not in self._programs:
            sources = (assemble(name, switches(name, inputs)) for name in (vertex, fragment))
            self._programs[key] = Program(self.ctx, *sources)
        return self._programs[key]

    def fill(self, fragment: str, inputs: Inputs, depth: float = 1.0) -> None:
        """Run a fragment shader for every pixel of the bound target, at a depth from 0 to 1."""
        key = _variant(fragment, inputs)
        if key not in self._fillers:
            source = assemble(fragment, switches(fragment, inputs))
            self._fillers[key] = Filler(self.ctx, source, is_relayed=self.driver.is_software)
        self._fillers[key].fill(inputs, depth)

    def compute(self, name: str, groups: tuple[int, ...], inputs: Inputs) -> None:
        """Dispatch a compute shader, compiled on first use of these switches."""
        key = _variant(name, inputs)
        if key not in self._kernels:
            self._kernels[key] = Kernel(self.ctx, name, switches(name, inputs))
        self._kernels[key].run(groups, inputs)

    def unbind_target(self) -> None:
        """Call before freeing a framebuffer: moderngl binds the last one used again later."""
        self._idle_target.use()

    @property
    def is_reachable(self) -> bool:
        """Whether this process and thread are the ones that the context belongs to."""
        return os.getpid() == self._process and threading.current_thread() is self._thread

    def check_reachable(self) -> None:
        """Refuse a caller whose GL calls would crash, hang or silently do nothing."""
        if os.getpid() != self._process:
            raise GraphicsError(
                "OpenGL does not survive a fork; start worker processes with "
                "multiprocessing.get_context('spawn'), or before the first Renderer"
            )
        if not self.is_reachable:
            raise GraphicsError(
                f"this process's OpenGL context belongs to the thread '{self._thread.name}'; "
                "make and use every Renderer on that thread"
            )
