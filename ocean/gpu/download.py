"""Copies from the GPU. Each call gives a function that gives the result."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Box
from ocean.gpu.device import Device
from ocean.gpu.resources import ResourceOwner

_GL_TYPES = {np.uint8: "f1", np.float32: "f4", np.uint32: "u4"}  # As moderngl names them.


def read_pixels(target: moderngl.Framebuffer, channels: int, dtype: type[Any]) -> NDArray[Any]:
    """The first channels of a target, as uint8, float32 or uint32."""
    return Downloads().pixels(target, channels, dtype)()


class Downloads:
    """Reads that wait for the GPU at once."""

    def pixels(
        self, target: moderngl.Framebuffer, channels: int, dtype: type[Any], box: Box | None = None
    ) -> Callable[[], NDArray[Any]]:
        """As `read_pixels`, of the whole target or of a box in it."""
        box = box or (0, 0, *target.size)
        pixels = np.empty((box[3], box[2], channels), dtype)
        destination, collect = self._landing(pixels)
        target.read_into(destination, box, components=channels, dtype=_GL_TYPES[pixels.dtype.type])
        return collect

    def contents(self, buffer: moderngl.Buffer) -> Callable[[], bytes]:
        """A buffer's bytes."""
        contents = buffer.read()
        return lambda: contents

    def _landing(self, result: NDArray[Any]) -> tuple[Any, Callable[[], NDArray[Any]]]:
        """What the GPU is to write to, and what then gives the result."""
        return result, lambda: result


class QueuedDownloads(Downloads, ResourceOwner):
    """Reads that are queued behind the drawing. Each waits when its result is asked for, once."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._spare: defaultdict[int, list[moderngl.Buffer]] = defaultdict(list)

    def contents(self, buffer: moderngl.Buffer) -> Callable[[], bytes]:
        copy, collect = self._landing(np.empty(buffer.size, np.uint8))
        self._device.ctx.copy_buffer(copy, buffer, buffer.size)
        return lambda: collect().tobytes()

    def _landing(self, result: NDArray[Any]) -> tuple[moderngl.Buffer, Callable[[], NDArray[Any]]]:
        # Sizes are powers of two, so that boxes which change from frame to frame share buffers.
        size = 1 << result.nbytes.bit_length()
        spare, ctx = self._spare[size], self._device.ctx
        copy = spare.pop() if spare else self._resources.own(ctx.buffer(reserve=size, dynamic=True))

        def collect() -> NDArray[Any]:
            copy.read_into(result, result.nbytes)
            spare.append(copy)
            return result

        return copy, collect
