"""`Device`: a GL context, and the calls that draw and compute in it."""

import contextlib
import copy
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

import moderngl

from ocean.errors import GraphicsError
from ocean.gpu.bindings import Bound, Inputs, flatten
from ocean.gpu.capabilities import Capabilities, Driver
from ocean.gpu.native import current_context, restoring_context, switch_to
from ocean.gpu.pass_kernel import PassForm, dispatch_pass, form_of, kernel_source
from ocean.gpu.program_cache import ProgramCache, Variant
from ocean.gpu.pruning import pruned
from ocean.gpu.shader import (
    ComputeProgram,
    Copies,
    DrawProgram,
    FullscreenPass,
    Shader,
    pass_sources,
)
from ocean.gpu.software.compilers import COMPILING, Compilers
from ocean.gpu.software.heap import keep_freed_memory
from ocean.gpu.source import Defines, assemble, switch_names, switches
from ocean.gpu.state import DrawState
from ocean.gpu.texel_kernel import (
    COMPUTE_MAIN,
    FRAGMENT_MAIN,
    KernelCanvases,
    Target,
    dispatch_kernel,
)
from ocean.gpu.timing import Stopwatch
from ocean.progress import checkpoint

# Zink on a CPU (Mesa 22) bakes uniforms into compute shaders, and then keeps stale ones. The driver
# reads this when the first context is made.
os.environ.setdefault("ZINK_INLINE_UNIFORMS", "0")

_LEAST_DRAWN_WIDTH = 256  # A narrower target gains less than a fragment shader takes to compile.

_Program = TypeVar("_Program", bound=Shader)


class Device:
    """Shaders are named by their paths in `shaders/`, and compiled on first use of their switches.

    Each call takes the bindings that other stages made, and as keywords the values that belong to
    that shader alone.
    """

    host: moderngl.Context | None = None
    """The caller's context, if it draws in one."""

    def __init__(self, ctx: moderngl.Context, capabilities: Capabilities | None = None) -> None:
        self.ctx = ctx
        self.driver = Driver.of(ctx)
        self.capabilities = capabilities or Capabilities.of(ctx)
        self.programs = ProgramCache()
        self.compilers = Compilers(self.driver.renderer)
        self.stopwatch = Stopwatch()
        self.runs_passes_as_kernels = False
        """Whether `draw_fullscreen` uses a compute shader where it can."""
        self.rasterises_kernels = False
        """Whether `run_kernel` draws wide, plain textures, even where there is compute."""
        self.is_warming_up = False
        """Whether meshes are drawn though no copy is in view, so that their shaders compile."""
        self._in_use: dict[Variant, Shader] = {}
        self._idle_target = ctx.framebuffer([ctx.renderbuffer((1, 1))])
        self._canvases = KernelCanvases(ctx, self._idle_target)
        self._process = os.getpid()
        self._thread = threading.current_thread()
        self._native = current_context()
        if self.capabilities.is_software:
            keep_freed_memory()

    @property
    def has_compute(self) -> bool:
        """Whether it can `dispatch`. Everything else works either way."""
        return self.capabilities.has_compute

    def for_new_user(self) -> "Device":
        """Return a device that shares this context and its programs, and counts its own uses."""
        device = copy.copy(self)
        device._in_use, device._canvases = {}, KernelCanvases(self.ctx, self._idle_target)
        return device

    def release(self) -> None:
        """Give back the programs that it has used, so that they can be freed. It stays usable."""
        used, self._in_use = self._in_use, {}
        self.programs.give_back(used)
        self._canvases.release()

    def close(self) -> None:
        """Free all that it holds, once its users have been released. Its context lives on."""
        self.release()
        self.programs.clear()
        for each in (*self._idle_target.color_attachments, self._idle_target):
            each.release()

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
        values.update(fullscreen_depth=fullscreen_depth, target_size=target.size)
        inputs = flatten(bindings, values)
        if self.runs_passes_as_kernels and (form := form_of(fragment, target, state)):
            dispatch_pass(self._pass_kernel(fragment, inputs, form), target, state, inputs)
        else:
            self._fullscreen_pass((fragment,), inputs).draw(target, state, inputs)

    def draw_meshes(
        self,
        target: moderngl.Framebuffer,
        shaders: tuple[str, str],
        state: DrawState,
        copies: Sequence[Copies],
        /,
        *bindings: Bound,
        **values: object,
    ) -> None:
        """Draw meshes that share their vertex and fragment shaders, and all their inputs."""
        inputs = flatten(bindings, values)
        program = self.program(*shaders, inputs)
        if copies:
            program.draw_meshes(target, state, inputs, copies)

    def run_kernel(
        self,
        name: str,
        target: Target,
        /,
        *bindings: Bound,
        layer: int | None = None,
        rows: int | None = None,
        **values: object,
    ) -> None:
        """Fill a texture from a `.kernel` shader.

        It may be kept to one `layer` of an array, or to the first `rows` of a plain texture.
        """
        count = target.layers if isinstance(target, moderngl.TextureArray) else 0
        layers = range(max(count, 1)) if layer is None else range(layer, layer + 1)
        size = (target.width, target.height)
        values.update(IS_LAYERED=count > 0, target_size=size, first_layer=layers.start)
        inputs = flatten(bindings, values)
        is_drawn = self.rasterises_kernels and not count and target.width >= _LEAST_DRAWN_WIDTH
        if self.has_compute and not is_drawn:
            program = self._compute_program((name, COMPUTE_MAIN), inputs)
            dispatch_kernel(program, target, rows or target.height, layers, inputs)
        else:
            kernel = self._fullscreen_pass((name, FRAGMENT_MAIN), inputs)
            self._canvases.draw(kernel, target, rows or target.height, layers, inputs)

    def dispatch(self, name: str, groups: tuple[int, ...], /, **values: object) -> None:
        """Run a compute shader that has a `main` of its own."""
        self._compute_program((name,), values).dispatch(groups, values)

    def program(self, vertex: str, fragment: str, inputs: Inputs) -> DrawProgram:
        """For whatever brings its own vertices, such as a `Mesh`."""

        def compile_it(defines: Defines) -> DrawProgram:
            return self._link(DrawProgram, *(pruned(assemble((each,), defines)) for each in files))

        files = (vertex, fragment)
        return self._variant(files, inputs, compile_it)

    def unbind_target(self) -> None:
        """Call before freeing a framebuffer: moderngl binds the last one used again later."""
        self._idle_target.use()

    def make_current(self) -> None:
        """Send this thread's GL calls to its context from now on."""
        self.check_reachable()
        switch_to(self._native)

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Wraps GL calls in a program that may have its own context, which stays as it was."""
        with restoring_context():
            self.make_current()
            yield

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

    def _fullscreen_pass(self, files: tuple[str, ...], inputs: Inputs) -> FullscreenPass:
        def compile_it(defines: Defines) -> FullscreenPass:
            relayed = self.capabilities.varying_vectors if self.capabilities.is_software else 0
            return self._link(FullscreenPass, *pass_sources(assemble(files, defines), relayed))

        return self._variant(files, inputs, compile_it)

    def _compute_program(self, files: tuple[str, ...], inputs: Inputs) -> ComputeProgram:
        def compile_it(defines: Defines) -> ComputeProgram:
            return self._link(ComputeProgram, pruned(assemble(files, defines)))

        return self._variant(files, inputs, compile_it)

    def _pass_kernel(self, fragment: str, inputs: Inputs, form: PassForm) -> ComputeProgram:
        def compile_it(defines: Defines) -> ComputeProgram:
            return self._link(ComputeProgram, pruned(kernel_source(fragment, defines, form)))

        return self._variant((fragment,), inputs, compile_it, form)

    def _link(self, kind: Callable[..., _Program], *parts: Any) -> _Program:
        checkpoint(COMPILING)
        return self._link_quietly(kind, *parts)

    def _link_quietly(self, kind: Callable[..., _Program], *parts: Any) -> _Program:
        self.compilers.wait_for([part.text for part in parts[:2]])
        return kind(self.ctx, *parts)

    def _variant(
        self,
        files: tuple[str, ...],
        inputs: Inputs,
        compile_it: Callable[[Defines], _Program],
        *form: object,
    ) -> _Program:
        variant = (files, (*map(inputs.__getitem__, switch_names(files)), *form))
        program = self._in_use.get(variant)
        checkpoint()
        if not program:
            defines = switches(files, inputs)
            program = self.programs.acquire(variant, lambda: compile_it(defines))
            self._in_use[variant] = program
        return cast(_Program, program)
