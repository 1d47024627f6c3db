"""Trial frames. A driver that makes a context may still get waves or kinds of pixel wrong."""

import numpy as np

from ocean.errors import GraphicsError
from ocean.render.core.gbuffer import MaterialClass
from ocean.render.renderer import OfflineRenderer
from ocean.scene import Camera

_SURFACE_SIZE = (320, 180)
_SURFACE_TOLERANCE_PIXELS = 1.5

# It is wide enough for reduced shading, which sets the open water apart from the island's.
_KINDS_SIZE = (960, 160)
_EVERY_KIND = {
    "waves": [{"model": "wind", "speed": 3}],
    "water": {"clarity": 12},
    "islands": [{"position": [-30, -25], "radius": 18, "erosion": 0}],
    "buoys": [{"position": [3, -8], "flag": False}],
}
_CAMERAS = {
    "from the air": Camera((0, 3, 0), pitch=-5, fov=30),
    "from under water": Camera((0, -1.5, 0), pitch=0, fov=30),
}


def draw_trial_frames() -> None:
    """Raises `GraphicsError` if one is wrong."""
    _try_the_surface()
    for side, camera in _CAMERAS.items():
        _try_every_kind_of_pixel(side, camera)


def _try_the_surface() -> None:
    with OfflineRenderer("sunset", _SURFACE_SIZE) as renderer:
        frame = renderer.render(passes=("hdr", "position", "depth", "mask"))
        water = frame.mask == MaterialClass.WATER
        x, y, z = frame.position[water].T
        metres = np.abs(y - renderer.height(x, z, frame.time))
    pixels = metres / frame.depth[water] * frame.intrinsics[0, 0]
    if not (water.any() and np.percentile(pixels, 95) < _SURFACE_TOLERANCE_PIXELS):
        raise _drawn_wrongly("the waves are out of place")
    if not (np.isfinite(frame.hdr).all() and frame.hdr.max() > 0):
        raise _drawn_wrongly("its light is not finite, or is black")


def _try_every_kind_of_pixel(side: str, camera: Camera) -> None:
    """A new renderer starts black, so a pixel that no shader ran on shows."""
    with OfflineRenderer(_EVERY_KIND, _KINDS_SIZE, "low") as renderer:
        frame = renderer.render(camera=camera, passes=("hdr", "mask"))
    is_lit = np.isfinite(frame.hdr).all(axis=-1) & (frame.hdr.max(axis=-1) > 0)
    unlit_shares = {}
    for kind in MaterialClass:
        if not (frame.mask == kind).any():
            raise _drawn_wrongly(f"{side} it has no {kind.name.lower()}")
        unlit_shares[kind] = 1 - is_lit[frame.mask == kind].mean()
    if not is_lit.all():
        worst = max(unlit_shares, key=unlit_shares.__getitem__)
        raise _drawn_wrongly(f"{side}, the {worst.name.lower()} is not lit")


def _drawn_wrongly(how: str) -> GraphicsError:
    return GraphicsError(f"this driver drew a trial frame wrongly ({how}); try updating it")
