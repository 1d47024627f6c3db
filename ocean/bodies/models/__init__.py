"""The built-in models. Each is made in its object's own frame, in metres."""

import functools
import importlib
import math

from ocean.bodies.models.mesh_builder import Vessel
from ocean.bodies.models.variety import Variety

# The lengths in metres of the designs that a model has, with the usual one first. A small ferry
# that was only scaled up would have doors for giants.
_DESIGN_LENGTHS = {"ferry": (60.0, 28.0, 160.0), "motorboat": (7.0, 16.0)}


def built_in(
    name: str,
    variant: int = 0,
    length: float | None = None,
    has_sails: bool = True,
    is_wind_to_port: bool = True,
) -> Vessel:
    """Return the design that suits a length. Sails are set on the side away from the wind."""
    lengths = _DESIGN_LENGTHS.get(name, (1.0,))
    is_usual = not length or (name, variant) == ("motorboat", 0)
    design = min(lengths, key=lambda each: abs(math.log(each / (length or 1))))
    vessel = _built(name, variant, lengths[0] if is_usual else design, has_sails or name != "yacht")
    return _mirrored(vessel) if vessel.has_sails and not is_wind_to_port else vessel


@functools.lru_cache(maxsize=64)
def _built(name: str, variant: int, length: float, has_sails: bool) -> Vessel:
    module = importlib.import_module(f"{__name__}.{name}")
    vessel: Vessel = module.build(Variety(variant, length, has_sails))
    return vessel


_mirrored = functools.lru_cache(maxsize=16)(Vessel.mirrored)
