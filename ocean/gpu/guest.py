"""`GuestDevice`: draws in a context that belongs to the calling program."""

import contextlib
from collections.abc import Iterator
from ctypes import c_int, c_ubyte, c_uint
from typing import Any

import moderngl

from ocean.arrays import Box
from ocean.errors import GraphicsError, SceneError
from ocean.gpu import gl
from ocean.gpu.advice import too_old
from ocean.gpu.capabilities import REQUIRED_GL, Driver
from ocean.gpu.device import Device
from ocean.gpu.native import current_context, gl_address, gl_function, restoring_context, switch_to
from ocean.gpu.state_guard import DRAW_BUFFERS, StateGuard

_CLOSED = "the moderngl context has been released, so nothing can be drawn in it"
_NOT_CURRENT = (
    "the moderngl context is not the current one: its window has closed, or another context or "
    "thread has taken over; make it current first"
)


class _Loader:
    """Has moderngl wrap whichever context is current, and never end it."""

    load_opengl_function = staticmethod(gl_address)

    def release(self) -> None:
        """The context is the caller's."""


class GuestDevice(Device):
    """It wraps the context a second time, so moderngl's own notes on the caller's never change."""

    def __init__(self, host: Any) -> None:
        _check_host(host)
        self.host = host
        self._guard = StateGuard(host.version_code)
        with restoring_context(), self._guard.neutral():
            moderngl.init_context(_Loader())
            super().__init__(moderngl.get_context())

    @property
    def is_lost(self) -> bool:
        """Whether the caller has released the context, and with it all that was made in it."""
        return _is_released(self.host)

    @property
    def is_reachable(self) -> bool:
        current = current_context()
        is_current = current and self._native and current.handle == self._native.handle
        return bool(is_current) and not self.is_lost

    def check_reachable(self) -> None:
        if not self.is_reachable:
            raise GraphicsError(_CLOSED if self.is_lost else _NOT_CURRENT)

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        self.check_reachable()
        with self._guard.neutral():
            self.unbind_target()
            yield

    def close(self) -> None:
        super().close()
        self.ctx.release()

    def borrow(self, target: Any) -> "BorrowedTarget":
        """Return one of the caller's framebuffers as a target for this device."""
        if not isinstance(target, moderngl.Framebuffer):
            hint = "; a standalone context has no screen" if target is None else ""
            raise SceneError(
                f"target must be a moderngl.Framebuffer, not {type(target).__name__}{hint}"
            )
        if _is_released(target):
            raise GraphicsError("the target has been released")
        if target.ctx is not self.host and target.glo:  # Every wrapper's screen is the same one.
            raise GraphicsError("the target belongs to another context than this Renderer's")
        if (colours := target.color_attachments) and (kind := colours[0].dtype)[0] in "iu":
            raise SceneError(f"the target holds integers ('{kind}'); give it the dtype 'f1'")
        return BorrowedTarget(target.glo, target.viewport)


class BorrowedTarget:
    """The viewport of a caller's framebuffer: its first colour, with no scissor or mask."""

    def __init__(self, name: int, viewport: Box) -> None:
        self.viewport, self.size = viewport, viewport[2:]
        self.depth_mask = False
        self._name = name

    def use(self) -> None:
        """Bind it, as a `moderngl.Framebuffer` does."""
        gl_function("glBindFramebuffer", c_uint, c_uint)(gl.FRAMEBUFFER, self._name)
        gl_function("glViewport", *[c_int] * 4)(*self.viewport)
        gl_function("glDisable", c_uint)(gl.SCISSOR_TEST)
        gl_function("glDepthMask", c_ubyte)(self.depth_mask)
        mask = gl_function("glColorMaski", c_uint, *[c_ubyte] * 4)
        for index in range(DRAW_BUFFERS):
            mask(index, *[index == 0] * 4)


def _check_host(host: Any) -> None:
    if not isinstance(host, moderngl.Context):
        raise SceneError(f"context must be a moderngl.Context, not {type(host).__name__}")
    if _is_released(host):
        raise GraphicsError(_CLOSED)
    if not _is_current(host):
        raise GraphicsError(_NOT_CURRENT)
    if host.version_code < REQUIRED_GL:
        raise GraphicsError(
            f"{too_old(Driver.of(host))}\nIf the driver has more, ask for it: "
            "`gl_version = (4, 1)` in a WindowConfig, or `require=410` for a context"
        )


def _is_current(host: moderngl.Context) -> bool:
    """moderngl shows no handle, so this sees which context it makes current.

    One that it found and did not make ignores the call, and is taken on trust.
    """
    if not (current := current_context()):
        return False
    with restoring_context():
        switch_to(None)
        host.__enter__()  # type: ignore[no-untyped-call]
        own = current_context()
    return not own or own.handle == current.handle


def _is_released(thing: Any) -> bool:
    return isinstance(thing.mglo, moderngl.InvalidObject)
