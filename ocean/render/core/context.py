"""What a sensor asks of the pipeline, and what each stage is then told."""

import enum
import functools
from dataclasses import dataclass
from typing import NamedTuple

from ocean.arrays import Floats
from ocean.environment.ephemeris import Ephemeris
from ocean.environment.wind import WindHistory, wind_history
from ocean.geometry.view import View, Window
from ocean.render.core.profile import Profile
from ocean.render.core.quality import Quality
from ocean.render.core.view_buffers import ViewBuffers
from ocean.scene import Scene
from ocean.waves.field import WaveField
from ocean.world.state import WorldState


class Needs(enum.Flag):
    """What has to be drawn for an output."""

    NOTHING = 0
    RADIANCE = enum.auto()
    PICTURE = enum.auto()
    """The radiance after tone mapping."""
    GBUFFER = enum.auto()
    """Sampled at pixel centres, and seen through turbid water."""
    NORMALS = enum.auto()
    FOAM = enum.auto()
    """Foam's coverage, in the fourth channel of the normals."""
    INSTANCES = enum.auto()
    FLOW = enum.auto()
    LIGHT = RADIANCE | PICTURE


class CameraMotion(NamedTuple):
    """A camera now and some seconds later, with its own lens."""

    seconds: float
    now: View
    later: View


@dataclass(frozen=True)
class Shot:
    """One pinhole view for the pipeline to draw: either its light, or its geometry."""

    view: View
    quality: Quality
    needs: Needs
    offset: float = 0.0
    """Seconds from the state, while a shutter is open. Whatever has memory stays at the state."""
    sample: tuple[float, float] | None = None
    """One place in each pixel to shade, instead of the quality's."""
    windows: tuple[Window, ...] = ()
    """If there are any, the sea is drawn only where it can show in them."""
    motion: CameraMotion | None = None
    """For the optical flow."""
    face: int | None = None
    """Which of a sensor's several directions it is. Each has buffers of its own."""


@dataclass(frozen=True)
class ViewContext:
    """One camera's look at a state of the world, or its reflection's."""

    state: WorldState
    view: View
    quality: Quality
    profile: Profile
    buffers: ViewBuffers
    offset: float = 0.0
    """As a `Shot` has it."""
    is_reduced: bool = False
    """Whether the profile has this picture shaded with less work."""

    @property
    def scene(self) -> Scene:
        """The scene that is drawn, with the sky, the wind and the water of this moment."""
        return self.state.moment.conditions.scene

    @property
    def field(self) -> WaveField:
        """The waves of this moment."""
        return self.state.moment.field

    @property
    def fine_slopes(self) -> Floats:
        """As `fine_slope_covariance`."""
        return self.state.moment.conditions.fine_slopes

    @property
    def wind(self) -> WindHistory:
        """The wind through time."""
        return wind_history(self.state.moment.scene)

    @functools.cached_property
    def water_origin(self) -> Floats:
        """The camera's x and z among all that the current carries."""
        return self.field.upstream(self.view.origin_xz, self.time)

    @functools.cached_property
    def blown(self) -> Floats:
        """How far the air has gone since time 0, east and south."""
        return self.wind.run(self.time)

    @property
    def time(self) -> float:
        """The instant that is drawn, in seconds."""
        return self.state.moment.time + self.offset

    @property
    def ephemeris(self) -> Ephemeris:
        """Where the sun and the moon are."""
        return self.state.moment.ephemeris
