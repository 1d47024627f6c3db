"""`Device`: a GL context, and the calls that draw and compute in it."""

import contextlib
import copy
import os
import threading
from collections.abc import Callable
from typing import TypeVar, cast

import moderngl

from ocean.errors import GraphicsError
from ocean.gpu.bindings import Bound, Inputs, flatten
from ocean.gpu.capabilities import Capabilities, Driver
from ocean.gpu.program_cache import ProgramCache, Variant
from ocean.gpu.shader import ComputeProgram, DrawProgram, FullscreenPass, Shader
from ocean.gpu.source import Defines, assemble, switch_names, switches
from ocean.gpu.state import DrawState
from ocean.gpu.texel_kernel import Target, TexelKernel
from ocean.gpu.timing import Stopwatch

_Program = TypeVar("_Program", bound=Shader)


class Device:
    """Shaders are named by their paths in `shaders/`, and compiled on first use of their switches.

    Each call takes the bindings that other stages made, and as keywords the values that belong to
    that shader alone.
    """

    def __init__(self, ctx: moderngl.Context, capabilities: Capabilities | None = None) -> None:
        self.ctx = ctx
        self.driver = Driver.of(ctx)
        self.capabilities = capabilities or Capabilities.of(ctx)
        self.programs = ProgramCache()
        self.stopwatch = Stopwatch()
        self._in_use: dict[Variant, Shader] = {}
        self._idle_target = ctx.simple_framebuffer((1, 1))
        self._process = os.getpid()
        self._thread = threading.current_thread()

    def for_new_user(self) -> "Device":
        """The same context and compiled programs, with its own record of which ones it uses."""
        device = copy.copy(self)
        device._in_use = {}
        return device

    def release(self) -> None:
        """Give back the programs that it has used, so that they can be freed. It stays usable."""
        used, self._in_use = self._in_use, {}
        self.programs.give_back(used)

    def timed(self, name: str) -> contextlib.AbstractContextManager[None]:
        """Wraps the GL calls that `ocean bench` reports under that name."""
        return self.stopwatch.stage(name)

    def draw_fullscreen(
        self,
        target: moderngl.Framebuffer,
        fragment: str,
        state: DrawState,
        /,
        *bindings: Bound,
        fullscreen_depth: float = 1.0,
        **values: object,
    ) -> None:
        """Run a fragment shader, which is given `target_size`, on every pixel of the viewport."""

        def compile_it(defines: Defines) -> FullscreenPass:
            source = assemble((fragment,), defines)
            return FullscreenPass(self.ctx, source, uses_varyings=self.capabilities.is_software)

        values.update(fullscreen_depth=fullscreen_depth, target_size=target.size)
        inputs = flatten(bindings, values)
        program = self._variant((fragment,), inputs, compile_it)
        state.apply(self.ctx, target)
        program.draw(inputs)

    def run_kernel(
        self,
        name: str,
        target: Target,
        /,
        *bindings: Bound,
        layer: int | None = None,
        **values: object,
    ) -> None:
        """Fill a texture from a `.kernel` shader. Of an array it fills one layer, or else all."""
        count = target.layers if isinstance(target, moderngl.TextureArray) else 0
        inputs = flatten(bindings, {**values, "IS_LAYERED": count > 0})
        files = (name, TexelKernel.MAIN)
        kernel = self._variant(files, inputs, lambda defines: TexelKernel(self.ctx, name, defines))
        layers = range(max(count, 1)) if layer is None else range(layer, layer + 1)
        kernel.fill(target, layers, inputs)

    def dispatch(self, name: str, groups: tuple[int, ...], /, **values: object) -> None:
        """Run a compute shader that has a `main` of its own."""

        def compile_it(defines: Defines) -> ComputeProgram:
            return ComputeProgram(self.ctx, assemble((name,), defines))

        self._variant((name,), values, compile_it).dispatch(groups, values)

    def program(self, vertex: str, fragment: str, inputs: Inputs) -> DrawProgram:
        """For whatever brings its own vertices, such as a `Mesh`."""

        def compile_it(defines: Defines) -> DrawProgram:
            return DrawProgram(self.ctx, *(assemble((each,), defines) for each in files))

        files = (vertex, fragment)
        return self._variant(files, inputs, compile_it)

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

    def _variant(
        self, files: tuple[str, ...], inputs: Inputs, compile_it: Callable[[Defines], _Program]
    ) -> _Program:
        variant = (files, tuple(map(inputs.__getitem__, switch_names(files))))
        if variant not in self._in_use:
            defines = switches(files, inputs)
            self._in_use[variant] = self.programs.acquire(variant, lambda: compile_it(defines))
        return cast(_Program, self._in_use[variant])
