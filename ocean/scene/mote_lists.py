"""The list that a mote source gives, from a JSON file or from Python."""

import functools
import json
import reprlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from ocean.errors import SceneError
from ocean.formats.files import FileStamp, file_stamp, read_text
from ocean.scene.fields import MAX_TIME_S, plain

MAX_MOTES = 1_000_000

_MAX_FILE_MB = 200
_EXPECTED = {
    "id": "text or a whole number",
    "kind": "text",
    "position": "a list of 2 numbers",
    "lifetime": "a positive number of seconds",
    "scale": "a number from 0 to 100",
    "self": "true or false",
}

_Number = Annotated[float, BeforeValidator(plain), Field(strict=True)]


class MoteEntry(BaseModel):
    """One mote. Other keys are ignored, so a program's own records can be passed as they are."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )

    id: Annotated[str, BeforeValidator(plain)]
    kind: Annotated[str, Field(strict=True)] = ""
    position: Annotated[tuple[_Number, _Number] | None, BeforeValidator(plain)] = None
    lifetime: Annotated[_Number, Field(gt=0, le=MAX_TIME_S)] | None = None
    scale: Annotated[_Number, Field(ge=0, le=100)] = 1.0
    is_self: Annotated[bool, BeforeValidator(plain), Field(alias="self")] = False


_ENTRIES = TypeAdapter(list[MoteEntry], config=ConfigDict(defer_build=True))


def checked_motes(listed: Any, origin: str) -> dict[str, MoteEntry]:
    """The entries by id, or a `SceneError` that says which one is wrong."""
    if isinstance(listed, Mapping | str | bytes) or not isinstance(listed, Iterable):
        example = '[{"id": "a"}]'
        raise SceneError(
            f"{origin}: must give a list such as {example}, not {reprlib.repr(listed)}"
        )
    records = [
        _without_nulls(record) for _, record in zip(range(MAX_MOTES + 1), listed, strict=False)
    ]
    if len(records) > MAX_MOTES:
        raise SceneError(f"{origin}: lists more than the limit of {MAX_MOTES:,} motes")
    try:
        entries = _ENTRIES.validate_python(records)
    except ValidationError as error:
        raise SceneError(f"{origin}: {_complaint(error, records)}") from None
    by_id: dict[str, MoteEntry] = {}
    for entry in entries:
        if by_id.setdefault(entry.id, entry) is not entry:
            raise SceneError(f"{origin}: the id {reprlib.repr(entry.id)} is listed twice")
    return by_id


def read_mote_file(path: Path) -> dict[str, MoteEntry]:
    """Return a file's motes, as the same object for as long as the file is unchanged."""
    return _read_mote_file(path, file_stamp(path))


@functools.lru_cache(maxsize=4)
def _read_mote_file(path: Path, stamp: FileStamp) -> dict[str, MoteEntry]:
    text = read_text(path, _MAX_FILE_MB)
    try:
        listed = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SceneError(f"{path}: not valid JSON: {error}") from None
    return checked_motes(listed, str(path))


def _without_nulls(record: Any) -> Any:
    """Keys may be in any letter case, and a null is a key left out."""
    if not isinstance(record, Mapping):
        return record
    return {str(key).lower(): value for key, value in record.items() if value is not None}


def _complaint(error: ValidationError, records: list[Any]) -> str:
    index, *keys = error.errors()[0]["loc"]
    record = records[int(index)]
    if not keys:
        return f"mote {index} must be an object with an id, not {reprlib.repr(record)}"
    key = str(keys[0])
    given = f"not {reprlib.repr(record[key])}" if key in record else "and is missing"
    return f"mote {index}: {key} must be {_EXPECTED[key]}, {given}"
