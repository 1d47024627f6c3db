"""Writes a scene as TOML."""

import tomli_w

from ocean.scene.schema import Scene


def scene_to_toml(scene: Scene) -> str:
    """Text that loads as an equal scene. It states every key, so it needs no base."""
    return tomli_w.dumps(scene.model_dump(exclude_none=True))
