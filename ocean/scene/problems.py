"""Turns pydantic's errors into short sentences that name the key and what it allows."""

import contextlib
import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ocean.errors import TAKES_A_POINT, SceneError, suggest
from ocean.scene.fields import plain
from ocean.scene.keys import Node, allowed, child, schema_of, variants

KeyPath = tuple[str | int, ...]

_Table = TypeVar("_Table", bound=BaseModel)


@dataclass(frozen=True)
class Problem:
    """One mistake in a scene."""

    path: KeyPath
    complaint: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.complaint}"


def checked_table(table: type[_Table], keys: dict[str, Any], name: str) -> _Table:
    """A table from the keyword arguments of the class `name`, checked as a scene's would be."""
    with refused_as(name, table):
        return table.model_validate({key: plain(value) for key, value in keys.items()})


@contextlib.contextmanager
def refused_as(name: str, table: type[BaseModel]) -> Iterator[None]:
    """Turns a failed validation of `table` into a `SceneError` that blames `name`."""
    try:
        yield
    except ValidationError as error:
        lines = [f"{name}: {problem}" for problem in explain(error, table)]
        raise SceneError("\n".join(lines)) from None


def explain(error: ValidationError, table: type[BaseModel]) -> list[Problem]:
    """One problem for each distinct mistake that validating `table` found."""
    problems = [_explain_one(details, schema_of(table)) for details in error.errors()]
    return list(dict.fromkeys(problems))


def _explain_one(details: ErrorDetails, root: Node) -> Problem:
    path, parent, node = _follow(details["loc"], root)
    kind, given = details["type"], details["input"]
    if node is None:
        return Problem(path, f"unknown key; {_suggest_key(str(path[-1]), parent, root)}")
    if kind in ("union_tag_invalid", "union_tag_not_found"):
        return Problem((*path, "model"), _model_complaint(given, node))
    if kind == "value_error":
        error = details["ctx"]["error"]
        return Problem((*path, *getattr(error, "path", ())), str(error))
    if kind == "missing" and isinstance(path[-1], int):
        return Problem(path[:-1], f"must be {allowed(parent)}, not {_show(given)}")
    if kind == "missing" and not isinstance(details["loc"][-1], int):
        return Problem(path, f"is missing; it must be {allowed(node)}")
    if isinstance(given, dict) and "items" in node:
        name = ".".join(map(str, path))
        return Problem(path, f"must be {allowed(node)}; write [[{name}]], not [{name}]")
    if node.get("type") == "number" and _is_a_number_with_a_comma(given):
        return Problem(path, f"must be {allowed(node)}, not {_show(given)}; {TAKES_A_POINT}")
    if kind == "too_long":
        return Problem(path, f"must be {allowed(node)}, not {len(given)}")
    return Problem(path, f"must be {allowed(node)}, not {_show(given)}")


def _is_a_number_with_a_comma(given: Any) -> bool:
    """`--set` reads 1,6 as a list."""
    text = ",".join(map(str, given)) if isinstance(given, list) else str(given)
    return bool(re.fullmatch(r"[-+]?\d+,\d+", text))


def _follow(location: KeyPath, root: Node) -> tuple[KeyPath, Node, Node | None]:
    """The path as a user writes it, the schema of its parent, and its own if it has one."""
    path: list[str | int] = []
    parent = node = root
    for step in location:
        if step == "points" and "or_path" in node:
            continue  # pydantic's name for the alternative that is a list.
        is_index = isinstance(step, int) and "prefixItems" in node
        if "alternative" in node and "items" not in node and not is_index:
            break  # The rest only names the alternative that failed.
        # pydantic puts a layer's model name in the location, though no key has that name.
        if step not in variants(node):
            path.append(step)
        below = child(node, step)
        if below is None:
            return tuple(path), node, None
        parent, node = node, below
    return tuple(path), parent, node


def _suggest_key(key: str, table: Node, root: Node) -> str:
    """A key that is spelt right but put in the wrong table is as common as a misspelt one."""
    if table is not root and (key == "base" or key in root["properties"]):
        return f"'{key}' belongs at the top of the file, before any table"
    homes = [name for name, node in root["properties"].items() if child(node, key)]
    if table is root and homes:
        return f"did you mean '{homes[0]}.{key}'?"
    return suggest(key, table["properties"])


def _model_complaint(layer: Any, node: Node) -> str:
    if not isinstance(layer, dict) or "model" not in layer:
        return f"is missing; choose from {', '.join(variants(node))}"
    return f"unknown model {_show(layer['model'])}; {suggest(str(layer['model']), variants(node))}"


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "a table" if isinstance(value, dict) else reprlib.repr(value)
