"""The parts that the schema is made of: an immutable table, and keys with a range and a unit."""

import datetime
import re
import reprlib
from typing import Annotated, Any, NoReturn

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ocean.arrays import Floats
from ocean.errors import SceneError

MAX_POSITION_M = 1e8
MAX_TIME_S = 1e11

_SRGB_TOE = 0.04045


class Table(BaseModel):
    """One TOML table. Immutable, hashable, and strict about unknown keys."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,  # Most are only ever built as a part of `Scene`.
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )


class KeyedError(ValueError):
    """Raised by a table's validator, to blame one key below the table."""

    def __init__(self, path: tuple[str | int, ...], complaint: str) -> None:
        super().__init__(complaint)
        self.path = path


class FrozenDict(dict[str, Any]):
    """A table whose keys the user chooses. Immutable and hashable, like the rest of a scene."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a scene cannot be changed; load_scene(scene, overrides) gives a copy")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def plain(value: Any) -> Any:
    """Turn NumPy scalars and arrays into Python's own, which strict validation accepts."""
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def number(low: float, high: float, unit: str = "", default: Any = ...) -> Any:
    """A numeric key. Strict, since lax validation would take `true` for 1."""
    return Field(default, ge=low, le=high, strict=True, json_schema_extra={"unit": unit})


def bearing(default: Any) -> Any:
    """A compass bearing, clockwise from north."""
    return number(-720, 720, "degrees", default)


def checked_numbers(
    name: str, value: Any, limit: float, unit: str, allow_nan: bool = False
) -> Floats:
    """An argument as float64, after the kind of check that a scene's keys get."""
    complaint = f"{name} must be a number within {f'{limit:,.0f} {unit}'.strip()} of zero"
    try:
        given = np.asarray(value)
    except ValueError:
        raise SceneError(f"{complaint}, not a ragged list") from None
    if given.dtype.kind not in "iuf":
        raise SceneError(f"{complaint}, not {reprlib.repr(value)}")
    numbers = given.astype(float)
    refused = (np.abs(numbers) > limit) | (np.isnan(numbers) & (not allow_nan))
    if refused.any():
        raise SceneError(f"{complaint}, not {numbers[refused][0]:g}")
    return numbers


def checked_number(name: str, value: Any, limit: float, unit: str) -> float:
    """Return an argument as one number within the limit, or raise `SceneError`."""
    if isinstance(value, float) and abs(value) <= limit:
        return value
    numbers = checked_numbers(name, value, limit, unit)
    if numbers.ndim:
        raise SceneError(f"{name} must be one number, not {reprlib.repr(value)}")
    return float(numbers)


def _lower_case(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _bytes_from_hex(value: Any) -> Any:
    """Decode "#rrggbb", and leave anything else for the validator to judge."""
    is_hex = isinstance(value, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", value)
    return list(bytes.fromhex(value[1:])) if is_hex else value


def _linear_from_hex(value: Any) -> Any:
    if (decoded := _bytes_from_hex(value)) is value:
        return value
    encoded = np.array(decoded) / 255
    curve = ((encoded + 0.055) / 1.055) ** 2.4
    return np.where(encoded <= _SRGB_TOE, encoded / 12.92, curve).tolist()


def _as_utc_text(value: Any) -> Any:
    """TOML's own dates, and any ISO 8601 text, become one spelling."""
    if not isinstance(value, str | datetime.date):
        return value
    try:
        moment = datetime.datetime.fromisoformat(str(value).strip().upper().removesuffix(" UTC"))
        moment = moment.astimezone(datetime.UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise ValueError(
            f'must be a date and time such as "2020-06-08T03:50", not {value!r}'
        ) from None
    return moment.replace(tzinfo=None).isoformat(timespec="seconds")


AnyCase = BeforeValidator(_lower_case)
UtcText = Annotated[str, BeforeValidator(_as_utc_text)]
Coordinate = Annotated[float, number(-MAX_POSITION_M, MAX_POSITION_M, "m")]
Point = tuple[Coordinate, Coordinate]
Fraction = Annotated[float, number(0, 1)]
Colour = Annotated[
    tuple[Fraction, Fraction, Fraction],
    BeforeValidator(_linear_from_hex),
    Field(json_schema_extra={"alternative": 'an sRGB "#rrggbb"'}),
]
Byte = Annotated[int, number(0, 255)]
ScreenColour = Annotated[
    tuple[Byte, Byte, Byte],
    BeforeValidator(_bytes_from_hex),
    Field(json_schema_extra={"alternative": '"#rrggbb"'}),
]
