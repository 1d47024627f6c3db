"""What objects do to the water, as one camera has it."""

import moderngl

from ocean.arrays import Floats
from ocean.gpu import Bindings


class WakeMap(Bindings, glsl="core/wake_map.glsl"):
    """Wakes, churned water and shadows, on the still sea as a camera near the real one sees it."""

    HAS_WAKE_MAP: bool = True
    wake_marks: moderngl.Texture | None = None
    wake_heights: moderngl.Texture | None = None
    to_wake_map: Floats | None = None


NO_WAKE_MAP = WakeMap(HAS_WAKE_MAP=False)
