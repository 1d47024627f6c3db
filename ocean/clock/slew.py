"""Follows a changing offset without ever running backward."""

_GENTLE_RATE = 0.05  # Seconds of correction a second, which the eye does not notice.
_BRISK_RATE = 0.5  # For a clock that is far ahead, and so has to wait.
_FAR_S = 1.0  # One that is this far behind jumps instead.


class Slew:
    """Turns a steady clock's readings into another clock's time."""

    def __init__(self, offset: float, steady: float) -> None:
        self._offset = self._goal = offset
        self._steady = steady

    def aim(self, offset: float, steady: float) -> None:
        """From now on, move toward this offset."""
        self.read(steady)
        self._goal = offset
        if offset - self._offset > _FAR_S:
            self._offset = offset

    def read(self, steady: float) -> float:
        """The time at a reading of the steady clock."""
        elapsed, self._steady = max(steady - self._steady, 0.0), max(steady, self._steady)
        miss = self._goal - self._offset
        most = elapsed * (_BRISK_RATE if abs(miss) > _FAR_S else _GENTLE_RATE)
        self._offset += min(max(miss, -most), most)
        return self._steady + self._offset
