"""The schema of `[[waves]]`: one table for each wave model."""

import datetime
import math
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ocean.formats.spectra.directions import Spreading
from ocean.formats.spectra.formats import Format
from ocean.formats.spectra.record import Choice, MeasuredRecord, find_record
from ocean.scene.attachments import ATTACHMENT, Contents, ReadingTable
from ocean.scene.fields import AnyCase, Table, UtcText, bearing, number
from ocean.scene.formula import MAX_FORMULA_CHARACTERS, parse_formula

DEFAULT_DIRECTION = 0.0
DEFAULT_SPREAD = 21.0


class SinCosLayer(Table):
    """The surface `amplitude * sin(x/scale + speed*t) * cos(z/scale + speed*t)`."""

    model: Literal["sincos"]
    amplitude: float = number(0, 1000, "m", 20.0)
    """The height of a crest."""
    scale: float = number(0.01, 100_000, "m", 100.0)
    """The distance over which the phase grows by one radian."""
    speed: float = number(-100, 100, "rad/s", 1.0)
    """How fast the phase grows."""


class GerstnerLayer(Table):
    """One wave whose water moves in orbits. At phase 0 a crest is on the origin at t = 0."""

    model: Literal["gerstner"]
    amplitude: float = number(0, 100, "m", 0.8)
    """The height of a crest."""
    wavelength: float = number(0.05, 100_000, "m", 40.0)
    """From crest to crest. With `water.depth` it sets the wave's speed."""
    direction: float = bearing(DEFAULT_DIRECTION)
    """The compass bearing that it comes from."""
    steepness: float = number(0, 2, "", 0.5)
    """The horizontal orbit as a share of the amplitude. 0 is a pure cosine."""
    phase: float = number(-720, 720, "degrees", 0.0)
    """Added to the cosine's argument."""

    @model_validator(mode="after")
    def _crests_do_not_loop(self) -> Self:
        widest_orbit = self.wavelength / math.tau
        if self.steepness * self.amplitude > widest_orbit:
            raise ValueError(
                "the crests would loop over themselves: steepness * amplitude must be at most "
                f"wavelength / 2 pi, which is {widest_orbit:.3g} m"
            )
        return self


class JonswapLayer(Table):
    """A sea state as forecasts give it."""

    model: Literal["jonswap"]
    hs: float = number(0, 30, "m")
    """The significant wave height: four standard deviations of the surface."""
    tp: float = number(0.5, 30, "s")
    """The period at the spectrum's peak."""
    direction: float = bearing(DEFAULT_DIRECTION)
    """The compass bearing that the waves come from."""
    gamma: float = number(1, 20, "", 3.3)
    """How sharp the peak is: 1 for a fully developed sea, 5 or more for swell."""
    spread: float = number(2, 90, "degrees", DEFAULT_SPREAD)
    """The width of the fan of directions at the peak. Small values give long crests."""
    choppiness: float = number(0, 2, "", 1.0)
    """Sideways motion as a share of the vertical. It sharpens crests and flattens troughs."""


class WindLayer(Table):
    """The sea that a wind raises."""

    model: Literal["wind"]
    speed: float = number(0, 40, "m/s")
    """The wind's speed 10 m above the water."""
    direction: float = bearing(DEFAULT_DIRECTION)
    """The compass bearing that the wind comes from."""
    fetch: float | None = number(10, 10_000_000, "m", None)
    """The stretch of water that the wind has blown over. Left out, the sea is fully developed."""
    choppiness: float = number(0, 2, "", 1.0)
    """Sideways motion as a share of the vertical. It sharpens crests and flattens troughs."""


class BeaufortLayer(Table):
    """The wind and the sea of a force on the Beaufort scale, as the WMO gives them."""

    model: Literal["beaufort"]
    force: float = number(0, 12)
    """Fractions are allowed."""
    direction: float = bearing(DEFAULT_DIRECTION)
    """The compass bearing that the wind comes from."""
    choppiness: float = number(0, 2, "", 1.0)
    """Sideways motion as a share of the vertical. It sharpens crests and flattens troughs."""


class MeasuredLayer(ReadingTable):
    """A spectrum from a buoy or a wave model. It needs the `spectra` extra."""

    model: Literal["measured"]
    file: Annotated[str, ATTACHMENT]
    """For NDBC's text files, any files of directions beside it are read too."""
    time: UtcText | None = None
    """In UTC, such as `"2020-06-08T03:50"`. The nearest record is used. Left out, the newest."""
    follows_clock: bool = Field(default=False, strict=True)
    """Whether the sea blends from record to record. It is at `time`, or the oldest, at time 0."""
    site: Annotated[int, number(0, 10**9)] | str | None = Field(
        default=None, json_schema_extra={"alternative": "a site's name"}
    )
    """Which place in the file, counted from 0. Left out, the first that is not on land."""
    format: Annotated[Format, AnyCase] | None = None
    """Left out, it is recognised from the content."""
    spreading: Annotated[Spreading, AnyCase] | None = None
    """How a buoy's harmonics become directions. Left out, it depends on the format."""
    direction: float | None = bearing(None)
    """Turns the sea so that its peak waves come from here. Left out, it is as measured."""
    choppiness: float = number(0, 2, "", 1.0)
    """Sideways motion as a share of the vertical. It sharpens crests and flattens troughs."""

    _READING_KEYS = ("file", "time", "follows_clock", "site", "format", "spreading")

    @property
    def record(self) -> str:
        """The file, time, site and Hs of the record that is used."""
        return str(self._content)

    def _read(self, context: Contents) -> MeasuredRecord:
        time = datetime.datetime.fromisoformat(self.time) if self.time else None
        choice = Choice(time, self.site, self.format, self.spreading, self.follows_clock)
        return find_record(Path(self.file), choice)


def _is_a_formula(text: str) -> str:
    if len(text) > MAX_FORMULA_CHARACTERS:
        raise ValueError(f"is longer than the limit of {MAX_FORMULA_CHARACTERS:,} characters")
    parse_formula(text)
    return text


def _number_as_text(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else value


class FormulaLayer(Table):
    """A surface of your own."""

    model: Literal["formula"]
    height: Annotated[str, BeforeValidator(_number_as_text), AfterValidator(_is_a_formula)]
    """Arithmetic on `x`, `z` and `t`, in metres and seconds."""


def _model_in_lower_case(layer: Any) -> Any:
    if isinstance(layer, dict) and isinstance(layer.get("model"), str):
        return {**layer, "model": layer["model"].lower()}
    return layer


WaveLayer = Annotated[
    SinCosLayer
    | GerstnerLayer
    | JonswapLayer
    | WindLayer
    | BeaufortLayer
    | MeasuredLayer
    | FormulaLayer,
    Field(discriminator="model"),
    BeforeValidator(_model_in_lower_case),
]
