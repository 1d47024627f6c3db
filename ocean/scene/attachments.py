"""Files that a scene names. Their paths are made absolute as each document is read."""

import abc
import os
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, Field, ValidationInfo, model_validator

from ocean.formats.files import find_file
from ocean.scene.fields import Table
from ocean.scene.keys import Node, child, schema_of

ATTACHMENT = Field(min_length=1, json_schema_extra={"format": "path"})
"""Marks a key whose text names a file."""

Contents = dict[Hashable, Hashable]
"""What has been read, by the keys that asked for it. It is the context of a scene's validation."""


class ReadingTable(Table):
    """Keeps what it read from a file, so it outlives the file, and compares by that content."""

    _READING_KEYS: ClassVar[tuple[str, ...]]
    _content: Any = None

    @abc.abstractmethod
    def _read(self, context: Contents) -> Hashable: ...

    def _context(self) -> Contents:
        """What a copy of its scene is to be validated with."""
        return {self._request: self._content}

    @property
    def _request(self) -> Hashable:
        return tuple(getattr(self, key) for key in self._READING_KEYS)

    @property
    def _identity(self) -> Hashable:
        return self._content, *(value for key, value in self if key not in self._READING_KEYS)

    @model_validator(mode="after")
    def _keeps_its_content(self, info: ValidationInfo) -> Self:
        context = info.context or {}
        self._content = self._content or context.get(self._request) or self._read(context)
        return self

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


_Reading = TypeVar("_Reading", bound=ReadingTable)


def content_of(table: ReadingTable) -> Any:
    """What it read. This is no attribute, since a scene's attributes are public."""
    return table._content


def with_content(table: _Reading, content: Hashable, **keys: Any) -> _Reading:
    """Return a copy that has read something else, and has other keys."""
    copy = table.model_copy(update=keys)
    copy._content = content
    return copy


def is_fresh(table: ReadingTable, context: Contents) -> bool:
    """Return whether it has just read its file, and is not a copy of one that had."""
    return table._request not in context


def contents_in(value: Any) -> Contents:
    """All that a scene, or a part of one, has read."""
    if isinstance(value, ReadingTable):
        return value._context()
    if not isinstance(value, Table | tuple):
        return {}
    parts = dict(value).values() if isinstance(value, Table) else value
    return {request: read for part in parts for request, read in contents_in(part).items()}


def anchored(value: Any, node: Node | None, folder: Path) -> Any:
    """A copy of a value with that schema, in which every file is found from `folder`."""
    if node is None:
        return value
    if _names_a_file(value, node):
        return str((find_file(os.fspath(value), folder) or folder / value).absolute())
    if isinstance(value, list):
        return [anchored(item, child(node, 0), folder) for item in value]
    if isinstance(value, dict):
        table = child(node, str(value.get("model")).lower()) or node
        return {key: anchored(item, child(table, key), folder) for key, item in value.items()}
    return value


def _names_a_file(value: Any, node: Node) -> bool:
    """Some keys take a built-in thing's name, or a list, as well as a path."""
    is_path = node.get("format") == "path" or "or_path" in node
    is_name = isinstance(value, str) and value.strip().lower() in ("", *node.get("names", ()))
    return is_path and isinstance(value, str | os.PathLike) and not is_name


def attached_files(table: BaseModel) -> dict[str, Path]:
    """Every file that a scene names, by its dotted key."""
    return dict(attached_in(table.model_dump(exclude_none=True), schema_of(type(table))))


def attached_in(
    value: Any, node: Node | None, path: tuple[str, ...] = ()
) -> Iterator[tuple[str, Path]]:
    """Yield each file that plain tables and lists name, by its dotted key."""
    if node and _names_a_file(value, node):
        yield ".".join(path), Path(value)
    elif node and isinstance(value, dict | tuple | list):
        table = child(node, str(value.get("model"))) or node if isinstance(value, dict) else node
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from attached_in(item, child(table, key), (*path, str(key)))
