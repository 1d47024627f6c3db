"""The schema of `[[objects]]`: ships, boats and whatever else a user puts to sea."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self, cast

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from ocean.errors import SceneError, suggest
from ocean.formats.tracks import MAX_WAYPOINTS, TrackLog, read_track
from ocean.scene.attachments import ATTACHMENT, Contents, ReadingTable, content_of
from ocean.scene.fields import MAX_TIME_S, AnyCase, Colour, KeyedError, Point, bearing, number
from ocean.scene.tracks import Waypoint, first_out_of_order, waypoints_of

if TYPE_CHECKING:
    from ocean.formats.meshes.model import Model

MAX_OBJECTS = 256
BUILT_IN_LABELS = {
    "motorboat": "boat",
    "yacht": "sailboat",
    "ship": "ship",
    "liferaft": "liferaft",
    "swimmer": "swimmer",
    "tug": "tug",
    "tanker": "ship",
    "ferry": "ferry",
    "fishing_boat": "fishing_boat",
    "rib": "boat",
    "pier": "pier",
    "turbine": "turbine",
}
FIXED_MODELS = ("pier", "turbine")

LONGEST_SHIP_M = 460.0  # None was ever longer, so a file that says so has other units.


def _with_sign(axis: Any) -> Any:
    return f"+{axis}" if axis in ("x", "y", "z") else axis


def _one_line(label: str) -> str:
    if len(label.strip().splitlines()) > 1:
        raise ValueError("must be one line of text, since it is one in a list of classes")
    return label.strip()


Axis = Annotated[Literal["+x", "-x", "+y", "-y", "+z", "-z"], BeforeValidator(_with_sign), AnyCase]
_Points = Annotated[tuple[Waypoint, ...], Field(min_length=1, max_length=MAX_WAYPOINTS)]
_Track = Annotated[
    Annotated[_Points, Tag("points")] | Annotated[str, Tag("file")],
    Discriminator(lambda track: "file" if isinstance(track, str) else "points"),
]


class SceneFolder(NamedTuple):
    """In a validation's context, the key to the folder of the scene file that names a model."""

    model: str
    kind: str = "scene folder"  # It keeps this from equalling any table's request.


@dataclass(frozen=True)
class ObjectContent:
    """What an object's files held."""

    model: "Model | str"
    """A built-in one goes by its name."""
    track: tuple[Waypoint, ...] | TrackLog
    """One with dates or latitudes is still to be placed: see `track_of`."""
    scene_folder: Path | None = field(default=None, compare=False, repr=False)


class SeaObject(ReadingTable):
    """Something that floats, sails and leaves a wake. [Objects](objects.md) says more."""

    model: str = Field(
        min_length=1, json_schema_extra={"format": "path", "names": list(BUILT_IN_LABELS)}
    )
    """A file is a .glb, .gltf, .obj, .stl or .ply."""
    assets: Annotated[str, ATTACHMENT] | None = None
    """One more folder from which the model's file may take its textures, materials and data."""
    name: Annotated[str, Field(min_length=1, strict=True)] | None = None
    """A name that no other object has. Left out, its index as text."""
    label: Annotated[str, Field(strict=True), AfterValidator(_one_line)] | None = None
    """The class in data sets. Left out, a built-in model's own, or "object". `""` gives none."""
    position: Point = (0.0, 0.0)
    """x and z at the time `start`."""
    start: float = number(-MAX_TIME_S, MAX_TIME_S, "s", 0.0)
    """The time at which it is there. Set it when the clock is Unix time."""
    heading: float = bearing(0.0)
    """Where the bow points."""
    speed: float = number(-100, 100, "m/s", 0.0)
    """Along the heading, at all times."""
    top_speed: float | None = number(0.01, 100, "m/s", None)
    """At full throttle, when it is steered. Left out, it is guessed from the hull."""
    length: float | None = number(0.05, 2000, "m", None)
    """Scales the model to this, bow to stern. Left out, the file's units are metres."""
    forward: Axis = "+z"
    """The file's axis that points to the bow."""
    up: Axis = "+y"
    """The file's axis that points up."""
    draft: float | None = number(0, 500, "m", None)
    """How far its keel is below the still waterline. Left out, it is guessed; or for a fixed
    model that reaches both above and below its own 0, that is the waterline."""
    center_of_gravity: float | None = number(-500, 500, "m", None)
    """The height above the still waterline. Left out, it is low enough to keep the hull upright."""
    pitch_gyradius: float | None = number(0.001, 2000, "m", None)
    """Left out, a quarter of the length."""
    roll_gyradius: float | None = number(0.001, 2000, "m", None)
    """Left out, 0.35 of the beam."""
    floats: bool = Field(default=True, strict=True)
    """If not, it stands still against the waves, as a platform or a wreck does."""
    wake: float = number(0, 10, "", 1.0)
    """Multiplies its wake."""
    colour: Colour | None = None
    """For a file with no materials, and a built-in model's hull."""
    variant: int = number(0, 2**32 - 1, "", 0)
    """Seeds a built-in model's paint, proportions, cargo and wear."""
    sails: bool = Field(default=True, strict=True)
    """Whether a yacht's are set, or else furled."""
    drifts: bool = Field(default=False, strict=True)
    """Whether the current and the wind carry it, from `position` at the time `start`."""
    track: _Track | None = Field(
        default=None, json_schema_extra={"alternative": "a CSV or GPX file's path", "or_path": True}
    )
    """Points that it sails through, in place of `position`, `heading` and `speed`."""

    _READING_KEYS = ("model", "assets", "track")

    @property
    def is_afloat(self) -> bool:
        """Whether it `floats`, which a built-in structure never does."""
        return self.floats and self.model.strip().lower() not in FIXED_MODELS

    def _read(self, context: Contents) -> ObjectContent:
        folder = cast(Path | None, context.get(SceneFolder(self.model)))
        return ObjectContent(self._read_model(folder), self._read_track(), folder)

    def _context(self) -> Contents:
        folder = self._content.scene_folder
        return super()._context() | ({SceneFolder(self.model): folder} if folder else {})

    def _read_track(self) -> tuple[Waypoint, ...] | TrackLog:
        if isinstance(self.track, str):
            log = read_track(path := Path(self.track))
            return log if log.is_dated or log.is_geographic else waypoints_of(log, path)
        if (index := first_out_of_order(self.track or ())) is not None:
            raise KeyedError(("track", index, "time"), "must be later than the one before")
        return self.track or ()

    def _read_model(self, scene_folder: Path | None) -> "Model | str":
        if (name := self.model.strip().lower()) in BUILT_IN_LABELS:
            return name
        if not (path := Path(self.model)).suffix:
            hint = suggest(path.name, BUILT_IN_LABELS)
            raise SceneError(f"'{path.name}' is no built-in model, and no model's file; {hint}")
        from ocean.formats.meshes.reading import read_model

        return read_model(path, tuple(Path(each) for each in (scene_folder, self.assets) if each))

    @model_validator(mode="after")
    def _fits_its_model(self) -> Self:
        if self.forward[1] == self.up[1]:
            raise KeyedError(("forward",), f"must be another axis than `up`, which is {self.up}")
        if self.drifts and (self.track or not self.is_afloat):
            raise KeyedError(("drifts",), "is only for what floats, and has no `track`")
        if isinstance(model := content_of(self).model, str):
            return self
        extents = model.extents
        if not (along := extents["xyz".index(self.forward[1])]):
            raise KeyedError(("forward",), "is an axis along which the model has no length")
        if self.length is None and max(extents) > LONGEST_SHIP_M:
            raise KeyedError(
                ("length",),
                f"is needed: {Path(self.model).name} would be {max(extents):,.0f} m across, and "
                f"{along:,.0f} m long, so its units are probably centimetres or millimetres",
            )
        return self


def names_of(objects: tuple[SeaObject, ...]) -> list[str]:
    """Each one's own, or else its index."""
    return [each.name or str(index) for index, each in enumerate(objects)]


def label_of(item: SeaObject) -> str:
    """Return an object's class in data sets."""
    if item.label is not None:
        return item.label
    return BUILT_IN_LABELS.get(item.model.strip().lower(), "object")


def check_together(objects: tuple[SeaObject, ...], other_names: list[str]) -> None:
    """Refuse objects that share a name, or have too many triangles between them."""
    owners = {"camera": "the camera"} | {
        name: "a buoy" if name.startswith("buoy-") else "a vessel of the traffic"
        for name in other_names
    }
    for index, name in enumerate(names_of(objects)):
        if name in owners:
            raise KeyedError(("objects", index, "name"), f"'{name}' is taken by {owners[name]}")
        owners[name] = f"object {index}"
    if models := models_of(objects):
        from ocean.formats.meshes.model import MAX_TRIANGLES

        if (count := sum(model.triangle_count for model in models)) > MAX_TRIANGLES:
            limit = f"the limit is {MAX_TRIANGLES:,}"
            raise KeyedError(("objects",), f"have {count:,} triangles in all, and {limit}")


def models_of(objects: tuple[SeaObject, ...]) -> "list[Model]":
    """One for each that was read from a file."""
    models = (content_of(each).model for each in objects)
    return [model for model in models if not isinstance(model, str)]
