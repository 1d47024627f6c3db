"""Dotted keys such as `waves.0.speed`, and the `KEY=VALUE` text that sets them."""

import contextlib
import tomllib
from typing import Any

from ocean.errors import SceneError
from ocean.scene.problems import KeyPath

_MAX_INDEX_DIGITS = 9


def parse_assignment(text: str) -> tuple[str, Any]:
    """Split `KEY=VALUE`. The value is TOML; a list needs no brackets, and a word no quotes."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise SceneError(f"--set {text}: write KEY=VALUE, such as sky.sun_elevation=20")
    return key, parse_value(value)


def parse_value(value: str) -> Any:
    """The `VALUE` of such an assignment."""
    for spelling in (value, value.lower(), f"[{value}]" if "," in value else value):
        with contextlib.suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {spelling}")["value"]
    with contextlib.suppress(ValueError):
        return float(value)  # TOML has no `.5` or `5.`.
    return value


def split_key(key: str) -> KeyPath:
    """The steps of a dotted key, with list indices as numbers."""
    steps = [step.strip().lower() for step in str(key).split(".")]
    if not all(steps):
        raise SceneError(f"'{key}' is not a dotted key such as sky.sun_elevation")
    return tuple(int(step) if _is_index(step) else step for step in steps)


def _is_index(step: str) -> bool:
    return step.isascii() and step.isdigit() and len(step) <= _MAX_INDEX_DIGITS


def merge(below: Any, above: Any) -> Any:
    """Lay one value over another: tables merge, and everything else replaces."""
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    if str(above.get("model", below.get("model"))).lower() != str(below.get("model")).lower():
        return above  # The keys of one model may mean nothing to another.
    return below | {key: merge(below.get(key), value) for key, value in above.items()}


def assign(container: Any, path: KeyPath, value: Any, done: KeyPath = ()) -> Any:
    """A copy of `container` with `value` laid over whatever is at `path`."""
    if not path:
        return merge(container, value)
    step, rest = path[0], path[1:]
    where = ".".join(map(str, done))
    if isinstance(container, list):
        if not isinstance(step, int) or step > len(container):
            raise SceneError(
                f"{where} is a list of {len(container)}, so the next part of the key must be "
                f"an index below {len(container)}, or {len(container)} to add to it"
            )
        old = container[step] if step < len(container) else None
        return [*container[:step], assign(old, rest, value, (*done, step)), *container[step + 1 :]]
    table = {} if container is None else container
    if not isinstance(table, dict):
        raise SceneError(f"{where} is a single value, with no '{step}' in it")
    return table | {str(step): assign(table.get(str(step)), rest, value, (*done, step))}
