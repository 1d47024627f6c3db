"""The schemas of `[camera]` and `[sensor]`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from numpy.typing import ArrayLike
from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from ocean.errors import SceneError, suggest
from ocean.scene import opencv
from ocean.scene.fields import AnyCase, Coordinate, KeyedError, Table, bearing, number, plain
from ocean.scene.problems import refused_as

NO_DISTORTION = (0.0, 0.0, 0.0, 0.0, 0.0)
USUAL_FLOW_INTERVAL_S = 1 / 30

_LARGEST = opencv.LARGEST_COEFFICIENT
_Distortion = Annotated[
    tuple[float, ...],
    BeforeValidator(opencv.coefficients),
    WithJsonSchema(
        {
            "type": "array",
            "prefixItems": [
                {"type": "number", "minimum": -_LARGEST, "maximum": _LARGEST, "unit": ""}
            ]
            * 5,
            "maxItems": 5,
            "alternative": "4 or 8 of them",
        }
    ),
]
_Share = Annotated[float, number(-2, 3)]

_Kelvins = Annotated[float, number(2000, 20_000, "K")]
_Gain = Annotated[float, number(1e-6, 1e9)]


def _index_as_text(name: Any) -> Any:
    return str(name) if type(name) is int else name


_Name = Annotated[str, Field(min_length=1), BeforeValidator(_index_as_text)]
Target = Annotated[
    _Name | tuple[Coordinate, Coordinate, Coordinate] | None,
    Field(json_schema_extra={"alternative": "[x, y, z]"}),
]
Focus = Annotated[
    Annotated[float, number(0.01, 1e8, "m")] | Annotated[str, Field(min_length=1)] | None,
    Field(json_schema_extra={"alternative": "an object's name"}),
]


def check_fov(path: tuple[str | int, ...], fov: float, projection: str) -> None:
    """Hold a pinhole to its narrower range. Raises `KeyedError`."""
    least, most = opencv.FOV_DEGREES
    if projection == "pinhole" and fov > most:
        allowed = f"a number from {least} to {most} degrees"
        raise KeyedError(path, f"must be {allowed}, not {fov:g}; a fisheye may reach 360")


class Camera(Table):
    """Where the picture is taken from, and through what lens. [Cameras](cameras.md) says more."""

    position: tuple[Coordinate, Coordinate, Coordinate] = (0.0, 10.0, 0.0)
    """x east, y up, z south."""
    heading: float = bearing(0.0)
    """The compass bearing that it looks to."""
    pitch: float = number(-90, 90, "degrees", -5.0)
    """Positive looks up."""
    roll: float = number(-360, 360, "degrees", 0.0)
    """Positive dips the camera's right side."""
    fov: float = number(*opencv.WIDE_FOV_DEGREES, "degrees", 40.0)
    """The vertical field of view, before any distortion. A pinhole's is at most 170."""
    look_at: Target = None
    """The name of an object, or a place in the world. It takes the place of heading and pitch."""
    mount: _Name | None = None
    """The name of an object that carries it. Its position and angles are in that one's frame."""
    stabilised: bool = Field(default=False, strict=True)
    """Whether it follows its mount's place and heading, but not its pitch and roll."""
    projection: Annotated[Literal["pinhole", "fisheye", "equirectangular"], AnyCase] = "pinhole"
    """The kind of lens. An equirectangular picture is the whole sphere, and ignores `fov`."""
    image_circle: float | None = number(1, 360, "degrees", None)
    """The angle across all that a fisheye shows. Left out, it is `fov`, and at least 180."""
    distortion: _Distortion = NO_DISTORTION
    """OpenCV's k1, k2, p1, p2 and k3, and perhaps k4, k5 and k6. A fisheye has k1 to k4."""
    principal_point: tuple[_Share, _Share] = (0.5, 0.5)
    """As shares of the picture's width and height, from its top left corner."""
    pixel_aspect: float = number(0.1, 10, "", 1.0)
    """The focal length across, over that down: fx / fy."""
    f_stop: float | None = number(0.5, 64, "", None)
    """The f-number, for a sensor 24 mm high. Left out, all is sharp."""
    focus: Focus = None
    """How far away things are sharp. Left out, it is at what `look_at` names, or else infinity."""

    def __init__(
        self,
        position: Any = (0, 10, 0),
        heading: float = 0,
        pitch: float = -5,
        roll: float = 0,
        fov: float = 40,
        *,
        mount: str | int | None = None,
        stabilised: bool = False,
        distortion: ArrayLike = NO_DISTORTION,
        principal_point: ArrayLike = (0.5, 0.5),
        pixel_aspect: float = 1,
        projection: str = "pinhole",
        image_circle: float | None = None,
        look_at: str | int | ArrayLike | None = None,
        focus: float | str | None = None,
        f_stop: float | None = None,
    ) -> None:
        given = {"position": position, "heading": heading, "pitch": pitch, "roll": roll, "fov": fov}
        given |= {"mount": mount, "stabilised": stabilised, "distortion": distortion}
        given |= {"principal_point": principal_point, "pixel_aspect": pixel_aspect}
        given |= {"projection": projection, "image_circle": image_circle, "look_at": look_at}
        given |= {"focus": focus, "f_stop": f_stop}
        with refused_as("Camera", Camera):
            super().__init__(**{key: plain(value) for key, value in given.items()})

    # Keeps pydantic from calling the above for a scene's table, whose errors name the file.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    @model_validator(mode="after")
    def _lens_fits_its_projection(self) -> Self:
        check_fov(("fov",), self.fov, self.projection)
        if self.projection == "fisheye" and any(self.distortion[4:]):
            raise KeyedError(("distortion",), "must be a fisheye's four numbers, k1 to k4")
        if self.projection == "equirectangular" and any(self.distortion):
            raise KeyedError(("distortion",), "must be left out of an equirectangular picture")
        return self

    @staticmethod
    def from_opencv(
        intrinsics: ArrayLike,
        size: tuple[int, int],
        world_to_camera: ArrayLike,
        distortion: ArrayLike | None = None,
        projection: str = "pinhole",
    ) -> "Camera":
        """The camera that has those matrices in a picture of that width and height."""
        projection = Camera(projection=projection).projection
        keys = opencv.lens_keys(intrinsics, size, projection) | opencv.pose_keys(world_to_camera)
        keys["projection"] = projection
        return Camera(**keys, distortion=NO_DISTORTION if distortion is None else distortion)


def camera_with(camera: Camera, **changes: Any) -> Camera:
    """A copy with some keys changed. Raises `SceneError`."""
    return Camera(**(dict(camera) | changes))


def named_objects(aimed: Any) -> dict[str, str]:
    """Return the objects that a camera or a keyframe names, by key."""
    values = {key: getattr(aimed, key, None) for key in ("mount", "look_at", "focus")}
    return {key: value for key, value in values.items() if isinstance(value, str)}


def mount_index(mount: str, names: Sequence[str]) -> int:
    """Which of the things afloat it names."""
    if mount in names:
        return names.index(mount)
    if mount.isdecimal() and int(mount) < len(names):
        return int(mount)
    hint = suggest(mount, names[:20]) if names else "the scene has no [[objects]]"
    raise SceneError(f"'{mount}' names no object; {hint}")


class SensorKeys(Table):
    """How light becomes the `color` pass, and the interval of the optical flow."""

    white_balance: Annotated[_Kelvins | Literal["auto", "daylight"], AnyCase] = Field(
        default="auto", json_schema_extra={"alternative": '"auto" or "daylight"'}
    )
    """The light that shows as white. `"auto"` adapts part of the way, so a sunset stays golden."""
    metering: Annotated[_Gain | Literal["sky", "view"], AnyCase] = Field(
        default="sky", json_schema_extra={"alternative": '"sky" or "view"'}
    )
    """What sets the exposure: the whole sky, or what is in view. A number is a fixed gain."""
    shutter: float = number(0, 10, "s", 0.0)
    """How long it is open, which blurs whatever moves."""
    noise: float = number(0, 0.5, "", 0.0)
    """The noise's deviation at mid grey, as a share of white."""
    flow_interval: float = number(1e-4, 1000, "s", USUAL_FLOW_INTERVAL_S)
    """The time that the `optical_flow` pass spans. Left as it is, a clip makes it one frame."""
