"""`ViewBuffers`: what one camera keeps from frame to frame."""

from collections.abc import Callable, Hashable
from typing import Any, Concatenate, ParamSpec, TypeVar

from ocean.gpu import Device, KeyedResource, ResourceOwner

_Held = TypeVar("_Held", bound=ResourceOwner)
_Value = TypeVar("_Value")
_Key = ParamSpec("_Key")


class ViewBuffers(ResourceOwner):
    """A camera's targets, and the results that it can use again. Each goes by a name.

    Stages keep no picture of their own, so cameras never spoil each other's.
    """

    def __init__(self, device: Device, whole: "ViewBuffers | None" = None) -> None:
        super().__init__(device)
        self.shared: ViewBuffers = whole or self
        """Where the faces of one lens keep whatever depends on the camera's place alone."""
        self._slots: dict[str, KeyedResource[Any]] = {}
        self._results: dict[Hashable, tuple[object, Any]] = {}

    def get(
        self,
        name: str,
        make: Callable[Concatenate[Device, _Key], _Held],
        *arguments: _Key.args,
        **keywords: _Key.kwargs,
    ) -> _Held:
        """Return `make(device, ...)`, which is made again only when its arguments change."""
        if name not in self._slots:
            self._slots[name] = self._resources.keyed()
        held: _Held = self._slots[name].get_or_create(make, *arguments, **keywords)
        return held

    def release(self) -> None:
        self._results.clear()  # They refer back to it, and can hold a scene's bodies.
        super().release()

    def of_face(self, index: int) -> "ViewBuffers":
        """Return those of one of a wide lens's faces."""
        return self.get(f"face {index}", ViewBuffers, self)

    def holds(self, name: str, key: object) -> bool:
        """Return whether `remember` would draw nothing for that key."""
        return name in self._results and self._results[name][0] == key

    def remember(self, name: str, key: object, draw: Callable[[], _Value]) -> _Value:
        """Return what `draw` gives, and call it again only when the key changes."""
        if not self.holds(name, key):
            self._results.pop(name, None)  # The viewer may abandon the drawing half way.
            self._results[name] = key, draw()
        value: _Value = self._results[name][1]
        return value
