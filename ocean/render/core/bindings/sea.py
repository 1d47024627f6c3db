"""The water's shape at one time, measured from under one camera."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import moderngl

from ocean.arrays import Floats
from ocean.gpu import Bindings
from ocean.render.core.bindings.objects import WakeMap
from ocean.render.core.bindings.terrain import Ground
from ocean.waves.field import WaveField

# How much further a swell reaches as it breaks, in its heights, by whether it is regular. A random
# sea's reach already allows for rare crests.
_SHOALED_HEIGHTS = {True: 1.4, False: 0.4}
_EBB_SHARE = 0.2  # Shallow water holds only low waves.

MAX_SPLASH_PATCHES = 3

Covariance = tuple[float, float, float]
"""A symmetric 2 × 2 matrix as (xx, zz, xz)."""


@dataclass(frozen=True)
class DisplacementBounds:
    """In metres."""

    typical_height: float = 0.0
    """From a trough to a crest."""
    vertical: float = 0.0
    """The most from the still level."""
    horizontal: float = 0.0
    """The most from a rest position."""
    ebb: float = 0.0
    """The deepest bed that it lays bare."""

    @staticmethod
    def of(field: WaveField, meets_land: bool = False) -> "DisplacementBounds":
        """Return the bounds of a scene's wave layers."""
        swells = field.swells if meets_land else ()
        growth = sum(_SHOALED_HEIGHTS[each.approach.is_regular] * each.height for each in swells)
        return DisplacementBounds(
            field.significant_height,
            field.vertical_reach + growth,
            field.horizontal_reach + growth,
            ebb=_EBB_SHARE * (field.vertical_reach + growth),
        )

    def __add__(self, other: "DisplacementBounds") -> "DisplacementBounds":
        return DisplacementBounds(
            math.hypot(self.typical_height, other.typical_height),
            self.vertical + other.vertical,
            self.horizontal + other.horizontal,
            self.ebb + other.ebb,
        )


class Waves(Bindings, glsl="surface/waves.glsl"):
    """The trains, and where each cascade's tile lies."""

    HAS_TRAINS: bool
    Trains: moderngl.Buffer
    train_count: int
    cascade_columns: Floats
    wave_height: float


class Formulas(Bindings, glsl="surface/formula.glsl"):
    """The `formula` layers, as generated code and its numbers."""

    FORMULA_STEPS: str = ""
    FORMULA_VECTORS: int = 0
    formula_numbers: Floats | None = None
    FormulaNumbers: moderngl.Buffer | None = None


NO_FORMULAS = Formulas()


class Displacements(Bindings, glsl="surface/layers.glsl"):
    """The cascades that a view's grid resolves."""

    MOST_DISPLACED: int
    displaced_cascades: int
    displacement_tiles: moderngl.TextureArray | None


class Slopes(Bindings, glsl=("surface/slopes.glsl", "surface/footprint.glsl")):
    """The cascades that a view's pixels resolve, and the roughness that stands for the rest."""

    MOST_SLOPED: int
    sloped_cascades: int
    slope_tiles: moderngl.TextureArray | None
    QUALITY: int
    FILTER_TAPS: int
    filter_pixels: float
    log2_filter_pixels: float
    log2_finest_spacing: float
    log2_cell_samples: float
    cascade_slope_covariance: Covariance
    fine_slope_covariance: Covariance
    chop_boost: float
    chop_shape: Covariance
    lost_slopes: moderngl.Texture
    meshed_share: tuple[float, float] | None


class Swells(Bindings, glsl="surface/swell.glsl"):
    """The waves that refract and break toward the land."""

    SWELL_COUNT: int = 0
    swell_columns: Floats | None = None


NO_SWELLS = Swells()


class RipplePatches(Bindings, glsl="surface/ripple_patches.glsl"):
    """The scene's own patch, and those that impulses raised."""

    HAS_SCENE_PATCH: bool = False
    HAS_SPLASHES: bool = False
    scene_patch: moderngl.Texture | None = None
    splash_patches: moderngl.TextureArray | None = None
    splash_count: int = 0
    patch_places: Floats | None = None
    patch_styles: Floats | None = None


NO_RIPPLES = RipplePatches()


class FoamHistory(Bindings, glsl="surface/foam_history.glsl"):
    """Where crests have lately broken."""

    HAS_WHITECAPS: bool = True
    FIRST_BREAKER: int = 0
    SECOND_BREAKER: int = 0
    foam_history: moderngl.TextureArray | None = None
    foam_threshold: float | None = None
    foam_tail: float | None = None


NO_WHITECAPS = FoamHistory(HAS_WHITECAPS=False)


class WaveLayers(NamedTuple):
    """The scene's `[[waves]]`."""

    waves: Waves
    formulas: Formulas
    displacements: Displacements
    slopes: Slopes


class Surface(NamedTuple):
    """All that a shader needs to find the water's height, slope and whitecaps anywhere."""

    ground: Ground
    layers: WaveLayers
    swells: Swells
    ripples: RipplePatches
    whitecaps: FoamHistory
    wakes: WakeMap


@dataclass(frozen=True)
class SeaView:
    """The sea as one camera has it."""

    surface: Surface
    field: WaveField
    bounds: DisplacementBounds
    nearest_m: float
    """No visible water is nearer to the camera than this."""
    centre_cell: float
    """The size in metres of the cells by which the water under the camera is displaced."""
    is_among_waves: bool
    """Whether a crest could reach the camera, so that it may be under water."""
