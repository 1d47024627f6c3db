"""`Editor`: carries the panel's changes to the scene, the camera and the clock."""

from pathlib import Path
from typing import Any

from ocean.errors import SceneError
from ocean.scene import load_scene
from ocean.scene.camera import named_objects
from ocean.scene.fields import MAX_TIME_S, checked_number
from ocean.scene.keyframes import with_path
from ocean.scene.keys import Node
from ocean.scene.problems import KeyPath
from ocean.viewer.drops import is_addition
from ocean.viewer.panel.starters import file_key, starter
from ocean.viewer.session import Session, without_source
from ocean.world.rig import Rig


class Editor:
    """The camera and the time that it shows are the present ones, and not the scene's first."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def value_at(self, path: KeyPath) -> Any:
        """As it is now."""
        if path[0] == "camera":
            return _look_up(self.session.pilot.flight.camera, path[1:])
        if path == ("time",):
            return round(self.session.clock.now(), 1)
        return _look_up(self.session.scene, path)

    def first_value_at(self, path: KeyPath, node: Node) -> Any:
        """As it was loaded, or else the key's default."""
        live = self.session.live
        table, loaded = (_look_up(scene, path[:-1]) for scene in (live.scene, live.as_loaded))
        if type(loaded) is type(table) and _model_of(loaded) == _model_of(table):
            return _look_up(loaded, path[-1:])
        default = node.get("default", self.value_at(path))
        return tuple(default) if isinstance(default, list) else default

    def set(self, path: KeyPath, value: Any, reads_file: bool = False) -> None:
        """Or else say why not."""
        session, overrides = self.session, {_dotted(path): value}
        try:
            if path == ("time",):
                session.jump_to(checked_number("time", value, MAX_TIME_S, "s"))
            elif path[0] == "camera":
                flight = session.pilot.flight
                overrides = {"camera": flight.camera} | overrides
                flight.camera = load_scene(session.scene, overrides).camera
            elif reads_file:
                session.edit_slowly(overrides)
            else:
                session.edit(overrides)
        except SceneError as error:
            session.notices.complain(without_source(error))

    def add(self, path: KeyPath, node: Node, file: str | None = None) -> None:
        """Put a new table with that schema at the end of a list."""
        session, key = self.session, file_key(node)
        if key and file in node["properties"][key].get("names", ()):
            session.add_built_in(str(file))
        elif file and path[0] != "waves" and is_addition(Path(file)):
            session.later(self._add_file, Path(file))
        else:
            tables = self.value_at(path) or ()
            keys = starter(session, path, node, tables[-1] if tables else None)
            keys |= {key: file} if key else {}
            self.set(path, [*tables, keys], reads_file=bool(key))

    def switch(self, path: KeyPath, node: Node, is_on: bool) -> None:
        """Give the scene an optional table, or take it away."""
        self.set(path, starter(self.session, path, node) if is_on else None)

    def remove(self, path: KeyPath, index: int, node: Node) -> None:
        """Take a table out of the list at a path."""
        session = self.session
        if path[0] == "objects":
            session.leave_helm()
        tables = self.value_at(path)
        rest = tables[:index] + tables[index + 1 :]
        overrides: dict[str, Any] = {_dotted(path): rest or node["default"]}
        if path in (("objects",), ("buoys",)):  # The rest move up, so a name may be another's.
            if named_objects(session.pilot.flight.camera):
                session.pilot.fly_free()
            if Rig.of(scene := session.scene).bodies(scene):
                weather = with_path(scene.keyframes, [])
                overrides |= {"camera": session.pilot.seen_from, "keyframes": weather}
        session.edit(overrides)

    def replace_names(self, path: KeyPath, table: dict[str, Any]) -> None:
        """Set a table whose keys the user chooses. Tables merge, so the old one goes first."""
        self.session.edit({_dotted(path): None, _dotted(path[:-1]): {path[-1]: table}})

    def _add_file(self, path: Path) -> None:
        """A coast that is dropped replaces the others, but one that is added joins them."""
        session = self.session
        others = session.scene.coasts
        session.open_file(path)
        if others and (coasts := session.scene.coasts) != others:
            session.edit({"coasts": [*others, *coasts]})


def _dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def _model_of(table: Any) -> Any:
    return getattr(table, "model", None)


def _look_up(value: Any, path: KeyPath) -> Any:
    """None where there is no such key."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, tuple) and step < len(value) else None
        else:
            value = value.get(step) if isinstance(value, dict) else getattr(value, step, None)
    return value
