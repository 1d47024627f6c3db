"""`Panel`: the window at the left, and the order of what is in it."""

from slimgui import imgui

from ocean.render.core.quality import QUALITIES
from ocean.scene import Scene
from ocean.scene.files import built_in_scenes
from ocean.scene.keys import schema_of
from ocean.viewer.album import Album
from ocean.viewer.panel import widgets
from ocean.viewer.panel.editor import Editor
from ocean.viewer.panel.favourites import Favourites
from ocean.viewer.panel.form import Form, is_branch
from ocean.viewer.panel.groups import GROUPS, Group, gist_of
from ocean.viewer.panel.starters import with_quake
from ocean.viewer.session import Session

_CORNER = (12, 12)
_WIDTHS = (290, 380)  # In a narrow window, and in a wide one.
_WINDOW_SHARE = 0.33
_FLAGS = (
    imgui.WindowFlags.NO_TITLE_BAR
    | imgui.WindowFlags.NO_MOVE
    | imgui.WindowFlags.ALWAYS_AUTO_RESIZE
    | imgui.WindowFlags.NO_NAV
)
_PLACED = {"time", "version", *(key for group in GROUPS for key in group.keys)}
_IDLE_TAB, _OPEN_TAB, _HEADING = 0.35, 1.0, 0.3  # Their opacities.


class Panel:
    """The side panel. Each frame lays it out afresh, and acts on what the user did in it."""

    def __init__(self, session: Session, album: Album) -> None:
        self.frame_seconds = 0.0
        self.has_popup = False
        self._session, self._album = session, album
        editor = Editor(session)
        self._favourites, self._form = Favourites(editor), Form(editor)
        self._far_corner = (0.0, 0.0)
        self._closes_popup = False
        self._group: Group | None = None

    def covers(self, point: tuple[float, float]) -> bool:
        """While a list is open, a press anywhere is the panel's, which closes it."""
        edges = zip(_CORNER, point, self._far_corner, strict=True)
        return self.has_popup or all(near <= each < far for near, each, far in edges)

    def close_popup(self) -> None:
        """In the next frame."""
        self.has_popup, self._closes_popup = False, True

    def show(self) -> float:
        """Gives its right edge."""
        tallest = max(imgui.get_io().display_size[1] - 2 * _CORNER[1], 1)
        imgui.set_next_window_pos(_CORNER)
        share = _WINDOW_SHARE * imgui.get_io().display_size[0]
        width = round(min(max(share, _WIDTHS[0]), _WIDTHS[1]))
        imgui.set_next_window_size_constraints((width, 0), (width, tallest))
        imgui.begin("Ocean", flags=_FLAGS)
        if self._closes_popup:
            imgui.set_window_focus()  # That closes whatever is open over it.
            self._closes_popup = False
        imgui.begin_disabled(self._session.is_working)
        self._show_favourites()
        self._show_buttons()
        self._show_tabs()
        if self._group:
            self._show_group(self._group)
        imgui.end_disabled()
        if not (imgui.is_any_item_active() or imgui.is_mouse_down(imgui.MouseButton.LEFT)):
            self._session.live.end_edit()
        height = imgui.get_window_size()[1]
        self._far_corner = (_CORNER[0] + width, _CORNER[1] + height)
        self.has_popup = imgui.is_popup_open("", imgui.PopupFlags.ANY_POPUP)
        imgui.end()
        return self._far_corner[0]

    def _show_favourites(self) -> None:
        self._show_scenes()
        self._favourites.sea_state()
        self._favourites.time_of_day()
        sky = schema_of(Scene)["properties"]["sky"]["properties"]
        self._form.row(("sky", "cloud_cover"), sky["cloud_cover"], "Clouds")
        self._favourites.water()
        self._favourites.time()

    def _show_scenes(self) -> None:
        session = self._session
        sources = list(dict.fromkeys([next(iter(session.visited)), *built_in_scenes()]))
        sources += [source for source in session.visited if source not in sources]
        imgui.push_id("scene")
        widgets.label("Scene", "Each keeps its edits while another is shown.")
        if edit := widgets.choice(session.live.source, sources, widgets.control_width()):
            session.later(session.pick_scene, edit.value)
        imgui.pop_id()

    def _show_buttons(self) -> None:
        session, album = self._session, self._album
        flight = "Stop" if album.recorder else "Record"
        for label, tip, command in (
            ("Save", "Save this view as a scene file (F2)", album.save_view),
            (flight, "Save the camera's path as keyframes (K)", album.toggle_recording),
            ("Undo", "Take back the last edit (Ctrl+Z)", session.undo),
            ("Reset", "Go back to the scene as it was loaded", session.reset),
            ("Quake", "Start an earthquake where the camera looks", self._start_quake),
        ):
            if imgui.button(label):
                session.later(command)
            widgets.tooltip(tip)
            imgui.same_line()
        imgui.new_line()
        imgui.spacing()

    def _show_tabs(self) -> None:
        """A second click closes a tab, which leaves the panel small."""
        imgui.separator()
        for group in GROUPS:
            opacity = _OPEN_TAB if group is self._group else _IDLE_TAB
            imgui.push_style_color(imgui.Col.BUTTON, (*group.tint, opacity))
            if imgui.button(group.name):
                self._group = None if group is self._group else group
            imgui.pop_style_color()
            imgui.same_line()
        imgui.new_line()

    def _show_group(self, group: Group) -> None:
        nodes = schema_of(Scene)["properties"]
        keys = group.keys or [key for key in nodes if key not in _PLACED]
        imgui.push_style_color(imgui.Col.HEADER, (*group.tint, _HEADING))
        for key in sorted(keys, key=lambda each: not is_branch(nodes[each])):
            if is_branch(nodes[key]):
                self._form.section(key, nodes[key], gist_of(self._session.scene, key))
            else:
                self._form.row((key,), nodes[key])
        imgui.pop_style_color()
        if not group.keys:
            self._show_quality()

    def _show_quality(self) -> None:
        resolution = self._session.resolution
        imgui.push_id("quality")
        widgets.label("Quality", "Automatic keeps the viewer fluid, and sharpens a paused view.")
        chosen = resolution.chosen.name if resolution.chosen else None
        if edit := widgets.choice(chosen, [widgets.LEFT_OUT, *QUALITIES], widgets.control_width()):
            resolution.chosen = QUALITIES.get(edit.value)
        imgui.pop_id()
        level = resolution.level
        imgui.text_disabled(
            f"{self.frame_seconds * 1000:.1f} ms a frame: {level.quality.name} at {level.scale:.0%}"
        )

    def _start_quake(self) -> None:
        session = self._session
        shaken = with_quake(session.scene, session.pilot.seen_from, session.clock.now())
        session.edit({"ripples": shaken})
