"""`FramePlan`: what the stages are asked to draw."""

import math
from dataclasses import dataclass

from ocean.render.quality import Quality
from ocean.render.view import View
from ocean.scene import Scene


@dataclass(frozen=True)
class FramePlan:
    """One frame."""

    scene: Scene
    time: float
    view: View
    quality: Quality
    replay_seconds: float = math.inf
    """How long it may spend catching up. What is left over shows as a lag."""
    coast_depth: float = 0.0
    """If given, deeper water gets a shader with no seabed and no surf."""
