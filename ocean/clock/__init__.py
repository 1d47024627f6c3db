"""The sea's time, which several machines can share."""

from ocean.clock.clock import Clock

__all__ = ["Clock"]
