"""`CascadeSource`: the modes that an FFT backend sums, at any time."""

from collections.abc import Callable
from typing import NamedTuple

from ocean.waves.cascades import Cascade
from ocean.waves.sea_states import Blend, SeaStates


class CascadeSource(NamedTuple):
    """A backend prepares each knot of a sea once, and blends two of them for a frame."""

    blend: Callable[[float], Blend]
    knot: Callable[[int], tuple[Cascade, ...]]

    @staticmethod
    def of(sea: SeaStates) -> "CascadeSource":
        """Return all of a sea's cascades."""
        return CascadeSource(sea.blend, lambda index: sea.knot(index).cascades)

    def part(self, chosen: slice) -> "CascadeSource":
        """Return some of the cascades."""
        return self._replace(knot=lambda index: self.knot(index)[chosen])
