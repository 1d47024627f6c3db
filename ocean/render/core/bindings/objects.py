"""What objects and land do to the water, as one camera has it."""

from dataclasses import dataclass

import moderngl

from ocean.arrays import Box, Floats
from ocean.gpu import Bindings

MAX_BOW_WAVES = 8
MAX_LAMPS = 24
MAX_LAND_CASTERS = 8


class Reflection(Bindings, glsl="lighting/planar_reflection.glsl"):
    """Land and objects, from a camera as far under the still sea as the real one is above it."""

    HAS_REFLECTION: bool = True
    reflection_nearness: moderngl.Texture | None = None
    reflection_radiance: moderngl.Texture | None = None
    reflection_scale: tuple[float, float] = (1.0, 1.0)


NO_REFLECTION = Reflection(HAS_REFLECTION=False)


class ObjectShadows(Bindings, glsl=("lighting/shadow_atlas.glsl", "lighting/shadows_on_land.glsl")):
    """The sun's own axes, what it sees of the bodies, and those of them that shade land."""

    HAS_SHADOW_ATLAS: bool = True
    sun_axes: Floats | None = None
    shadow_atlas: moderngl.Texture | None = None
    shadow_texel: float | None = None
    land_casters: int = 0
    land_caster_rows: Floats | None = None


NO_OBJECT_SHADOWS = ObjectShadows(HAS_SHADOW_ATLAS=False)


class WakeMap(Bindings, glsl="core/wake_map.glsl"):
    """Wakes, churned water and shadows, on the still sea as a camera near the real one sees it."""

    HAS_WAKE_MAP: bool = True
    wake_marks: moderngl.Texture | None = None
    wake_heights: moderngl.Texture | None = None
    to_wake_map: Floats | None = None
    bow_wave_count: int = 0
    bow_waves: Floats | None = None


NO_WAKE_MAP = WakeMap(HAS_WAKE_MAP=False)


class Lamps(Bindings, glsl="core/lamps.glsl"):
    """The lamps that light the water and the hulls: the brightest, as the camera sees them."""

    lamp_count: int
    lamp_places: Floats
    lamp_lights: Floats


@dataclass(frozen=True)
class SubmergedHulls:
    """A G-buffer of the hulls alone, as a level surface would refract them."""

    gbuffer: moderngl.Texture
    boxes: list[Box]
    """The pixels that they may show in. None overlap."""
