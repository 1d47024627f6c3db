"""What made a frame, as every output file records it."""

from dataclasses import dataclass
from typing import Any

from ocean.gpu.capabilities import Driver
from ocean.render.core.view import View
from ocean.scene import Scene
from ocean.scene.layers import MeasuredLayer
from ocean.scene.writing import scene_to_toml
from ocean.version import __version__


@dataclass(frozen=True)
class FrameMetadata:
    """All that a frame is a function of."""

    scene: Scene
    time: float
    view: View
    quality: str
    driver: Driver

    def provenance(self) -> dict[str, Any]:
        """For JSON."""
        measured = [layer for layer in self.scene.waves if isinstance(layer, MeasuredLayer)]
        return {
            "version": __version__,
            "driver": str(self.driver),
            "time": self.time,
            "size": list(self.view.size),
            "quality": self.quality,
            "camera": self.view.camera.model_dump(),
            "intrinsics": self.view.intrinsics.tolist(),
            "world_to_camera": self.view.world_to_camera.tolist(),
            "records": [layer.record for layer in measured],
            "scene": scene_to_toml(self.scene),
        }
