"""The kinds of cloud, and how a sky's layers are stacked and share its cover."""

import math
from dataclasses import dataclass, replace

from ocean.memo import remember_last
from ocean.scene.sky import CloudKind, Sky

_CIRRUS_ALTITUDE_M = 8000.0
_VEIL_COVERS = (0.3, 0.95)  # The air under the clouds turns grey between these.
_CLEARINGS_CLOSE, _MOST_CLOSED = (0.35, 0.8), 0.62


@dataclass(frozen=True)
class CloudShape:
    """How one kind is made from the patterns in `cloud_noise.py`. Lengths are in its altitude."""

    tile: float
    """The width of the coverage map."""
    patterns: tuple[float, float, float, float]
    """The weights of its cumuli, weather, cells and fibres."""
    optical_depth: float
    """Of a cumulus's whole thickness, or of a stratiform layer one deviation inside it."""
    thickness: float = 0.0
    """0 for a stratiform layer, which is not marched."""
    steepness: float = 0.0
    """How much of that the top rises for each deviation of the coverage."""
    billows: int = 1
    """How many times their pattern repeats along the coverage map."""
    billow_height: float = 0.0
    """In thicknesses."""
    sag: float = 0.0
    """How far the base hangs under the deepest cloud, in thicknesses."""
    effort: float = 1.0
    """A steep form takes this many times the steps, and leaps as much less far."""
    greed: float = 1.0
    """The layer's weight in sharing out the cover."""

    def patterns_under(self, cover: float) -> tuple[float, ...]:
        """The weights, for a variance of 1. A sky that is nearly covered has no wide clearings."""
        start, end = _CLEARINGS_CLOSE
        closed = min(max((cover - start) / (end - start), 0), 1) * bool(self.thickness)
        cumuli, weather, *rest = self.patterns
        weights = (cumuli, weather * (1 - _MOST_CLOSED * closed), *rest)
        return tuple(weight / (math.hypot(*weights) or 1) for weight in weights)


CLOUD_SHAPES: dict[CloudKind, CloudShape] = {
    "cumulus": CloudShape(30, (0.8, 0.6, 0, 0), 110, 1.0, 0.36, 17, 0.1, 0.02),
    "towering": CloudShape(
        250, (0.92, 0.39, 0, 0), 260, 6.5, 0.75, 28, 0.085, 0.003, effort=2.6, greed=0.7
    ),
    "stratocumulus": CloudShape(
        56, (0.7, 0.56, 0.38, 0.2), 45, 0.5, 0.34, 26, 0.08, 0.09, effort=0.8, greed=1.5
    ),
    "stratus": CloudShape(60, (0.3, 0.95, 0.08, 0), 1.6, greed=1.5),
    "cirrus": CloudShape(11, (0.2, 0.78, 0, 0.59), 0.1, greed=2.0),
}
_BANK = CloudShape(0, (0, 0, 0, 0), 110, 0, 0.23, 9, 0.115, 0.025, effort=1.6)
_USUAL_BANK_M = 1500.0  # The thickness that those numbers are for.

# Above a layer of a kind that comes before it, each stands this much higher.
_STACKING: dict[CloudKind, float] = {
    "cumulus": 1.0,
    "towering": 1.0,
    "stratocumulus": 1.9,
    "stratus": 1.6,
    "cirrus": 1.5,
}


@dataclass(frozen=True)
class Layer:
    """One kind, at its height in metres."""

    kind: CloudKind
    base: float
    cover: float


@remember_last
def layers_of(sky: Sky) -> tuple[Layer, ...]:
    """From the lowest up. Were they laid over each other by chance, they would give the cover."""
    if sky.image or not sky.cloud_cover:
        return ()
    layers, base = list[Layer](), sky.cloud_altitude
    greed = sum(CLOUD_SHAPES[kind].greed for kind in sky.clouds)
    for kind in (each for each in _STACKING if each in sky.clouds):
        base *= _STACKING[kind] if layers else 1
        base = max(base, _CIRRUS_ALTITUDE_M) if kind == "cirrus" else base
        cover = 1 - math.pow(1 - sky.cloud_cover, CLOUD_SHAPES[kind].greed / greed)
        layers.append(Layer(kind, base, cover))
    return tuple(layers)


def opaque_cover(sky: Sky) -> float:
    """Return the cover of the layers that hide the sun."""
    return 1 - math.prod(1 - each.cover for each in layers_of(sky) if each.kind != "cirrus")


def cloud_veil(sky: Sky) -> float:
    """How far the air under the clouds has turned from a clear sky's colours to overcast grey."""
    start, end = _VEIL_COVERS
    share = min(max((opaque_cover(sky) - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def bank_shape(thickness: float) -> CloudShape:
    """A bank has its own size and coverage. A larger one is more opaque, and has more billows."""
    growth = min(max(thickness / _USUAL_BANK_M, 1), 4) ** 0.5
    return replace(
        _BANK,
        optical_depth=_BANK.optical_depth * growth**2,
        billows=round(_BANK.billows * growth),
        billow_height=_BANK.billow_height / growth**0.5,
    )
