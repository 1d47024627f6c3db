"""Reads a table's JSON Schema to say which keys exist and what each allows."""

import functools
import json
from typing import Any

import numpy as np
import pydantic
from numpy.typing import NDArray
from pydantic import BaseModel

from ocean.cache import recall

Node = dict[str, Any]
"""The JSON Schema of one key or table."""


@functools.cache
def schema_of(table: type[BaseModel]) -> Node:
    """The table's JSON Schema, with references filled in and optional keys unwrapped."""

    def encoded() -> NDArray[np.uint8]:
        return np.frombuffer(json.dumps(table.model_json_schema()).encode(), np.uint8)

    schema = json.loads(recall((table, pydantic.VERSION), encoded).tobytes())
    flattened: Node = _flatten(schema, schema.pop("$defs", {}))
    return flattened


def _flatten(node: Any, definitions: dict[str, Node]) -> Any:
    if isinstance(node, list):
        return [_flatten(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | _without(node, "$ref")
    elif "anyOf" in node:
        # TOML has no null, so an optional key is described by its other half.
        return _flatten(node["anyOf"][0] | _without(node, "anyOf"), definitions)
    elif "oneOf" in node and "alternative" in node:
        return _flatten(node["oneOf"][0] | _without(node, "oneOf"), definitions)
    return {name: _flatten(value, definitions) for name, value in node.items()}


def _without(node: Node, name: str) -> Node:
    return {key: value for key, value in node.items() if key != name}


def variants(node: Node) -> dict[str, Node]:
    """The tables that a `model` key chooses between, by name. Empty for any other node."""
    return {table["properties"]["model"]["const"]: table for table in node.get("oneOf", [])}


def child(node: Node, step: str | int) -> Node | None:
    """The node one key, index or model name further down, if there is one."""
    if isinstance(step, int):
        item: Node | None = node["prefixItems"][0] if "prefixItems" in node else node.get("items")
        return item
    if isinstance(node.get("additionalProperties"), dict):
        any_key: Node = node["additionalProperties"]
        return any_key
    return variants(node).get(step) or node.get("properties", {}).get(step)


def allowed(node: Node) -> str:
    """What a key accepts, worded to follow "must be"."""
    if "alternative" in node:
        return f"{allowed(_without(node, 'alternative'))}, or {node['alternative']}"
    kind = node.get("type", "object")
    if "enum" in node:
        return " or ".join(f'"{choice}"' for choice in node["enum"])
    if kind in ("number", "integer"):
        return f"{'a whole number' if kind == 'integer' else 'a number'} {number_range(node)}"
    if "prefixItems" in node:
        item = node["prefixItems"][0]
        numbers = "whole numbers" if item["type"] == "integer" else "numbers"
        ranges = ", and then ".join(dict.fromkeys(map(number_range, node["prefixItems"])))
        return f"a list of {node['maxItems']} {numbers} {ranges}"
    if "names" in node:
        return f"a file's path, or one of {', '.join(node['names'])}"
    if node.get("format") == "path":
        return "a file's path"
    if isinstance(node.get("additionalProperties"), dict):
        return f"a table in which each value is {allowed(node['additionalProperties'])}"
    if "enum" in node.get("items", {}):
        return f"a list of {allowed(node['items'])}"
    if kind == "array":
        return f"a list of at most {node['maxItems']} tables"
    return {"boolean": "true or false", "string": "text", "object": "a table"}[kind]


def number_range(node: Node) -> str:
    """Such as "from 0 to 30 m"."""
    low, high = (f"{node[bound]:,.12g}" for bound in ("minimum", "maximum"))
    return f"from {low} to {high} {node['unit']}".rstrip()
