"""Impulses, such as the viewer's clicks, and the patches of ripples that they land on."""

import math
from dataclasses import dataclass

import numpy as np

from ocean.constants import GRAVITY
from ocean.scene.ripples import Drop, Ripples
from ocean.waves.snapshot import SurfaceSnapshot

SPLASH_PATCH_CELLS = 256
_RADIUS_CELLS = 2.2
_FINEST_RADIUS_M, _WIDEST_RADIUS_M = 0.01, 2000.0
# A patch is used again for an impulse this much smaller or larger than the one it was made for.
_SIZE_TOLERANCE = 2.5
_EDGE_SHARE = 0.2  # An impulse any nearer to a live patch's edge gets a new patch.
_USUAL_HALF_LIFE_S = 3.0
# The crater closes into a jet, which falls back and makes another.
_BOUNCES = (1.0, 0.7, 0.4)
_DEPTH_PER_RADIUS = 0.9
_WAKE_DEPTH_PER_RADIUS = 0.3
_SPRAY_PER_RADIUS = 5.0


@dataclass(frozen=True)
class Splash:
    """The white water that an impulse throws."""

    origin: tuple[float, float, float]
    """Where the surface was hit, with the waves' displacement."""
    height: float  # m


@dataclass(frozen=True)
class Impulse:
    """One touch of the water, as of a thrown stone."""

    position: tuple[float, float]
    """The rest position of the water that it hits."""
    time: float
    radius: float
    """In metres: what would show well from the camera."""
    is_wake: bool = False
    """One of many along a drag, so it is gentler and does not bounce."""
    splash: Splash | None = None
    deepest: float = math.inf
    """A limit on its crater, in metres."""

    def drops(self, ripples: Ripples, speed: float) -> list[Drop]:
        """What it does to a patch whose rings travel at that speed."""
        radius = min(max(self.radius, _RADIUS_CELLS * _cell(ripples)), ripples.size / 16)
        period = _wavelength(radius) / speed
        depths = [_DEPTH_PER_RADIUS * share for share in _BOUNCES]
        return [
            # Unchecked, since a click from orbit may be past a scene's limits.
            Drop.model_construct(
                position=self.position,
                time=self.time + index * period,
                radius=radius,
                depth=depth * min(radius, self.radius * _SIZE_TOLERANCE, self.deepest),
            )
            for index, depth in enumerate([_WAKE_DEPTH_PER_RADIUS] if self.is_wake else depths)
        ]


def stone_on(surface: SurfaceSnapshot, x: float, z: float, radius: float) -> Impulse:
    """Return the impulse of a stone that hits the water above a place."""
    rest = surface.rest_positions(np.array([[x], [z]]))
    (rest_x, rest_z), height = rest[:, 0].tolist(), float(surface.displacement(rest)[1, 0])
    splash = Splash((x, height, z), _SPRAY_PER_RADIUS * radius)
    return Impulse((rest_x, rest_z), float(surface.time), radius, splash=splash)


def can_take(ripples: Ripples, impulse: Impulse, is_the_scenes: bool) -> bool:
    """Whether an impulse belongs on a patch. On a wrapping one it would land all over the sea."""
    off_centre = max(abs(a - b) for a, b in zip(impulse.position, ripples.center, strict=True))
    if is_the_scenes:
        return ripples.boundary != "wrap" and off_centre < ripples.size / 2
    mismatch = abs(math.log(_patch_radius(impulse) / (_RADIUS_CELLS * _cell(ripples))))
    return off_centre < (0.5 - _EDGE_SHARE) * ripples.size and mismatch < math.log(_SIZE_TOLERANCE)


def patch_for(impulse: Impulse, own: Ripples | None) -> Ripples:
    """A patch around an impulse, with the mode, the damping and the walls of the scene's own."""
    radius = _patch_radius(impulse)
    # Unchecked, since the scene's walls need not be in it.
    return Ripples.model_construct(
        center=impulse.position,
        size=radius / _RADIUS_CELLS * SPLASH_PATCH_CELLS,
        cells=SPLASH_PATCH_CELLS,
        speed=math.sqrt(GRAVITY * _wavelength(radius) / math.tau),  # As in deep water.
        mode=own.mode if own else "wave",
        half_life=own.half_life if own else _USUAL_HALF_LIFE_S,
        walls=own.walls if own else (),
    )


def _patch_radius(impulse: Impulse) -> float:
    return min(max(impulse.radius, _FINEST_RADIUS_M), _WIDEST_RADIUS_M)


def _cell(ripples: Ripples) -> float:
    return ripples.size / ripples.cells


def _wavelength(radius: float) -> float:
    """Of the strongest wave in a drop."""
    return math.tau * radius / math.sqrt(2)
