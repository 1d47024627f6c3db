"""The 2D overlays' models. They need no GL, and take any `dt` in `advance(dt)`."""

from ocean.overlays.hook import Hook
from ocean.overlays.motes import Motes
from ocean.overlays.wave_edge import WaveEdge

__all__ = ["Hook", "Motes", "WaveEdge"]
