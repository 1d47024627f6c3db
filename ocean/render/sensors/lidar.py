"""`LidarSensor`: finds what each beam hits, and whether enough of its light comes back."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.environment.haze import sea_extinction
from ocean.errors import SceneError
from ocean.geometry.faces import Face, cube_faces
from ocean.geometry.view import View, Window
from ocean.gpu.download import read_pixels
from ocean.render.core.context import Needs, Shot
from ocean.render.core.contract import PreparedView
from ocean.render.core.gbuffer import MaterialClass, decode, decode_instances
from ocean.render.core.quality import QUALITIES
from ocean.render.scan import Scan
from ocean.render.sensors.lens import Lens
from ocean.render.sensors.sensor import Sensor
from ocean.scene.lidar import Lidar, camera_of
from ocean.scene.sky import curvature_of
from ocean.world.rig import Rig
from ocean.world.state import WorldState

_NEEDS = Needs.GBUFFER | Needs.NORMALS | Needs.FOAM
# A scan is the same at any quality. Its faces have few pixels, so their cells are small.
_QUALITY = replace(QUALITIES["medium"], cell_pixels=8)
_FOCAL_PIXELS = (160.0, 1400.0)
_FINEST_ELEVATION_FOCAL = 600.0

_RATED_REFLECTIVITY = 0.1  # Makers give a lidar's range for a surface this dark.
_REFLECTIVITIES = {MaterialClass.LAND: 0.35, MaterialClass.OBJECT: 0.55}  # At 905 nm.
_FOAM_REFLECTIVITY = 0.35
_THINNEST_FOAM = 0.15  # A beam is narrower than a pixel, and mostly passes through thinner lace.
_LEAST_MATTE_COSINE = 0.25  # Foam, land and a hull's fittings have some faces toward any beam.
_WATER_REFLECTANCE = 0.02  # Fresnel's, straight on.
_LEAST_SLOPE_VARIANCE = 1e-4  # For the beam's own spread.
_LEAST_INTENSITY = 0.002  # A detector's dynamic range ends here, however near the surface is.
_WATER_ABSORPTION = 7.0  # 1/m


class ScanRequest(NamedTuple):
    """A lidar, and its place in a state of the world."""

    lidar: Lidar
    view: View

    @staticmethod
    def of(lidar: Lidar, state: WorldState) -> "ScanRequest":
        """Its view is a sphere, of which it has only some rows."""
        try:
            camera = Rig(camera_of(lidar)).at(state)
        except SceneError as error:
            raise SceneError(str(error).replace("camera.", "lidar.", 1)) from None
        sphere = camera.model_copy(update={"projection": "equirectangular"})
        size = lidar.columns, len(lidar.elevations)
        return ScanRequest(lidar, View(sphere, size, curvature_of(state.moment.scene.earth)))


class LidarSensor(Sensor[ScanRequest, Scan]):
    """All of a turn is taken at one instant."""

    def capture(self, state: WorldState, request: ScanRequest) -> Scan:
        if state.traffic:
            near = state.traffic.within(request.view.origin_xz, request.lidar.max_range)
            state = replace(state, bodies=near, viewpoint=None)
        return super().capture(state, request)

    def views(self, state: WorldState, request: ScanRequest) -> list[Shot]:
        """The faces of a cube, out to its range."""
        lidar, view = request
        faces = (face.of(view) for face in _pattern(lidar.elevations, lidar.columns)[1])
        return [
            Shot(
                each,
                _QUALITY,
                _NEEDS,
                windows=(Window((0, 0, *each.size), each, lidar.max_range),),
                face=index,
            )
            for index, each in enumerate(faces)
        ]

    def resolve(
        self, request: ScanRequest, shots: Sequence[Shot], drawn: Iterator[PreparedView]
    ) -> Scan:
        """Keep the hits whose echo is as strong as that of its rated surface at its range."""
        (lidar, view), prepared = request, list(drawn)
        beams, faces = _pattern(lidar.elevations, lidar.columns)
        lens, ctx = self._buffers.get("lens", Lens, faces, view.size), prepared[0].ctx
        lens.bend_data([each.targets for each in prepared], _NEEDS)
        texels, normals = (
            read_pixels(each, 4, np.float32)
            for each in (lens.targets.gbuffer, lens.targets.normals)
        )
        (ranges, classes), rays = decode(texels), beams @ view.axes
        is_hit = (classes > 0) & (ranges <= lidar.max_range)
        intensity = np.zeros(ranges.shape, np.float32)
        intensity[is_hit] = _reflectivities(
            ctx.fine_slopes, classes[is_hit], rays[is_hit], normals[is_hit]
        )
        intensity[is_hit] *= np.exp(-2 * _extinction(ctx.state, view) * ranges[is_hit])
        faintest = _RATED_REFLECTIVITY * (np.where(is_hit, ranges, 0) / lidar.max_range) ** 2
        is_return = intensity > np.maximum(faintest, _LEAST_INTENSITY)
        return Scan(
            range=np.where(is_return, ranges, np.float32(np.inf)),
            intensity=np.minimum(intensity, 1) * is_return,
            mask=classes * is_return,
            instance=decode_instances(texels) * is_return,
            position=view.camera.position + rays * np.where(is_return, ranges, np.nan)[..., None],
            time=ctx.time,
            world_to_lidar=view.world_to_camera.astype(float),
        )


@lru_cache(maxsize=4)
def _pattern(elevations: tuple[float, ...], columns: int) -> tuple[Floats, tuple[Face, ...]]:
    """Return the beams as right, down and forward, and faces with a pixel or more for each."""
    up, around = np.radians(elevations)[:, None], np.arange(columns) * math.tau / columns
    parts = np.sin(around) * np.cos(up), -np.sin(up), np.cos(around) * np.cos(up)
    beams = np.stack(np.broadcast_arrays(*parts), axis=-1)
    finest = np.diff(np.unique(up)).min(initial=np.inf)
    focal = max(columns / math.tau, min(1 / finest, _FINEST_ELEVATION_FOCAL))
    return beams, cube_faces(beams, float(np.clip(focal, *_FOCAL_PIXELS)))


def _reflectivities(
    fine_slopes: Floats, classes: Integers, rays: Floats, normals: Floats
) -> Floats:
    """Against a white, matte surface that faces the beam."""
    cosines, foam = np.abs(np.sum(rays * normals[:, :3], axis=1)).clip(1e-3, 1), normals[:, 3]
    foam = np.where(foam > _THINNEST_FOAM, foam, 0)
    matte = np.maximum(cosines, _LEAST_MATTE_COSINE)
    # Water mirrors the beam back only from the ripples that face it (Bufton, Hoge and Swift 1983).
    variance = np.trace(fine_slopes) + _LEAST_SLOPE_VARIANCE
    facing = np.exp((1 - cosines**-2) / variance) / (4 * variance * cosines**5)
    water = (1 - foam) * _WATER_REFLECTANCE * facing + foam * _FOAM_REFLECTIVITY * matte
    solids = [each * matte for each in _REFLECTIVITIES.values()]
    found: Floats = np.select([classes == each for each in _REFLECTIVITIES], solids, water)
    return found


def _extinction(state: WorldState, view: View) -> float:
    """In 1/m. Haze and fog dim the near infrared about as they do red."""
    x, y, z = view.camera.position
    field = state.moment.field
    if y < field.vertical_reach and y < state.surface().height(np.array([[x], [z]]))[0]:
        return _WATER_ABSORPTION
    return float(sea_extinction(state.moment.conditions.scene, y)[0])
