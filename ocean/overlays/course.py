"""Where things stand in the hook's design area, in design pixels."""

import numpy as np

from ocean.arrays import Floats
from ocean.scene.overlays import RANDOM_BOXES, HookKeys

SIDE = 600.0
FLOOR = (300.0, 590.0, 600.0, 20.0)  # The centre's x and y, the width and the height.
HERO_SIDE = 20.0
START = (300.0, 570.0)

_LOWEST = (100, 100, 30, 30)
_HIGHEST = (500, 400, 50, 50)
_LEAST_APART = 100.0  # Between centres, so that the hero fits between any two boxes.


def course_boxes(keys: HookKeys, seed: int) -> Floats:
    """Rows like `FLOOR`: the scene's own boxes, or else five from the seed."""
    if keys.boxes:
        return np.array([(*box.position, box.width, box.height) for box in keys.boxes])
    random = np.random.Generator(np.random.PCG64(seed))
    boxes: list[Floats] = []
    while len(boxes) < RANDOM_BOXES:
        box = random.uniform(_LOWEST, _HIGHEST)
        if all(np.linalg.norm((box - other)[:2]) >= _LEAST_APART for other in boxes):
            boxes.append(box)
    return np.array(boxes)
