"""Turns a table's cells into a scene's values, by what each column's key expects."""

import re
from typing import Any

from ocean.errors import SceneError, suggest
from ocean.scene import Scene
from ocean.scene.keys import Node, child, schema_of, variants
from ocean.scene.overrides import parse_value, split_key

_SPACES = "[ \u00a0\u202f']"
_WHOLE = r"[-+]?[1-9][0-9]{0,2}"
_SPACED_THOUSANDS = re.compile(rf"{_WHOLE}({_SPACES}[0-9]{{3}})+([.,][0-9]+)?")
_DOTTED_THOUSANDS = re.compile(rf"{_WHOLE}(\.[0-9]{{3}})+(,[0-9]+)?")
_COMMA_THOUSANDS = re.compile(rf"{_WHOLE}(,[0-9]{{3}})+(\.[0-9]+)?")
_ONE_MARK = re.compile(rf"{_WHOLE}[.,][0-9]{{3}}")
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]{1,3})?")
_LONGEST_NUMBER = 60


def key_kind(key: str) -> str:
    """A dotted key's JSON Schema type. Raises `SceneError` if no scene has that key."""
    nodes = [schema_of(Scene)]
    for step in split_key(key):
        tables = [each for node in nodes for each in (variants(node).values() or [node])]
        if not (nodes := [below for table in tables if (below := child(table, step))]):
            known = dict.fromkeys(name for table in tables for name in table.get("properties", {}))
            hint = suggest(str(step), known) if known else "a list takes an index, as in waves.0.hs"
            raise SceneError(f"'{key}' is no scene key; {hint}")
    return _kind(nodes[0])


def cell_value(text: str, kind: str, decimal_mark: str | None) -> Any:
    """`decimal_mark` is the table's, where that is known."""
    if kind == "string":
        return text
    text = text.replace("\u2212", "-")
    if kind in ("number", "integer") and (number := _number(text, decimal_mark)) is not None:
        return int(number) if number.is_integer() else number
    if kind == "numbers" and not text.startswith("#"):
        return _numbers(text.strip("[]() "), decimal_mark)
    return parse_value(text)


def decimal_mark_in(text: str) -> str | None:
    """The mark in a number that can be read in only one way."""
    has_one = _NUMBER.fullmatch(text) and not _ONE_MARK.fullmatch(text)
    return next((mark for mark in ".," if has_one and mark in text), None)


def _kind(node: Node) -> str:
    if "prefixItems" in node:
        return "numbers"
    return str(node.get("type", "object"))


def _numbers(text: str, decimal_mark: str | None) -> list[Any]:
    """`0,25,0`, `0, 2.5, 0`, `0 2,5 0` and `0; 2,5; 0` are all three numbers."""
    separator = next((each for each in (r"\s*;\s*", r",\s+", r"\s+") if re.search(each, text)), ",")
    return [cell_value(part, "number", decimal_mark) for part in re.split(separator, text)]


def _number(text: str, decimal_mark: str | None) -> float | None:
    if len(text) > _LONGEST_NUMBER:
        return None
    if _ONE_MARK.fullmatch(text):
        if text[-4] == (decimal_mark or "."):
            return float(text.replace(",", "."))
        whole, decimal = text.replace(text[-4], ""), f"{text[:-4]}{decimal_mark or '.'}{text[-3:]}"
        raise SceneError(f"'{text}' could be {whole} or {decimal}; write one of those")
    if _SPACED_THOUSANDS.fullmatch(text):
        text = re.sub(_SPACES, "", text)
    elif _DOTTED_THOUSANDS.fullmatch(text):
        text = text.replace(".", "")
    elif _COMMA_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
