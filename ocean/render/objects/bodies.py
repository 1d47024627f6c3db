"""`Bodies`: moves all that is in a scene's sea, and shows them to a camera."""

from collections import defaultdict

import moderngl
import numpy as np

from ocean.bodies.afloat import Afloat
from ocean.bodies.body import Body, body_of, body_of_buoy
from ocean.bodies.pose import state_of
from ocean.bodies.voyage import Voyage
from ocean.gpu import Bound, Device, KeyedResource, ResourceOwner
from ocean.render.core.bindings.objects import SubmergedHulls, WakeMap
from ocean.render.core.bindings.screen import Projection
from ocean.render.core.bindings.sky import sun_direction
from ocean.render.core.bounds import DisplacementBounds
from ocean.render.core.context import Tick, ViewContext
from ocean.render.core.contract import Drawable, SurfaceQuery
from ocean.render.core.noise import Noise
from ocean.render.core.view import View
from ocean.render.objects.bow_spray import BowSpray
from ocean.render.objects.fixtures import fixtures_of
from ocean.render.objects.flags import Flags
from ocean.render.objects.flotilla import Flotilla
from ocean.render.objects.submerged import SubmergedTarget, box_around_keels
from ocean.render.objects.wake_map import WakeCamera, WakePainter, WakeTargets
from ocean.scene import Scene
from ocean.waves.wind import scene_wind

_LOWEST_SUN = 0.02  # The sine of its elevation. Any lower, a shadow on the sea has no end.


class Bodies(ResourceOwner):
    """The objects come first, then the buoys, and then the walls and paddles."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.afloat: list[Afloat] = []
        self._voyages: dict[int, Voyage] = defaultdict(Voyage)
        self._flotilla = self._resources.own(Flotilla(device))
        self._painter = self._resources.own(WakePainter(device))
        self._spray = self._resources.own(BowSpray(device))
        self._submerged: KeyedResource[SubmergedTarget] = self._resources.keyed()
        self._flags: KeyedResource[Flags] = self._resources.keyed()
        self._targets: KeyedResource[WakeTargets] = self._resources.keyed()

    @property
    def drawables(self) -> list[Drawable]:
        """The flags come first, since the flotilla's lids would hide what follows."""
        return [self._flags.held, self._flotilla] if self._flags.held else [self._flotilla]

    def sync(self, scene: Scene) -> None:
        """Load their models."""
        self._bodies: list[Body] = [body_of(scene, index) for index in range(len(scene.objects))]
        self._bodies += [body_of_buoy(scene, index) for index in range(len(scene.buoys))]
        self._fixtures = fixtures_of(scene)
        shapes = [body.shape for body in self._bodies]
        self._flotilla.load(shapes + [fixture.shape for fixture in self._fixtures])
        buoys = enumerate(scene.buoys, len(scene.objects))
        self._flagged = [index for index, buoy in buoys if buoy.flag]
        if self._flagged:
            self._flags.get_or_create(Flags, len(self._flagged), scene_wind(scene))
        else:
            self._flags.release()

    def advance(self, tick: Tick, sea: SurfaceQuery) -> None:
        """Float them, but for those that the tick places."""
        given = dict(tick.poses)
        places = [body.progress(np.array([tick.time])).places[0] for body in self._bodies]
        around, self.afloat = sea.surroundings(np.array(places)) if places else None, []
        for index, body in enumerate(self._bodies):
            if index in given:
                state, voyage = state_of(given[index]), self._voyages[index]
                voyage.record(tick.time, state)
                self.afloat.append(Afloat.placed(body, tick.time, state, voyage))
            else:
                self.afloat.append(Afloat.of(body, tick.time, around))
        self.afloat += [fixture.at(tick.time) for fixture in self._fixtures]
        self._flotilla.place(self.afloat)
        if self._flags.held:
            self._flags.held.advance(tick, [self.afloat[index] for index in self._flagged])

    def prepare(
        self, ctx: ViewContext, bounds: DisplacementBounds, noise: Noise, is_lit: bool
    ) -> WakeMap:
        """Draw their shadows and their wakes for one view."""
        view, sun = ctx.view, np.array(sun_direction(ctx.scene.sky))
        camera = WakeCamera.of(view, bounds)
        cameras = (camera, Projection.of(view, view.near_plane(0)))
        targets = self._targets.get_or_create(WakeTargets, view.size)
        self._flotilla.cast_shadows(ctx, sun, cameras, is_lit)
        self._painter.draw(ctx, targets, camera, self.afloat, noise)
        if is_lit and sun[1] > _LOWEST_SUN:
            self._flotilla.shade_sea(targets.marks, view, cameras)
        return targets.bindings(camera)

    def submerged(self, view: View, camera: Bound) -> SubmergedHulls | None:
        """Draw what can show of them through the surface, after `prepare`."""
        if view.height <= 0 or not (showing := self._flotilla.showing(view)):
            return None
        target = self._submerged.get_or_create(SubmergedTarget, view.size)
        target.framebuffer.depth_mask = True
        target.framebuffer.clear()
        self._flotilla.draw_refracted(target.framebuffer, view, camera)
        box = box_around_keels([self.afloat[index] for index in showing], view)
        return SubmergedHulls(target.texture, box)

    def draw_spray(self, ctx: ViewContext, radiance: moderngl.Framebuffer, lit: Bound) -> None:
        """Blend their bows' over the radiance."""
        if ctx.view.height > 0:
            showing = [self.afloat[index] for index in self._flotilla.showing(ctx.view)]
            self._spray.draw(ctx, radiance, showing, lit)
