"""`Form`: a control for every key of the scene. It is made from the schema, so it lacks none."""

import re
from pathlib import Path
from typing import Any

from slimgui import imgui

from ocean.scene.keys import Node, allowed, variants
from ocean.scene.overrides import parse_value
from ocean.scene.problems import KeyPath
from ocean.viewer.panel import widgets
from ocean.viewer.panel.editor import Editor
from ocean.viewer.panel.starters import file_key
from ocean.viewer.panel.widgets import Edit, Scale

# A key that is not here is called by its own name.
_PLAIN_NAMES = {
    "hs": "Wave height",
    "tp": "Peak period",
    "gamma": "Peak sharpness",
    "force": "Beaufort force",
    "fov": "Field of view",
    "f_stop": "F-stop",
    "utc": "Date and time, UTC",
    "mount": "Mounted on",
    "center": "Centre",
    "center_of_gravity": "Centre of gravity",
    "displace": "Displace by",
    "half_life": "Half-life",
}
_SHORT_UNITS = {"degrees": "°"}
_LINK_SENTENCE = re.compile(r"\s*\[[^]]*]\([^)]*\) says more\.")

# What a number's box says while its key is left out, where Ocean does not then choose a value.
_ABSENT = {"moon_elevation": "none", "depth": "deep", "fetch": "endless"}
_ABSENT |= dict.fromkeys(("latitude", "longitude", "f_stop"), "none")

_LEAST_GIST_X = 130.0
_PAGE = 20  # The tables of a list that are shown together.
_PATH_WIDTH = 280.0
_NEW_COLOUR = (255, 255, 255)
_BRANCH = imgui.TreeNodeFlags.FRAME_PADDING | imgui.TreeNodeFlags.ALLOW_OVERLAP


def name_of(key: str) -> str:
    """Such as "Sun elevation"."""
    return _PLAIN_NAMES.get(key) or key.replace("_", " ").capitalize()


def label_of(key: str, node: Node) -> str:
    """Return a key's name and unit."""
    unit = node.get("prefixItems", [node])[0].get("unit")
    return f"{name_of(key)} ({_SHORT_UNITS.get(unit, unit)})" if unit else name_of(key)


def summary_of(node: Node) -> str:
    """Return a key's description in the schema, as plain text."""
    text = " ".join(_LINK_SENTENCE.sub("", node.get("description", "")).split())
    return text.replace("`", "").replace("\u2212", "-")


def tip_of(path: KeyPath, node: Node) -> str:
    """What it means, and how it is written in a file."""
    return f"{summary_of(node)}\n\n{'.'.join(map(str, path))}: {allowed(node)}".strip()


class Form:
    """A change may remove what is being shown, so each value is looked up as it is needed."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._pages: dict[KeyPath, int] = {}
        self._just_added: KeyPath = ()

    def section(self, key: str, node: Node, gist: str) -> None:
        """One of the scene's own tables or lists, under a heading that ends in its gist."""
        right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail()[0]
        is_open, _ = imgui.collapsing_header(f"{name_of(key)}###{key}")
        widgets.tooltip(summary_of(node) or summary_of(node.get("items", {})))
        imgui.same_line(max(right - imgui.calc_text_size(gist)[0], _LEAST_GIST_X))
        imgui.text_disabled(gist)
        if is_open:
            imgui.push_id(key)
            self._contents((key,), node)
            imgui.pop_id()

    def row(self, path: KeyPath, node: Node, label: str = "") -> None:
        """One key's label, its control, and a button that resets it once it has changed."""
        editor = self._editor
        value, first = editor.value_at(path), editor.first_value_at(path, node)
        imgui.push_id(str(path[-1]))
        widgets.label(label or label_of(str(path[-1]), node), tip_of(path, node))
        edit = _control(value, node, _ABSENT.get(str(path[-1]), "auto"))
        if edit and edit.value is None:
            edit = Edit(node.get("default", first))
        if value != first and widgets.reset_button(widgets.as_text(first) or widgets.LEFT_OUT):
            edit = Edit(first)
        if edit:
            editor.set(path, edit.value, reads_file=_may_be_a_file(node))
        imgui.pop_id()

    def _contents(self, path: KeyPath, node: Node) -> None:
        if "items" in node:
            self._list(path, node)
        elif "properties" in node:
            self._table(path, node)
        else:
            self._names(path, node)

    def _table(self, path: KeyPath, node: Node) -> None:
        if node.get("default", {}) is None:
            is_changed, is_on = imgui.checkbox("On", self._editor.value_at(path) is not None)
            if is_changed:
                self._editor.switch(path, node, is_on)
        for key, each in node["properties"].items():
            if self._editor.value_at(path) is None or "const" in each:
                continue
            if not is_branch(each):
                self.row((*path, key), each)
            elif imgui.tree_node(key, name_of(key), _BRANCH):
                self._contents((*path, key), each)
                imgui.tree_pop()

    def _list(self, path: KeyPath, node: Node) -> None:
        tables = self._editor.value_at(path)
        if "or_path" in node and not isinstance(tables, tuple):
            self.row(path, {"type": "string", "format": "path", "default": None}, "CSV file")
        if isinstance(tables, str):
            return
        for index in self._page(path, len(tables or ())):
            if self._item((*path, index), node["items"], tables[index]):
                self._editor.remove(path, index, node)
                break
        if imgui.button("Add"):
            self._just_added = (*path, len(tables or ()))
            if variants(node["items"]) or file_key(node["items"]):
                imgui.open_popup("kinds")
            else:
                self._editor.add(path, node["items"])
        if imgui.begin_popup("kinds"):
            self._kinds(path, node["items"])
            imgui.end_popup()

    def _page(self, path: KeyPath, count: int) -> range:
        if count <= _PAGE:
            return range(count)
        first = min(self._pages.get(path, 0), count - _PAGE)
        widgets.label("Show from", f"{_PAGE} of the {count:,} are shown at a time.")
        imgui.set_next_item_width(widgets.control_width())
        flags = imgui.SliderFlags.ALWAYS_CLAMP
        _, self._pages[path] = imgui.slider_int("##page", first, 0, count - _PAGE, flags=flags)
        return range(first, first + _PAGE)

    def _item(self, path: KeyPath, node: Node, table: Any) -> bool:
        """Whether it is to be removed."""
        model = getattr(table, "model", "")
        if path == self._just_added:
            imgui.set_next_item_open(True)
            self._just_added = ()
        imgui.push_id(str(path[-1]))
        right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail()[0]
        title = getattr(table, "name", None) or Path(model or getattr(table, "file", "")).name
        if not title and isinstance(time := getattr(table, "time", None), float):
            title = f"at {time:g} s"
        is_open = imgui.tree_node("table", f"{path[-1]}  {title}", _BRANCH)
        padding = 2 * imgui.get_style().frame_padding[0]
        imgui.same_line(right - imgui.calc_text_size("Remove")[0] - padding)
        is_removed = imgui.button("Remove")
        if is_open:
            self._table(path, variants(node).get(model, node))
            imgui.tree_pop()
        imgui.pop_id()
        return is_removed

    def _kinds(self, path: KeyPath, node: Node) -> None:
        """What can be added: a wave model, a built-in object, or a file."""
        kinds = variants(node) or {"": node}
        for name, kind in kinds.items():
            if not file_key(kind):
                if imgui.selectable(name)[0]:
                    self._editor.add(path, kind)
                widgets.tooltip(summary_of(kind))
        for name, kind in kinds.items():
            if key := file_key(kind):
                self._file_kind(path, kind, kind["properties"][key], name)

    def _file_kind(self, path: KeyPath, kind: Node, file: Node, name: str) -> None:
        for built_in in file.get("names", ()):
            if imgui.selectable(built_in)[0]:
                self._editor.add(path, kind, built_in)
        typed = widgets.text_box("", _PATH_WIDTH, f"{name or 'A file'}: type its path")
        widgets.tooltip(summary_of(file))
        if typed and typed.value:
            self._editor.add(path, kind, typed.value)
            imgui.close_current_popup()

    def _names(self, path: KeyPath, node: Node) -> None:
        """A table whose keys the user chooses: colours by name, or a keyframe's settings."""
        table, values = dict(self._editor.value_at(path) or {}), node["additionalProperties"]
        are_numbers, width = values["type"] == "number", widgets.control_width()
        for name, value in list(table.items()):
            imgui.push_id(name)
            widgets.label(name, summary_of(node))
            if (
                edit := widgets.number(value, None, width)
                if are_numbers
                else _control(value, values)
            ):
                self._editor.replace_names(path, table | {name: edit.value})
            if widgets.reset_button("none"):
                del table[name]
                self._editor.replace_names(path, table)
            imgui.pop_id()
        widgets.label("Add", summary_of(node))
        typed = widgets.text_box("", width, "key = value" if are_numbers else "a name")
        if typed and typed.value:
            name, _, text = typed.value.partition("=") if are_numbers else (typed.value, "", "")
            value = parse_value(text.strip()) if are_numbers else _NEW_COLOUR
            self._editor.replace_names(path, table | {name.strip(): value})


def is_branch(node: Node) -> bool:
    """Whether it holds other keys, and is not a single value."""
    return node.get("type") == "object" or "enum" not in node.get("items", {"enum": ()})


def _may_be_a_file(node: Node) -> bool:
    return node.get("format") == "path"


def _control(value: Any, node: Node, left_out: str = "auto") -> Edit | None:
    kind, width = node["type"], widgets.control_width()
    if "enum" in node:
        automatic = [widgets.LEFT_OUT] if node.get("default", "") is None else []
        return widgets.choice(value, [*automatic, *node["enum"]], width)
    if kind == "boolean":
        is_changed, is_on = imgui.checkbox("##on", value)
        return Edit(is_on) if is_changed else None
    if kind in ("number", "integer"):
        return widgets.number(value, Scale.of(node), width, kind == "integer", left_out)
    if kind == "string" and "alternative" in node:
        return widgets.number(value, None, width, hint="none")
    if kind == "string":
        return widgets.text_box(value or "", width, "none")
    if "items" in node:
        return widgets.choices(value, node["items"]["enum"])
    parts = node["prefixItems"]
    if "#rrggbb" in node.get("alternative", ""):
        return widgets.colour(value, width, is_bytes=parts[0]["type"] == "integer")
    return widgets.vector(value, len(value or parts), least_step=0.1 if parts[0]["unit"] else 0.001)
