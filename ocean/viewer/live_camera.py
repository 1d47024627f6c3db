"""`LiveCamera`: the viewer's camera, which never waits for a compiler while it flies.

Loading compiles general shaders, which serve every place. That is all a GPU needs. A software
driver is much quicker with shaders that are specialised to the view, so it tries those first, and
draws with the general ones while helpers compile whatever is missing.
"""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import replace

from ocean.gpu import Device, ResourceOwner
from ocean.gpu.software.stand_ins import GatedDevice, NotCompiledError
from ocean.render.core.profile import Profile
from ocean.render.core.quality import Quality
from ocean.render.pipeline import Pipeline
from ocean.render.rehearsal import is_worth_rehearsing, rehearse
from ocean.render.sensors.camera import CameraRequest, CameraSensor, Capture
from ocean.viewer.dynamic_resolution import LADDER
from ocean.world.state import WorldState

_RETRY_SECONDS = 0.3  # A refused try wastes part of a frame.
_UNAIDED_RETRY_SECONDS = 3.0  # With no helpers, only another view can be served.


class LiveCamera(ResourceOwner):
    """A pipeline and its sensor."""

    def __init__(self, device: Device, profile: Profile) -> None:
        super().__init__(device)
        self._profile = profile = replace(profile, expects_impulses=True, compiles_ahead=False)
        self._general = replace(profile, specialises_shaders=False)
        self._gate = GatedDevice(device, profile.compiles_aside) if profile.draws_on_cpu else None
        self.pipeline = self._resources.own(Pipeline(self._gate or device, profile))
        self.sensor = self._resources.own(CameraSensor(self.pipeline))
        self.edits_compiled = 0
        """How many edits have needed new shaders. Other places will then need some too."""
        self._ready: Quality | None = None
        self._is_just_loaded = False
        self._next_try = 0.0
        self._rehearsed: object = None

    def warm_up(self, state: WorldState, request: CameraRequest, is_fixed: bool) -> None:
        """Compile for every place, and unless the quality `is_fixed`, for every level."""
        qualities = [request.quality]
        if not is_fixed and self._gate:
            qualities += [replace(request.quality, scale=LADDER[-1].scale)]
        elif not is_fixed:
            qualities = [level.scaled for level in (*LADDER[:3], LADDER[-1])]
        with self._with_general_shaders():
            if is_worth_rehearsing(self.pipeline, state.moment.scene, request):
                rehearse(self.pipeline, state, request, warms_up=True)
            for quality in qualities:
                self.sensor.warm_up(state, replace(request, quality=quality))
        self._ready, self._is_just_loaded = request.quality, True

    def warm_up_aside(self, state: WorldState, request: CameraRequest) -> bool:
        """Leave the general shaders of an edited scene to the helpers, if there are any."""
        if not (self._profile.compiles_aside and self._ready):
            return False
        with self._with_general_shaders():
            rehearse(self.pipeline, state, replace(request, quality=self._ready), warms_up=True)
        return True

    def capture(
        self, state: WorldState, request: CameraRequest, is_edited: bool
    ) -> tuple[Capture, Quality]:
        """Return a frame and its quality, which is the loaded one if the wanted one must wait."""
        if is_edited:
            before, capture = self._compiles, self.sensor.capture(state, request)
            self.edits_compiled += self._compiles > before and not self._is_just_loaded
            self._is_just_loaded = False
            return capture, request.quality
        self._is_just_loaded = False
        if tried := self._try(state, request):
            return tried, request.quality
        assert self._ready
        quality = replace(self._ready, scale=request.quality.scale)
        with self._with_general_shaders():
            return self.sensor.capture(state, replace(request, quality=quality)), quality

    def capture_still(self, state: WorldState, request: CameraRequest) -> Capture | None:
        """Return None while helpers compile for it. With none, it is compiled here."""
        if not self._profile.compiles_aside:
            return self.sensor.capture(state, request)
        if self._rehearsed != (wanted := (self._ready, self.edits_compiled, request.quality.name)):
            rehearse(self.pipeline, state, request)
            self._rehearsed = wanted
        return self._try(state, request)

    @property
    def _compiles(self) -> int:
        return self._gate.compiles if self._gate else self._device.programs.links

    def _try(self, state: WorldState, request: CameraRequest) -> Capture | None:
        if not self._gate:
            return self.sensor.capture(state, request)
        is_waiting = self._next_try and self._device.compilers.are_busy
        if is_waiting or time.perf_counter() < self._next_try:
            return None
        try:
            with self._gate.closed():
                capture, self._next_try = self.sensor.capture(state, request), 0.0
        except NotCompiledError:
            pause = _RETRY_SECONDS if self._profile.compiles_aside else _UNAIDED_RETRY_SECONDS
            capture, self._next_try = None, time.perf_counter() + pause
        return capture

    @contextlib.contextmanager
    def _with_general_shaders(self) -> Iterator[None]:
        self.pipeline.profile = self._general
        try:
            yield
        finally:
            self.pipeline.profile = self._profile
