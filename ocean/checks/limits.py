"""`Limits`: how far a picture may be from its screenshot."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `ocean check --help` reads the defaults, and should not wait for NumPy.
    from ocean.export.compare import Difference

USUAL_MEAN_FLIP = 0.02
# Drivers differ by up to 1 level in a region. Missing rain gives 3, and a far buoy 7 or more.
USUAL_REGION_LEVELS = 1.75


@dataclass(frozen=True)
class Limits:
    """The largest differences that pass."""

    mean_flip: float = USUAL_MEAN_FLIP
    region_levels: float = USUAL_REGION_LEVELS

    @staticmethod
    def around(mean_flip: float) -> "Limits":
        """Whoever loosens the mean expects local changes too, so that limit grows quicker still."""
        looseness = max(mean_flip / USUAL_MEAN_FLIP, 1)
        return Limits(mean_flip, USUAL_REGION_LEVELS * looseness**2)

    def breach(self, difference: "Difference") -> str | None:
        """What is over its limit, in words."""
        if difference.mean > self.mean_flip:
            return f"mean FLIP {difference.mean:.4f} is over {self.mean_flip}"
        if difference.worst.levels > self.region_levels:
            left, top, _, _ = difference.worst.box
            where = ", on an object," if difference.worst.is_at_object else ""
            return (
                f"the region at x {left}, y {top}{where} differs by "
                f"{difference.worst.levels:.1f} levels, which is over {self.region_levels:.3g}"
            )
        return None
