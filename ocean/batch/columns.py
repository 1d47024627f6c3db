"""Tells a table's columns apart: scene keys, mistyped keys, and notes of the user's own."""

import difflib
import functools
import itertools
import re
from collections.abc import Iterator
from typing import Any

from ocean.errors import SceneError, suggest
from ocean.formats.tables.cells import Marks, number_in, numbers_in
from ocean.scene import Scene
from ocean.scene.keys import Node, child, schema_of, variants
from ocean.scene.overrides import parse_value, split_key

OWN_COLUMNS = ("name", "scene")
SPLIT_COLUMN = "split"  # It is carried into the manifest, as a note is.

# How alike two spellings must be for one to count as a slip for the other. Among the many words
# that keys end in, chance likenesses are common.
_LIKE_A_KEY, _LIKE_A_LAST_WORD = 0.75, 0.85
_THREE_NUMBERS = re.compile(r"[\[( ]*([-+\u2212]?\.?\d[\d.eE]*([,; ]+|[\]) ]*$)){3,6}")
_UNIT = re.compile(r"\s*[(\[][^0-9].*[)\]]$")


def key_kind(key: str) -> str:
    """A dotted key's JSON Schema type. Raises `SceneError` if no scene has that key."""
    nodes = [schema_of(Scene)]
    for step in split_key(key):
        tables = [each for node in nodes for each in (variants(node).values() or [node])]
        if not (nodes := [below for table in tables if (below := child(table, step))]):
            known = dict.fromkeys(name for table in tables for name in table.get("properties", {}))
            hint = suggest(str(step), known) if known else "a list takes an index, as in waves.0.hs"
            raise SceneError(f"'{key}' is no scene key; {hint}")
    if "or_path" in nodes[0]:
        return "string"
    if nodes[0].get("type") == "string" and "alternative" in nodes[0]:
        return "name or numbers"
    return "numbers" if "prefixItems" in nodes[0] else str(nodes[0].get("type", "object"))


def is_known(column: str) -> bool:
    """Whether it is one of `OWN_COLUMNS` or a scene key."""
    try:
        return column in OWN_COLUMNS or bool(key_kind(column))
    except SceneError:
        return False


def check_is_a_note(column: str) -> None:
    """Refuse an unknown column that is near a key, since passing over it would draw a wrong sea."""
    tables = schema_of(Scene)["properties"]
    first, dot, rest = column.partition(".")
    if dot and rest and _nearest(first.strip(), list(tables), _LIKE_A_KEY):
        key_kind(column)
    spelling = re.sub(r"[\W_]+", "_", _UNIT.sub("", column)).strip("_")
    if key := _key_like(spelling):
        raise SceneError(
            f"'{column}' is no scene key; did you mean '{key}'? "
            f"If it is a note of your own, call it 'note {column}'"
        )


def _key_like(spelling: str) -> str | None:
    if spelling.startswith("note_"):
        return None
    by_whole = {key.replace(".", "_"): key for key in (*OWN_COLUMNS, *_every_key())}
    # An object's keys are everyday words, such as "label" and "model", which notes have too.
    keys = [key for key in reversed(_every_key()) if not key.startswith("objects.")]
    by_last_word = {key.rpartition(".")[2]: key for key in keys}
    short = [key for key in by_whole.values() if "." not in key]
    spellings = by_last_word | by_whole
    nearest = _nearest(spelling, list(spellings), _LIKE_A_LAST_WORD)
    first_word = spelling.partition("_")[0]
    begun = (
        key for word, key in spellings.items() if "_" in spelling and word.startswith(spelling)
    )
    named = (key for key in by_whole.values() if first_word == key.partition(".")[0] != "name")
    guesses = (spellings.get(nearest or ""), _nearest(spelling, short, _LIKE_A_KEY))
    measure = by_last_word[first_word] if first_word in ("hs", "tp") else None
    return next(filter(None, itertools.chain(guesses, begun, named, [measure])), None)


def _nearest(word: str, choices: list[str], likeness: float) -> str | None:
    return next(iter(difflib.get_close_matches(word, choices, 1, likeness)), None)


@functools.cache
def _every_key() -> tuple[str, ...]:
    return tuple(_keys_under(schema_of(Scene), ()))


def _keys_under(node: Node, path: tuple[str, ...]) -> Iterator[str]:
    if "items" in node and "prefixItems" not in node:
        yield from _keys_under(node["items"], (*path, "0"))
    elif tables := [each for each in variants(node).values() or [node] if "properties" in each]:
        for table in tables:
            for name, below in table["properties"].items():
                yield from _keys_under(below, (*path, name))
    else:
        yield ".".join(path)


def cell_value(text: str, kind: str, marks: Marks) -> Any:
    """`kind` is the JSON Schema type of the column's key, or "numbers" for a list of them."""
    if kind == "name or numbers":
        kind = "numbers" if _THREE_NUMBERS.fullmatch(text) else "string"
    if kind == "string" or (kind == "numbers" and text.isalpha()):
        return text
    text = text.replace("\u2212", "-")
    if kind in ("number", "integer") and (number := number_in(text, marks)) is not None:
        return int(number) if number.is_integer() else number
    if kind == "numbers" and not text.startswith("#"):
        return [cell_value(part, "number", marks) for part in numbers_in(text, kind)]
    return parse_value(text)
