"""The schema of a scene. The docstrings here become the reference page."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, ValidationInfo, model_validator

from ocean.arrays import Floats
from ocean.errors import SceneError
from ocean.memo import remember_few
from ocean.scene.camera import Camera, SensorKeys, check_fov, mount_index, named_objects
from ocean.scene.changes import changes_of
from ocean.scene.fields import (
    MAX_POSITION_M,
    MAX_TIME_S,
    AnyCase,
    Colour,
    KeyedError,
    Table,
    bearing,
    checked_numbers,
    number,
)
from ocean.scene.formula import parse_formula
from ocean.scene.keyframes import MAX_KEYFRAMES, Keyframe
from ocean.scene.landmarks import (
    MAX_BUOYS,
    MAX_CLOUD_BANKS,
    MAX_COASTS,
    MAX_ISLANDS,
    Buoy,
    CloudBank,
    Coast,
    Island,
)
from ocean.scene.layers import FormulaLayer, WaveLayer
from ocean.scene.objects import MAX_OBJECTS, SeaObject, check_together, names_of
from ocean.scene.overlays import OverlayKeys
from ocean.scene.places import check_places, needed_chart, vessel_names
from ocean.scene.problems import checked_table, refused_as
from ocean.scene.ripple_plan import check_ripple_work
from ocean.scene.ripples import Ripples
from ocean.scene.sky import Earth, Sky
from ocean.scene.traffic import MAX_TRAFFIC_FILES, Current, Traffic

FORMAT_VERSION = 1
MAX_WAVE_LAYERS = 64
MAX_FORMULA_STEPS = 600


class Wind(Table):
    """The wind that roughens the water. It raises no waves: a `wind` layer does that."""

    speed: float | None = number(0, 40, "m/s", None)
    """Left out: the strongest wind layer's, else a breeze that suits the waves."""
    direction: float | None = bearing(None)
    """Where it comes from. Left out: the strongest wind layer's, else the highest waves'."""
    gustiness: float = number(0, 1, "", 0.8)
    """How unevenly it roughens the water, in gust patches and slicks. 0 is perfectly even."""


class Water(Table):
    """The water itself."""

    depth: float | None = number(0.1, 11_000, "m", None)
    """Shallow water slows and shortens waves. Left out, the water is deep."""
    colour: Colour = (0.003, 0.017, 0.04)
    """The share of red, green and blue daylight that deep water sends back up, in linear light."""
    clarity: float = number(0.1, 200, "m", 25.0)
    """How far one can see under water."""
    foam: float = number(0, 10, "", 1.0)
    """Multiplies the share of the sea that whitecaps cover in this wind. 0 also stops the surf."""
    tile_size: float | None = number(4, 300_000, "m", None)
    """The side of the first wave tile. While it is fixed, the surface changes smoothly with the
    sea state. Left out, it follows the spectrum."""


class Grid(Table):
    """The mesh that carries the waves."""

    displace: Annotated[Literal["vertex", "bone"], AnyCase] = "vertex"
    """Where the waves are evaluated. `"bone"` is cheaper and coarser."""
    wireframe: bool = Field(default=False, strict=True)
    """Draws the triangles and the bones over the picture."""


class Scene(Table):
    """Everything that a picture depends on. Immutable, picklable, and compared by content."""

    version: int = number(1, FORMAT_VERSION, "", FORMAT_VERSION)
    """The file format's version."""
    seed: int = number(0, 2**32 - 1, "", 0)
    """Picks one of the many seas that fit the same numbers."""
    time: float = number(-MAX_TIME_S, MAX_TIME_S, "s", 0.0)
    """When a still is taken, and where playing starts."""
    camera: Camera = Camera()
    keyframes: tuple[Keyframe, ...] = Field(default=(), max_length=MAX_KEYFRAMES)
    sensor: SensorKeys = SensorKeys()
    waves: tuple[WaveLayer, ...] = Field(default=(), max_length=MAX_WAVE_LAYERS)
    """Layers of waves, which add up. With none the sea is flat."""
    wind: Wind = Wind()
    water: Water = Water()
    current: Current = Current()
    earth: Earth = Earth()
    sky: Sky = Sky()
    grid: Grid = Grid()
    ripples: Ripples | None = None
    objects: tuple[SeaObject, ...] = Field(default=(), max_length=MAX_OBJECTS)
    traffic: tuple[Traffic, ...] = Field(default=(), max_length=MAX_TRAFFIC_FILES)
    islands: tuple[Island, ...] = Field(default=(), max_length=MAX_ISLANDS)
    coasts: tuple[Coast, ...] = Field(default=(), max_length=MAX_COASTS)
    buoys: tuple[Buoy, ...] = Field(default=(), max_length=MAX_BUOYS)
    cloud_banks: tuple[CloudBank, ...] = Field(default=(), max_length=MAX_CLOUD_BANKS)
    overlays: OverlayKeys = OverlayKeys()

    def __init__(self, **keys: Any) -> None:
        with refused_as("Scene", Scene):
            super().__init__(**keys)

    # Keeps pydantic from calling the above in `load_scene`, whose errors name the file.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    def to_xz(self, latitude: ArrayLike, longitude: ArrayLike) -> tuple[Any, Any]:
        """Return the x and z in metres of a place on the earth, or of arrays of them."""
        north = checked_numbers("latitude", latitude, 90, "degrees", allow_nan=True)
        east = checked_numbers("longitude", longitude, 360, "degrees", allow_nan=True)
        return needed_chart(self).to_xz(*_together(north, east))

    def to_lat_lon(self, x: ArrayLike, z: ArrayLike) -> tuple[Any, Any]:
        """Return the latitude and longitude in degrees of a place, or of arrays of them."""
        east = checked_numbers("x", x, MAX_POSITION_M, "m", allow_nan=True)
        south = checked_numbers("z", z, MAX_POSITION_M, "m", allow_nan=True)
        return needed_chart(self).to_lat_lon(*_together(east, south))

    @model_validator(mode="after")
    def _ripples_are_affordable(self) -> Self:
        if self.ripples is not None:
            check_ripple_work(self.ripples, self.water.depth)
        return self

    @model_validator(mode="after")
    def _formulas_fit_a_shader(self) -> Self:
        formulas = [layer.height for layer in self.waves if isinstance(layer, FormulaLayer)]
        steps = sum(len(parse_formula(formula)) for formula in formulas)
        if len(formulas) > 1 and steps > MAX_FORMULA_STEPS:
            limit = f"the limit for several is {MAX_FORMULA_STEPS}"
            raise KeyedError(("waves",), f"the formulas take {steps} steps in all, and {limit}")
        return self

    @model_validator(mode="after")
    def _files_share_a_map_and_a_clock(self, info: ValidationInfo) -> Self:
        check_places(self, info.context or {})
        return self

    @model_validator(mode="after")
    def _objects_go_together(self) -> Self:
        check_together(self.objects, body_names(self)[len(self.objects) :])
        return self

    @model_validator(mode="after")
    def _named_objects_are_there(self) -> Self:
        tables: dict[tuple[str | int, ...], Table] = {("camera",): self.camera}
        tables |= {("keyframes", index): each for index, each in enumerate(self.keyframes)}
        for path, table in tables.items():
            for key, name in named_objects(table).items():
                try:
                    mount_index(name, body_names(self))
                except SceneError as error:
                    raise KeyedError((*path, key), str(error)) from None
        return self

    @model_validator(mode="after")
    def _keyframes_fit_the_lens(self) -> Self:
        for index, keyframe in enumerate(self.keyframes):
            if keyframe.fov is not None:
                check_fov(("keyframes", index, "fov"), keyframe.fov, self.camera.projection)
        return self

    @model_validator(mode="after")
    def _keyframes_are_in_order(self) -> Self:
        for index in range(1, len(self.keyframes)):
            if self.keyframes[index].time - self.keyframes[index - 1].time < 1e-6:
                raise KeyedError(("keyframes", index, "time"), "must be later than the one before")
        changes_of(self)
        return self


def _together(first: Floats, second: Floats) -> tuple[Floats, ...]:
    try:
        return np.broadcast_arrays(first, second)
    except ValueError:
        raise SceneError(f"shapes {first.shape} and {second.shape} do not broadcast") from None


@remember_few
def body_names(scene: Scene) -> list[str]:
    """Return the names of a scene's objects, then of its buoys, and then of its traffic."""
    buoys = (f"buoy-{index}" for index in range(len(scene.buoys)))
    return [*names_of(scene.objects), *buoys, *vessel_names(scene)]


def own_count(scene: Scene) -> int:
    """Return how many of `body_names` come before those of the traffic."""
    return len(scene.objects) + len(scene.buoys)


def has_land(scene: Scene) -> bool:
    """Whether it has any islands or coasts."""
    return bool(scene.islands or scene.coasts)


def checked_seed(seed: int) -> int:
    """An argument that stands for a scene's seed."""
    return checked_table(Scene, {"seed": seed}, "argument").seed
