"""What differs between the records of two pictures."""

import contextlib
import math
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ocean.scene import Scene
from ocean.scene.keys import Node, child, schema_of

_LONGEST_VALUE = 60  # Characters.
_ROUNDING = 1e-9


class Change(NamedTuple):
    """A dotted key, and its two values as text."""

    key: str
    before: str
    after: str


def changed_keys(stored: Mapping[str, Any], present: Mapping[str, Any]) -> list[Change]:
    """Return the scene's keys that differ, and `size` and `quality`. No file is read."""
    before, after = _keys_of(stored), _keys_of(present)
    return list(_changes((), before, after, schema_of(Scene))) if before and after else []


def changed_software(stored: Mapping[str, Any], present: Mapping[str, Any]) -> list[Change]:
    """Return `driver` and Ocean's `version`, where they differ."""
    return [
        Change(key, str(stored[key]), str(present[key]))
        for key in ("driver", "version")
        if key in stored and stored[key] != present[key]
    ]


def _keys_of(record: Mapping[str, Any]) -> dict[str, Any]:
    """A frame may have been given a time and a camera other than its scene's."""
    with contextlib.suppress(KeyError, TypeError, AttributeError, ValueError):
        keys = tomllib.loads(record["scene"])
        keys |= {name: record[name] for name in ("time", "size", "quality")}
        moves = keys.get("keyframes") or {"mount", "look_at"} & set(keys["camera"])
        if not moves:  # Otherwise the camera follows from other keys.
            keys["camera"] = {
                key: each for key, each in record["camera"].items() if each is not None
            }
        return keys
    return {}


def _changes(path: tuple[str, ...], before: Any, after: Any, node: Node) -> Iterator[Change]:
    if before is None and "default" in node:  # The key is newer than the picture.
        before = node["default"]
    if _is_list_of_tables(before) and _is_list_of_tables(after):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    if isinstance(before, dict) and isinstance(after, dict):
        node = child(node, after["model"]) or node if "oneOf" in node else node
        for key in {**after, **before}:
            inner = child(node, key) or {}
            yield from _changes((*path, str(key)), before.get(key), after.get(key), inner)
    elif not _are_equal(before, after):
        yield Change(".".join(path), _as_text(before), _as_text(after))


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _are_equal(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple) and isinstance(after, list | tuple):
        return len(before) == len(after) and all(map(_are_equal, before, after))
    if isinstance(before, float) and isinstance(after, float):
        return math.isclose(before, after, rel_tol=0, abs_tol=_ROUNDING)
    return bool(before == after)


def _as_text(value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, dict):
        return str(value.get("model", "a table"))
    if isinstance(value, list | tuple):
        text = f"[{', '.join(map(_as_text, value))}]"
    else:
        text = (
            f"{value:.{6 if abs(value) < 1 else 12}g}" if isinstance(value, float) else str(value)
        )
    text = text.lower() if isinstance(value, bool) else text
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
