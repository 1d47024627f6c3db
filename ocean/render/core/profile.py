"""`Profile`: how the renderer works on a driver. Nothing else asks what kind of driver it is."""

import math
import os
from dataclasses import dataclass

from ocean.errors import SceneError
from ocean.geometry.view import View
from ocean.gpu import Device
from ocean.gpu.software.compilers import can_compile_aside
from ocean.memo import remember_last
from ocean.render.core.quality import Quality
from ocean.scene import Camera, Scene

_LARGE_COLUMNS = 960
# The shares of a large picture's columns and rows that reduced shading shades, by quality. Waves
# seen from the side lie in level streaks, so columns are missed far less than rows.
_RENDER_SCALES = {"low": (1 / 3, 2 / 3), "medium": (0.5, 1.0)}
_WARM_UP_SIZE = (16, 16)
_WARM_UP_PITCH = 75.0  # degrees. Looking up leaves few pixels of water to shade.
_AMONG_WAVES_M = 0.01


@dataclass(frozen=True)
class Profile:
    """The defaults are a GPU's."""

    draws_on_cpu: bool = False
    """For advice to the user. What follows from it for rendering has fields of its own."""
    transforms_on_cpu: bool = False
    """Whether NumPy does the waves' FFTs, which is quicker than a software driver's compute."""
    runs_passes_as_kernels: bool = False
    """Whether full-screen passes run as compute shaders."""
    rasterises_kernels: bool = False
    """Whether wide kernels run as fragment shaders, in half a software driver's time."""
    specialises_shaders: bool = False
    """Whether switches follow the camera, as a software driver pays for a branch that is not taken.

    Otherwise they follow the scene alone.
    """
    compiles_ahead: bool = True
    """Whether the first frame compiles every pass of its scene, so that flying never pauses."""
    compiles_aside: bool = False
    """Whether helper processes can compile shaders for it."""
    is_rehearsal: bool = False
    """Whether nothing is really drawn, so that nothing can be read back either."""
    expects_impulses: bool = False
    """Whether the water's shaders always read splashes, so that the first needs no new ones."""
    reduces_shading: bool = False
    """Whether a large picture is shaded at fewer pixels or samples."""
    pixels_a_draw: float = math.inf
    """How many pixels of water could be shaded in the time that one more draw takes."""
    frame_budget_s: float = 1 / 50
    """What the viewer aims for."""
    first_quality: str = "medium"
    """What the viewer tries first."""

    @staticmethod
    def of(device: Device) -> "Profile":
        """The one that suits a device, and the environment's `OCEAN_FFT` and `OCEAN_SHADING`."""
        fft = _setting("OCEAN_FFT", "cpu", "compute")
        shading = _setting("OCEAN_SHADING", "fragment", "compute")
        wants_kernels = shading == "compute" if shading else device.driver.is_compute_card
        in_kernels = wants_kernels and device.has_compute
        if not device.capabilities.is_software:
            return Profile(transforms_on_cpu=fft == "cpu", runs_passes_as_kernels=in_kernels)
        return Profile(
            draws_on_cpu=True,
            transforms_on_cpu=fft != "compute",
            runs_passes_as_kernels=in_kernels,
            rasterises_kernels=not in_kernels,
            specialises_shaders=True,
            compiles_ahead=False,
            compiles_aside=can_compile_aside(),
            reduces_shading=True,
            pixels_a_draw=1000,
            frame_budget_s=1 / 15,
            first_quality="low",
        )

    def reduces(self, view: View) -> bool:
        """Whether that picture is shaded with less work."""
        return self.reduces_shading and is_large(view.picture_size[0])


def _setting(name: str, first: str, second: str) -> str:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", first, second):
        raise SceneError(f"{name} must be '{first}' or '{second}', not '{value}'")
    return value


def is_large(width: int) -> bool:
    """Whether reduced shading applies to a picture that wide."""
    return width >= _LARGE_COLUMNS


@remember_last
def reduced_resolution(view: View, quality: Quality, reduces_shading: bool) -> View:
    """The view with the fewer pixels that are shaded, or else the view itself."""
    shares = _RENDER_SCALES.get(quality.name, (1, 1)) if reduces_shading else (1, 1)
    across, down = (min(share, quality.scale) for share in shares)
    if across == down == 1:
        return view
    full_width, full_height = view.size
    width, height = math.ceil(full_width * across), math.ceil(full_height * down)
    aspect = view.camera.pixel_aspect * width / full_width * full_height / height
    camera = view.camera.model_copy(update={"pixel_aspect": aspect})
    whole = view.part_of and (round(view.part_of[0] * across), round(view.part_of[1] * down))
    return View(camera, (width, height), view.curvature, whole)


def warm_up_views(scene: Scene, view: View, profile: Profile) -> list[View]:
    """Return views that need every pass: at the waterline, over the waves, and over the clouds.

    They are tiny, but for a software driver, whose shaders depend on the picture's size.
    """
    size = view.size if profile.draws_on_cpu else _WARM_UP_SIZE
    heights = (0.0, _AMONG_WAVES_M, scene.sky.cloud_altitude / 2, 2 * scene.sky.cloud_altitude)
    cameras = (Camera(position=(0.0, height, 0.0), pitch=_WARM_UP_PITCH) for height in heights)
    return [View(camera, size, view.curvature) for camera in cameras]
