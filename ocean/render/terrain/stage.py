"""The terrain's stage."""

import math
from typing import TYPE_CHECKING

from ocean.arrays import Floats
from ocean.gpu import Device, KeyedResource
from ocean.progress import slow
from ocean.render.core.bindings.terrain import Ground
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import Drawable, Stage
from ocean.render.core.profile import Profile
from ocean.scene import Scene
from ocean.scene.places import placed_coasts
from ocean.scene.schema import has_land
from ocean.waves.coast.shore import Shore
from ocean.waves.sea_states import wave_field
from ocean.world.state import Moment

if TYPE_CHECKING:  # These are imported by the first scene that needs them.
    from ocean.render.terrain.boulders import Boulders
    from ocean.render.terrain.cdlod import Land
    from ocean.render.terrain.ground_maps import GroundMaps
    from ocean.render.terrain.heightmaps import Heightmaps
    from ocean.render.terrain.sources import HeightSource
    from ocean.render.terrain.woods import Woods

_ABYSS_M = 11_000.0


class TerrainStage(Stage):
    """Islands and coasts. It is also the `Seabed` that the ripples feel."""

    _scene: Scene

    def __init__(self, device: Device, profile: Profile) -> None:
        super().__init__(device)
        self._is_rehearsal = profile.is_rehearsal
        self._heightmaps: KeyedResource[Heightmaps] = self._resources.keyed()
        self._maps: KeyedResource[GroundMaps] = self._resources.keyed()
        self._land: KeyedResource[Land] = self._resources.keyed()
        self._woods: KeyedResource[Woods] = self._resources.keyed()
        self._boulders: KeyedResource[Boulders] = self._resources.keyed()
        self._time = 0.0

    @property
    def drawables(self) -> list[Drawable]:
        """The land, with its trees and boulders, if there is any."""
        return [each for each in (self._land.held, self._woods.held, self._boulders.held) if each]

    def sync(self, scene: Scene) -> None:
        self._scene, self._moment = scene, Moment(scene, self._time)
        if not has_land(scene):
            for each in (self._boulders, self._woods, self._land, self._maps, self._heightmaps):
                each.release()
            return
        from ocean.render.terrain.boulders import Boulders
        from ocean.render.terrain.cdlod import Land
        from ocean.render.terrain.ground_maps import GroundMaps
        from ocean.render.terrain.heightmaps import Heightmaps
        from ocean.render.terrain.island_generator import IslandSource
        from ocean.render.terrain.sources import Unwritten
        from ocean.render.terrain.woods import Woods

        islands: list[HeightSource] = [IslandSource(each, scene.seed) for each in scene.islands]
        coasts, depth = _coasts(scene, islands), scene.water.depth
        approaches = tuple(swell.approach for swell in wave_field(scene).swells)
        if self._is_rehearsal:
            coasts = [Unwritten(each.tile) for each in coasts]
            islands = [Unwritten(each.tile) for each in islands]
            approaches = ()
        heightmaps = self._heightmaps.get_or_create(Heightmaps, coasts, islands, depth)
        self._maps.get_or_create(GroundMaps, heightmaps, approaches, depth)
        self._land.get_or_create(Land, heightmaps)
        self._woods.get_or_create(Woods, heightmaps)
        self._boulders.get_or_create(Boulders, heightmaps)

    def advance(self, moment: Moment) -> None:
        self._time, self._moment = moment.time, moment
        self._heightmaps_at(moment.time)

    def prepare(self, ctx: ViewContext) -> Ground:
        """The ground under a camera."""
        return self._ground(ctx.time, ctx.view.origin_xz)

    def final_ground(self, origin: Floats) -> Ground:
        """Return the ground as the last quake leaves it, for the caller's next draw."""
        return self._ground(math.inf, origin)

    def shore(self) -> Shore | None:
        """Read back the land and its surf, or return None for a level bed."""
        heightmaps, maps = self._heightmaps_at(self._time), self._maps.held
        if not (heightmaps and maps):
            return None
        return Shore(self._moment.field, heightmaps.bathymetry(heightmaps.heights()), maps.swells)

    def _ground(self, time: float, origin: Floats) -> Ground:
        heightmaps, maps = self._heightmaps_at(time), self._maps.held
        if not (heightmaps and maps):
            return Ground(seabed_depth=self._scene.water.depth or _ABYSS_M)
        maps.cast_shadows(self._moment.ephemeris.key_direction)
        return heightmaps.ground(origin, maps.texture)

    def _heightmaps_at(self, time: float) -> "Heightmaps | None":
        if heightmaps := self._heightmaps.held:
            heightmaps.apply_quakes(Moment(self._scene, time).quakes)
        return heightmaps


@slow("Laying out the coast")
def _coasts(scene: Scene, islands: "list[HeightSource]") -> "list[HeightSource]":
    if not scene.coasts:
        return []
    from ocean.render.terrain.coast_source import CoastSource

    coasts = placed_coasts(scene)
    tiles = [each.tile for each in (*map(CoastSource, coasts), *islands)]
    return [
        CoastSource(coast, (*tiles[:index], *tiles[index + 1 :]))
        for index, coast in enumerate(coasts)
    ]
