"""Hands the left button to an overlay, or else to the 3D water."""

from ocean.render.world import World
from ocean.viewer.touches import Place, Touches


class Pointer:
    """Whichever takes a press keeps it until it is released."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.touches = Touches()

    def press(self, place: Place) -> None:
        """The button went down, away from the panel."""
        overlays = self._world.overlays
        if not (overlays and overlays.group.press(place)):
            self.touches.press(place)

    def drag(self, place: Place) -> None:
        """It moved while down."""
        self.touches.drag(place)

    def release(self) -> None:
        """It came up."""
        self.touches.release()
        if self._world.overlays:
            self._world.overlays.group.release()
