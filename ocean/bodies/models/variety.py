"""`Variety`: the choices that set one copy of a built-in model apart from the others."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

_Choice = TypeVar("_Choice")


class Variety:
    """Variant 0 takes the first of each choice, and the middle of each range."""

    def __init__(self, variant: int = 0, length: float | None = None, has_sails: bool = True):
        self.variant, self.has_sails = variant, has_sails
        self.length = length
        """Of the design to build, for a model that has one for each of several sizes."""
        self._random = np.random.Generator(np.random.PCG64(variant))

    def pick(self, choices: Sequence[_Choice]) -> _Choice:
        """Return one of the choices."""
        return choices[int(self._random.integers(len(choices))) if self.variant else 0]

    def about(self, middle: float, reach: float) -> float:
        """Return a number that is within `reach` of the middle."""
        return middle + reach * float(self._random.uniform(-1, 1)) * bool(self.variant)
