"""Changes a scene so that its surface does not jump."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from ocean.scene import Scene, load_scene
from ocean.scene.changes import changes_of
from ocean.scene.layers import WaveLayer
from ocean.waves.cascades import least_tile_size, suited_tile_size
from ocean.waves.sea_states import lowest_peak_of


def changed_smoothly(
    scene: Scene, overrides: Mapping[str, Any], announce: Callable[[str], None]
) -> Scene:
    """As `load_scene`, but a change of sea keeps the wave tile for as long as that resolves it."""
    after = load_scene(scene, overrides)
    (layers, depth), (new_layers, new_depth) = before, now = _sea_of(scene), _sea_of(after)
    if before == now or after.water.tile_size != scene.water.tile_size:
        return after
    was, will_be = lowest_peak_of(layers, depth), lowest_peak_of(new_layers, new_depth)
    size = scene.water.tile_size or (suited_tile_size(was, depth) if was else None)
    if size and will_be and size < least_tile_size(will_be, new_depth):
        outgrown, size = size, suited_tile_size(will_be, new_depth)
        announce(
            f"The waves have outgrown water.tile_size = {outgrown:.0f}, so it is now {size:.0f} "
            "and the surface jumps once; a larger one from the start avoids that"
        )
    return load_scene(after, {"water.tile_size": size}) if size != after.water.tile_size else after


def _sea_of(scene: Scene) -> tuple[tuple[tuple[WaveLayer, ...], ...], float]:
    """Return each set of layers that its keyframes pass through, and its depth."""
    layers = tuple(dict.fromkeys(state.waves for state in changes_of(scene).states))
    return layers, scene.water.depth or math.inf
