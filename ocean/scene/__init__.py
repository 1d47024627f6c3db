"""Scenes: their schema, and reading and writing them. No GL."""

from ocean.scene.camera import Camera
from ocean.scene.loading import SceneSource, load_scene
from ocean.scene.schema import Scene

__all__ = ["Camera", "Scene", "SceneSource", "load_scene"]
