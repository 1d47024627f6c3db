"""Ocean: a GPU ocean renderer.

Units are metres, seconds and degrees. x points east, y up and z south, and the still sea is
y = 0. The names in `__all__` are the public interface; everything else may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

from ocean.errors import GraphicsError, OceanError, SceneError
from ocean.version import __version__

if TYPE_CHECKING:
    from ocean import overlays
    from ocean.bodies.pose import Pose
    from ocean.checks.comparison import compare
    from ocean.clock import Clock
    from ocean.render.frame import Frame
    from ocean.render.renderer import Renderer
    from ocean.render.scan import Scan
    from ocean.sailing.controls import Controls
    from ocean.sailing.simulation import Simulation
    from ocean.scene import Camera, Scene, load_scene
    from ocean.scene.lidar import Lidar
    from ocean.viewer.launch import view
    from ocean.world.sea import Sea

__all__ = [
    "Camera",
    "Clock",
    "Controls",
    "Frame",
    "GraphicsError",
    "Lidar",
    "OceanError",
    "Pose",
    "Renderer",
    "Scan",
    "Scene",
    "SceneError",
    "Sea",
    "Simulation",
    "__version__",
    "compare",
    "load_scene",
    "overlays",
    "view",
]

# Imported on first use, so that `ocean --help` is quick and `Sea` never loads GL.
_LAZY_HOMES = {
    "Camera": "ocean.scene",
    "Clock": "ocean.clock",
    "Controls": "ocean.sailing.controls",
    "Frame": "ocean.render.frame",
    "Lidar": "ocean.scene.lidar",
    "Scan": "ocean.render.scan",
    "Pose": "ocean.bodies.pose",
    "Renderer": "ocean.render.renderer",
    "Scene": "ocean.scene",
    "Sea": "ocean.world.sea",
    "Simulation": "ocean.sailing.simulation",
    "compare": "ocean.checks.comparison",
    "load_scene": "ocean.scene",
    "view": "ocean.viewer.launch",
}


def __getattr__(name: str) -> Any:
    if name == "overlays":
        return importlib.import_module("ocean.overlays")
    if name not in _LAZY_HOMES:
        raise AttributeError(f"module 'ocean' has no attribute '{name}'")
    return getattr(importlib.import_module(_LAZY_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
