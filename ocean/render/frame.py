"""`Frame`: one rendered moment."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocean.errors import SceneError
from ocean.export.atomic import write_whole
from ocean.export.images import encode_image
from ocean.export.stills import check_still, encode_still
from ocean.geometry.view import View
from ocean.gpu.capabilities import Driver
from ocean.render.outputs.annotations import Annotation, record_of
from ocean.render.outputs.aovs import AOVS, Arrays, exr_channels
from ocean.render.outputs.previews import contact_sheet
from ocean.scene import Camera, Scene
from ocean.scene.layers import MeasuredLayer
from ocean.scene.writing import scene_to_toml
from ocean.version import __version__
from ocean.world.state import Bounds


@dataclass(frozen=True)
class FrameMetadata:
    """All that a frame is a function of, and what was measured in it."""

    scene: Scene
    time: float
    view: View
    quality: str
    driver: Driver
    gains: list[float] | None = None
    """Those of red, green and blue, with the white balance; and then the one without it."""
    objects: list[Annotation] | None = None
    bounds: Bounds | None = None

    def provenance(self, folder: Path) -> dict[str, Any]:
        """For JSON, in a file in that folder."""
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
            "distortion": list(self.view.coefficients),
            "gain": self.gains and self.gains[3],
            "channel_gains": self.gains and self.gains[:3],
            "objects": None if self.objects is None else list(map(record_of, self.objects)),
            "object_bounds": self.bounds.in_picture(self.view) if self.bounds else [],
            "records": [layer.record for layer in measured],
            "scene": scene_to_toml(self.scene, folder),
        }


class _NotRenderedError(SceneError, AttributeError):
    """Also an `AttributeError`, so that `hasattr` says whether a frame has a pass."""


class Frame:
    """The passes that were asked for, as arrays with row 0 at the top. `Renderer` makes these."""

    def __init__(self, arrays: Arrays, metadata: FrameMetadata) -> None:
        self._arrays = arrays
        self._metadata = metadata
        self._time, self._view = metadata.time, metadata.view

    @property
    def color(self) -> NDArray[np.uint8]:
        """(H, W, 3): the sRGB picture."""
        return self._pass("color")

    @property
    def hdr(self) -> NDArray[np.float32]:
        """(H, W, 3): linear radiance, before exposure, bloom and tone mapping."""
        return self._pass("hdr")

    @property
    def depth(self) -> NDArray[np.float32]:
        """(H, W): metres along the view axis, or along the ray in a wide lens; inf for sky."""
        return self._pass("depth")

    @property
    def position(self) -> NDArray[np.float64]:
        """(H, W, 3): the world position, and NaN for sky."""
        return self._pass("position")

    @property
    def normal(self) -> NDArray[np.float32]:
        """(H, W, 3): the unit shading normal in world axes, and NaN for sky."""
        return self._pass("normal")

    @property
    def foam(self) -> NDArray[np.float32]:
        """(H, W): the share of the water that foam covers, from 0 to 1."""
        return self._pass("foam")

    @property
    def mask(self) -> NDArray[np.uint8]:
        """(H, W): 0 for sky, 1 for water, 2 for land and 3 for an object."""
        return self._pass("mask")

    @property
    def instance(self) -> NDArray[np.uint16]:
        """(H, W): 0 for none, or else 1 + the index among the objects, buoys and traffic."""
        return self._pass("instance")

    @property
    def optical_flow(self) -> NDArray[np.float32]:
        """(H, W, 2): how many pixels right and down each point moves in `sensor.flow_interval`."""
        return self._pass("optical_flow")

    @property
    def objects(self) -> list[Annotation]:
        """One for each that has a pixel in the `instance` pass."""
        self._pass("instance")
        return list(self._metadata.objects or ())

    @property
    def horizon(self) -> NDArray[np.float64]:
        """(W,): the row of the still sea's horizon in each column, and NaN where there is none."""
        return self._view.horizon().astype(float)

    @property
    def gain(self) -> float | None:
        """What the radiance is multiplied by for `color`. None with neither that nor `hdr`."""
        return self._metadata.gains[3] if self._metadata.gains else None

    @property
    def channel_gains(self) -> NDArray[np.float64] | None:
        """The same for each of red, green and blue, with the white balance."""
        return np.array(self._metadata.gains[:3]) if self._metadata.gains else None

    @property
    def distortion(self) -> NDArray[np.float64]:
        """The lens's 5 or 8 coefficients as in OpenCV, or a fisheye's 4."""
        return np.array(self._view.coefficients)

    @property
    def time(self) -> float:
        """The moment that it shows, in seconds."""
        return self._time

    @property
    def camera(self) -> Camera:
        """The camera that took it, in the world's terms."""
        return self._view.camera

    @property
    def intrinsics(self) -> NDArray[np.float64]:
        """The 3 × 3 matrix from camera coordinates to pixels, as in OpenCV."""
        return self._view.intrinsics.astype(float)

    @property
    def world_to_camera(self) -> NDArray[np.float64]:
        """The 4 × 4 matrix from world to camera coordinates, as in OpenCV."""
        return self._view.world_to_camera.astype(float)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `color` as a `.png` or `.jpg`, or every pass as an `.exr` or `.npz`.

        The file is written whole or not at all, and missing folders are made.
        """
        path = Path(path).expanduser()
        check_still(path, self._arrays)
        arrays = exr_channels(self._arrays) if path.suffix.lower() == ".exr" else self._arrays
        write_whole(path, encode_still(arrays, path.suffix, self._provenance(path.parent)))

    def __repr__(self) -> str:
        width, height = self._view.size
        return f"<Frame {width}x{height} at {self._time} s: {', '.join(self._arrays)}>"

    def _repr_png_(self) -> bytes:
        if list(self._arrays) == ["color"]:
            return encode_image(self.color)
        previews = {name: AOVS[name].preview(array) for name, array in self._arrays.items()}
        return encode_image(contact_sheet(previews))

    def _provenance(self, folder: Path) -> dict[str, Any]:
        return self._metadata.provenance(folder)

    def _pass(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            wanted = (*self._arrays, name)
            raise _NotRenderedError(f"this frame has no {name}; render it with passes={wanted}")
        return self._arrays[name]
