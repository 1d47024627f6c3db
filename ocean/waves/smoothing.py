"""Changes a scene so that its surface does not jump."""

from collections.abc import Callable, Mapping
from typing import Any

from ocean.scene import Scene, load_scene
from ocean.waves.cascades import least_tile_size, suited_tile_size
from ocean.waves.field import spectra_of


def changed_smoothly(
    scene: Scene, overrides: Mapping[str, Any], announce: Callable[[str], None]
) -> Scene:
    """As `load_scene`, but a change of sea keeps the wave tile for as long as that resolves it."""
    after = load_scene(scene, overrides)
    is_same_sea = (after.waves, after.water.depth) == (scene.waves, scene.water.depth)
    if is_same_sea or after.water.tile_size != scene.water.tile_size:
        return after
    was, will_be = spectra_of(scene), spectra_of(after)
    size = scene.water.tile_size or (suited_tile_size(was) if was else None)
    if size and will_be and size < least_tile_size(will_be):
        outgrown, size = size, suited_tile_size(will_be)
        announce(
            f"The waves have outgrown water.tile_size = {outgrown:.0f}, so it is now {size:.0f} "
            "and the surface jumps once; a larger one from the start avoids that"
        )
    return load_scene(after, {"water.tile_size": size}) if size != after.water.tile_size else after
