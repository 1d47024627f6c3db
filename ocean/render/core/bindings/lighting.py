"""The land and the objects, as the water mirrors them."""

import moderngl

from ocean.gpu import Bindings


class Reflection(Bindings, glsl="lighting/planar_reflection.glsl"):
    """Their picture from a camera as far under the still sea as the real one is above it."""

    HAS_REFLECTION: bool = True
    reflection_gbuffer: moderngl.Texture | None = None
    reflection_radiance: moderngl.Texture | None = None
    reflection_scale: tuple[float, float] = (1.0, 1.0)


NO_REFLECTION = Reflection(HAS_REFLECTION=False)
