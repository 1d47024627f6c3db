"""Finds the shaders that a scene needs by going through a frame that draws nothing."""

import contextlib
from dataclasses import replace

from ocean.cache import is_first_time
from ocean.gpu import Resources
from ocean.gpu.software.stand_ins import RehearsalDevice
from ocean.render.core.profile import is_large
from ocean.render.pipeline import Pipeline
from ocean.render.sensors.camera import CameraRequest, CameraSensor
from ocean.scene import Scene
from ocean.world.state import WorldState


def is_worth_rehearsing(pipeline: Pipeline, scene: Scene, request: CameraRequest) -> bool:
    """Return whether helpers could compile for it, and no scene like it has been drawn here."""
    tables = (
        scene.islands,
        scene.coasts,
        scene.objects,
        scene.buoys,
        scene.cloud_banks,
        scene.traffic,
    )
    features = [*map(bool, (*tables, scene.ripples, scene.waves)), request.view.height > 0]
    drawing = pipeline.device.driver, request.quality.name, is_large(request.view.size[0])
    features += [pipeline.profile.specialises_shaders]
    return pipeline.profile.compiles_aside and is_first_time(("rehearsal", drawing, features))


def rehearse(
    pipeline: Pipeline, state: WorldState, request: CameraRequest, warms_up: bool = False
) -> None:
    """Set the helpers compiling for a capture, or a warm-up."""
    device, profile = RehearsalDevice(pipeline.device), replace(pipeline.profile, is_rehearsal=True)
    with contextlib.ExitStack() as stack:
        stack.callback((resources := Resources(device)).release)
        camera = resources.own(CameraSensor(resources.own(Pipeline(device, profile))))
        hurried = replace(state, moment=replace(state.moment, replay_seconds=0.0), water=None)
        (camera.warm_up if warms_up else camera.capture)(hurried, request)
