"""Builds a scene from its sources: the defaults, its bases, its own keys, then overrides."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ocean.assets import CONFIGS
from ocean.errors import SceneError
from ocean.formats.spectra.ndbc import companions
from ocean.scene.attachments import Contents, anchored, attached_files, attached_in, contents_in
from ocean.scene.camera import Camera
from ocean.scene.fields import plain
from ocean.scene.files import DEFAULT_SCENE, find_scene, read_toml
from ocean.scene.keys import Node, child, schema_of
from ocean.scene.objects import SceneFolder, models_of
from ocean.scene.overrides import assign, merge, split_key
from ocean.scene.problems import KeyPath, Problem, explain
from ocean.scene.schema import FORMAT_VERSION, Scene

SceneSource = str | os.PathLike[str] | Mapping[str, Any] | Scene

_MAX_BASES = 32
_MAX_NESTING = 16
_MAX_PROBLEMS_SHOWN = 5


@dataclass(frozen=True)
class Document:
    """One source of keys, with the name that errors call it by."""

    name: str
    tables: dict[str, Any]
    path: Path | None = None
    contents: Contents = field(default_factory=dict)
    """Of a source that was a `Scene`. Its copies keep them, whatever became of the files."""


def load_scene(
    source: SceneSource = DEFAULT_SCENE, overrides: Mapping[str, Any] | None = None
) -> Scene:
    """Load a built-in scene by name, a TOML file by path, or a dict of the same shape.

    `overrides` maps dotted keys to values, such as `{"waves.0.speed": 22}`. A `Scene` may be
    the source too, which gives a changed copy of it. Raises `SceneError` for bad input.
    """
    if isinstance(source, Scene) and not overrides:
        return source
    return build_scene(read_documents(source), overrides or {})


def read_documents(
    source: SceneSource, before_reading: Callable[[Path], None] = lambda _: None
) -> list[Document]:
    """The source's own document, followed by each base in turn."""

    def read(path: Path) -> Document:
        before_reading(path)
        name = path.stem if path.parent == CONFIGS else str(path)
        return _document(name, read_toml(path), path)

    if isinstance(source, Scene | Mapping):
        chain = [_document("scene", source)]
    elif isinstance(source, str | os.PathLike):
        chain = [read(find_scene(source))]
    else:
        raise SceneError(f"a scene must be a name, a path or a dict, not {type(source).__name__}")
    while "base" in chain[-1].tables:
        chain.append(read(_find_base(chain)))
    return chain


def build_scene(
    documents: list[Document], overrides: Mapping[str, Any], here: Path = Path()
) -> Scene:
    """Merge the documents, apply the overrides, whose files are found from `here`, and validate."""
    if not isinstance(overrides, Mapping):
        raise SceneError("overrides must be a dict, such as {'sky.sun_elevation': 20}")
    tables = _merged(documents)
    for key, value in overrides.items():
        try:
            tables = assign(tables, _override_path(key), _normalise(value))
        except SceneError as error:
            raise SceneError(f"{documents[0].name} (override): {key}: {error}") from None
    try:
        tables = anchored(_cleared(tables, schema_of(Scene)), schema_of(Scene), here)
        return Scene.model_validate(tables, context=documents[0].contents | _folders(documents))
    except ValidationError as error:
        raise SceneError(_report(explain(error, Scene), documents, overrides)) from None


def files_read(documents: list[Document], scene: Scene | None = None) -> set[Path]:
    """The documents' own, those that they name even if they are not valid, and the scene's."""
    named = [path for _, path in attached_in(_merged(documents), schema_of(Scene))]
    named += attached_files(scene).values() if scene else ()
    named += [path for model in models_of(scene.objects if scene else ()) for path in model.files]
    own = {document.path for document in documents if document.path}
    return own.union(*map(companions, named))


def _folders(documents: list[Document]) -> Contents:
    """Return the folder of the scene file that names each model."""
    folders: Contents = {}
    for document in reversed(documents):
        if document.path and "objects" in document.tables:
            folder, objects = (
                document.path.absolute().parent,
                {"objects": document.tables["objects"]},
            )
            for _, path in attached_in(
                anchored(objects, schema_of(Scene), folder), schema_of(Scene)
            ):
                folders[SceneFolder(str(path))] = folder
    return folders


def _merged(documents: list[Document]) -> Any:
    tables = _normalise(Scene())
    for document in reversed(documents):
        folder = document.path.parent if document.path else Path()
        tables = merge(tables, anchored(document.tables, schema_of(Scene), folder))
    tables.pop("base", None)
    return tables


def _cleared(value: Any, node: Node | None) -> Any:
    """A copy without the keys that are None, which then have their defaults. Unknown ones stay."""
    if node and isinstance(value, list):
        return [_cleared(item, child(node, 0)) for item in value]
    if node and isinstance(value, dict):
        table = child(node, str(value.get("model")).lower()) or node
        known = ((key, item, child(table, key)) for key, item in value.items())
        return {key: _cleared(item, at) for key, item, at in known if item is not None or not at}
    return value


def _override_path(key: str) -> KeyPath:
    path = split_key(key)
    if path[0] == "base":
        raise SceneError("can be set only in a scene itself")
    if len(path) > _MAX_NESTING:
        raise SceneError("has more parts than any key")
    return path


def _document(name: str, source: Any, path: Path | None = None) -> Document:
    try:
        tables = _normalise(source)
    except SceneError as error:
        raise SceneError(f"{name}: {error}") from None
    version = tables.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise SceneError(
            f"{name}: version: this is scene format {version}, and this release of Ocean reads "
            f"up to format {FORMAT_VERSION}; upgrade Ocean to open it"
        )
    return Document(name, tables, path, contents_in(source))


def _find_base(chain: list[Document]) -> Path:
    child = chain[-1]
    base = child.tables["base"]
    if not isinstance(base, str | os.PathLike):
        raise SceneError(f"{child.name}: base: must be a scene's name or path, not {base!r}")
    try:
        path = find_scene(base, child.path.parent if child.path else Path())
    except SceneError as error:
        raise SceneError(f"{child.name}: base: {error}") from None
    if any(document.path and document.path.samefile(path) for document in chain):
        loop = " -> ".join([*(document.name for document in chain), str(path)])
        raise SceneError(f"{child.name}: base: the bases form a loop: {loop}")
    if len(chain) > _MAX_BASES:
        raise SceneError(f"{chain[0].name}: base: more than the limit of {_MAX_BASES} bases")
    return path


def _normalise(value: Any, depth: int = 0) -> Any:
    """A copy made of plain dicts and lists, with every key in lower case."""
    if depth > _MAX_NESTING:
        raise SceneError(f"tables and lists nest more than {_MAX_NESTING} deep")
    if isinstance(value, BaseModel):  # A camera with no mount takes the place of one that has.
        value = value.model_dump(exclude_none=not isinstance(value, Camera))
    value = plain(value)
    if isinstance(value, list | tuple):
        return [_normalise(item, depth + 1) for item in value]
    if not isinstance(value, Mapping):
        return value
    table: dict[str, Any] = {}
    for key, item in value.items():
        if str(key).lower() in table:
            raise SceneError(f"{key}: is given twice, in different letter case")
        table[str(key).lower()] = _normalise(item, depth + 1)
    return table


def _report(
    problems: list[Problem], documents: list[Document], overrides: Mapping[str, Any]
) -> str:
    shown = problems[:_MAX_PROBLEMS_SHOWN]
    lines = [f"{_blame(problem.path, documents, overrides)}: {problem}" for problem in shown]
    if len(problems) > len(shown):
        lines.append(f"and {len(problems) - len(shown)} more")
    return "\n".join(lines)


def _blame(path: KeyPath, documents: list[Document], overrides: Mapping[str, Any]) -> str:
    """The name of the source that had the last word on a key."""
    for key in overrides:
        if all(a == b for a, b in zip(split_key(key), path, strict=False)):
            return f"{documents[0].name} (override)"
    setters = (document for document in documents if _sets(document.tables, path))
    return next(setters, documents[0]).name


def _sets(value: Any, path: KeyPath) -> bool:
    if not path or not isinstance(value, dict):
        return True  # Lists replace, so whoever gave the list gave all that is in it.
    return path[0] in value and _sets(value[path[0]], path[1:])
