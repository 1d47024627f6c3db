"""`Lease`: a renderer's hold on a GL context, and the GL objects that it keeps there."""

import contextlib
import operator
import weakref
from types import SimpleNamespace
from typing import Any

from ocean.errors import OceanError, SceneError
from ocean.gpu import Device, Resources
from ocean.gpu.guest import GuestDevice
from ocean.gpu.headless import headless_device
from ocean.gpu.native import restoring_context

_LAST_DEVICE = 255

# The collector may run on any thread, or in the middle of a frame, so it only lists the
# resources of leases that never ended. The next new lease in that context frees them.
_abandoned: list[tuple[Device, Resources]] = []


class Lease:
    """On the caller's moderngl `context`, or else on the shared one of an EGL device."""

    def __init__(self, device_index: Any, context: Any) -> None:
        self.device = device = _device_for(device_index, context)
        self.resources = Resources(device)
        self._abandon = weakref.finalize(self, _abandoned.append, (device, self.resources))
        if device.host:  # No other lease shares this device.
            self.resources.own(SimpleNamespace(release=device.close))
        with device.in_use():
            _free_abandoned(device)

    def check(self) -> None:
        """Raise the reason why no GL call can be made now, if there is one."""
        if not self._abandon.alive:
            raise OceanError("this Renderer is closed")
        self.device.check_reachable()

    def in_use(self) -> contextlib.AbstractContextManager[None]:
        """Wraps all GL calls."""
        self.check()
        return self.device.in_use()

    def end(self) -> None:
        """Free the resources: now if the context can be reached, and otherwise when it next is."""
        if not self.device.is_reachable:
            self._abandon()
        elif self._abandon.detach():
            self.device.compilers.stop()
            with self.device.in_use():
                self.resources.release()


def _device_for(index: Any, context: Any) -> Device:
    if context is None:
        with restoring_context():
            return headless_device(_checked_index(index))
    if index is not None:
        raise SceneError("give a device or a context, but not both")
    return GuestDevice(context)


def _checked_index(index: Any) -> int | None:
    if index is None:
        return None
    if not hasattr(index, "__index__") or not 0 <= index <= _LAST_DEVICE:
        raise SceneError(f"device must be a whole number from 0 to {_LAST_DEVICE}, not {index!r}")
    return operator.index(index)


def _free_abandoned(device: Device) -> None:
    for entry in list(_abandoned):
        owner, resources = entry
        if owner.host is device.host:
            _abandoned.remove(entry)
            resources.release()
        elif isinstance(owner, GuestDevice) and owner.is_lost:
            _abandoned.remove(entry)
