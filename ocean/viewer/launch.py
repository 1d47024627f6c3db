"""`view`: opens the viewer from a program or from the command."""

import contextlib

from ocean.clock import Clock
from ocean.errors import SceneError
from ocean.gpu.native import restoring_context, switch_to
from ocean.render.core.quality import quality_named
from ocean.render.renderer import checked_size
from ocean.scene import SceneSource
from ocean.scene.files import DEFAULT_SCENE
from ocean.viewer.live_scene import LiveScene
from ocean.viewer.script import OnFrame
from ocean.viewer.window import open_window


def view(
    scene: SceneSource = DEFAULT_SCENE,
    size: tuple[int, int] = (1280, 720),
    quality: str | None = None,
    on_frame: OnFrame | None = None,
) -> None:
    """Open the viewer, and return when its window closes.

    With no `quality`, it keeps the picture fluid. `on_frame(viewer)` is called before each frame,
    and an exception in it closes the window and comes out of this call.
    """
    if not (on_frame is None or callable(on_frame)):
        raise SceneError(f"on_frame must be a function, not {type(on_frame).__name__}")
    show(LiveScene(scene, {}), size, quality, on_frame=on_frame)


def show(
    scene: LiveScene,
    size: tuple[int, int],
    quality: str | None,
    shared: Clock | None = None,
    on_frame: OnFrame | None = None,
) -> None:
    """As `view`, and perhaps on a shared clock."""
    chosen, size = None if quality is None else quality_named(quality), checked_size(size)
    with restoring_context(), contextlib.ExitStack() as stack:
        switch_to(None)  # No window can open while an EGL context is current.
        window = stack.enter_context(contextlib.closing(open_window(size)))

        from ocean.viewer.app import Viewer  # pyglet can be imported only once there is a display.

        Viewer(window, scene, chosen, shared, on_frame).run()
