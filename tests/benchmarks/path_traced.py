"""A cumulus and the ship beside Mitsuba's, on the same geometry and in the same light.

It needs the extra `benchmarks`, and takes some minutes. It prints our radiance over Mitsuba's.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import mitsuba as mi
import numpy as np

import ocean
from ocean.render.core.quality import QUALITIES
from ocean.render.objects.ambient_occlusion import SEA_BRIGHTNESS
from ocean.render.objects.materials import finish_of
from ocean.world.world import World
from tests.benchmarks.cumulus import SHAPE, VIEW, Cumulus, camera_axes, direction

mi.set_variant("scalar_rgb")
Transform = mi.ScalarTransform4f

SKY_RADIANCE = 0.04  # For a unit of the sun's irradiance.
CLOUD = (145, 171), 0.8  # Its place on the coverage map, and the threshold. It was not fitted to.
CLOUD_SIZE, CLOUD_PITCH, CLOUD_SAMPLES = (48, 24), 10, 256
CLOUD_SUNS = {"front": (170, 35), "side": (90, 35), "behind": (15, 25)}
SHIP_SIZE, SHIP_SAMPLES, PANORAMA_ROWS = (320, 160), 32, 128
SHIP_CAMERA = ocean.Camera((170, 70, -150), heading=228, pitch=-15, fov=24)
UNWEATHERED = mock.patch(  # Mitsuba's ship has no rust.
    "ocean.render.objects.model_mesh.finish_of", lambda each: finish_of(replace(each, weathering=0))
)


def by_region(ours, theirs, is_covered):
    """In three columns by two rows of what is covered. Each region has as many pixels."""
    rows, columns = np.nonzero(is_covered)
    ratios = []
    for third in np.array_split(np.argsort(columns, kind="stable"), 3):
        for half in np.array_split(third[np.argsort(rows[third], kind="stable")], 2):
            chosen = rows[half], columns[half]
            ratios.append(ours[chosen].sum() / theirs[chosen].sum())
    return np.reshape(ratios, (3, 2)).astype(float).T.round(2).tolist()


def film(size):
    return {"type": "hdrfilm", "width": size[0], "height": size[1], "rfilter": {"type": "box"}}


def sunlight(toward, irradiance):
    value = {"type": "rgb", "value": list(irradiance)}
    return {"type": "directional", "direction": (-toward).tolist(), "irradiance": value}


def traced_cloud(densities, sun):
    """The cloud is drawn with no sky behind it, as ours is."""
    held = [np.flatnonzero(densities.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
    grid = densities[np.ix_(*(np.arange(each[0], each[-1] + 1) for each in held))].swapaxes(0, 1)
    cells = len(densities)
    low = np.array([held[2][0], held[0][0], held[1][0]]) / cells - (2, 0, 2)
    size = np.array(grid.shape[::-1]) / cells
    volume = {"type": "gridvolume", "grid": mi.VolumeGrid(np.ascontiguousarray(grid)[..., None])}
    volume["to_world"] = Transform().translate(low.tolist()).scale(size.tolist())
    medium = {"type": "heterogeneous", "sigma_t": volume, "scale": SHAPE.optical_depth}
    medium |= {"albedo": 1.0, "phase": {"type": "hg", "g": 0.85}}
    box = Transform().translate((low + size / 2).tolist()).scale((size / 2).tolist())
    centre, forward = np.array([0, 0.35, 0]), camera_axes(CLOUD_PITCH)[2]
    aim = Transform().look_at((centre - 5 * forward).tolist(), centre.tolist(), [0, 1, 0])
    sky = SKY_RADIANCE * np.repeat([1, SEA_BRIGHTNESS], 16)[:, None, None] * np.ones((1, 8, 3))
    scene = {
        "type": "scene",
        "integrator": {"type": "volpath", "rr_depth": 10_000},
        "sensor": {"type": "orthographic", "film": film(CLOUD_SIZE)},
        "cloud": {"type": "cube", "bsdf": {"type": "null"}, "interior": medium, "to_world": box},
        "sun": sunlight(sun, (1, 1, 1)),
        "sky": {"type": "envmap", "bitmap": mi.Bitmap(sky.astype("f4"))},
    }
    scene["sensor"]["to_world"] = aim.scale([VIEW[0] / 2, VIEW[0] / 2, 1])
    return np.array(mi.render(mi.load_dict(scene), spp=CLOUD_SAMPLES))[..., 1]


def cumulus():
    cloud = Cumulus(*CLOUD)
    densities, (width, height) = cloud.densities(), CLOUD_SIZE
    for name, angles in CLOUD_SUNS.items():
        theirs = traced_cloud(densities, sun := direction(*angles))
        for quality in ("ultra", "medium"):
            fine = cloud.lit((4 * width, 4 * height), CLOUD_PITCH, sun, QUALITIES[quality].clouds)
            shares = fine.reshape(height, 4, width, 4, 3).mean(axis=(1, 3))
            ours = shares @ (1, SKY_RADIANCE, -SKY_RADIANCE) + SKY_RADIANCE
            print(f"cumulus, {name}, {quality}", by_region(ours, theirs, shares[..., 2] > 0.5))


def traced_part(part, matrix, paint):
    """Colours are at the vertices, and a principled material is glTF's."""
    material, faces = part.material, part.faces.astype("u4")
    colours = (part.colours * material.colour)[:, :3] * (paint if material.takes_paint else 1)
    bsdf = {"type": "principled", "roughness": material.roughness, "metallic": material.metallic}
    bsdf["base_color"] = {"type": "mesh_attribute", "name": "vertex_color"}
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict({"type": "twosided", "inner": bsdf})
    mesh = mi.Mesh("part", len(colours), len(faces), props=properties)
    mesh.add_attribute("vertex_color", 3, colours.ravel().tolist())
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"] = (part.positions @ matrix[:3, :3].T + matrix[:3, 3]).ravel()
    buffers["faces"] = faces.ravel()
    buffers.update()
    return mesh


def traced_ship(scene, sky, sun):
    """The sea is a mirror with Fresnel's reflectance, over a matt body of its colour."""
    bodies = World(scene).advance(0).bodies
    shape, forward = bodies[0].shape, direction(SHIP_CAMERA.heading, SHIP_CAMERA.pitch)
    eye = np.array(SHIP_CAMERA.position)
    sensor = {
        "type": "perspective",
        "fov": SHIP_CAMERA.fov,
        "fov_axis": "y",
        "film": film(SHIP_SIZE),
    }
    sensor["to_world"] = Transform().look_at(eye.tolist(), (eye + forward).tolist(), [0, 1, 0])
    water = {"type": "roughplastic", "int_ior": 1.333, "alpha": 0.15}
    water["diffuse_reflectance"] = {"type": "rgb", "value": [1.8 * c for c in scene.water.colour]}
    level = Transform().rotate([1, 0, 0], -90).scale(1e4)
    parts = {
        "type": "scene",
        "integrator": {"type": "path"},
        "sensor": sensor,
        "sea": {"type": "rectangle", "bsdf": water, "to_world": level},
        "sky": {"type": "envmap", "bitmap": mi.Bitmap(sky)},
        "sun": sunlight(*sun),
    }
    for index, part in enumerate(shape.model.parts):
        parts[f"part{index}"] = traced_part(part, shape.matrix, bodies.table.paints[0])
    return np.array(mi.render(mi.load_dict(parts), spp=SHIP_SAMPLES)).mean(axis=-1)


def ship():
    """Both are lit by one panorama, whose sun is a single texel."""
    elevations = 90 - (np.arange(PANORAMA_ROWS) + 0.5) * 180 / PANORAMA_ROWS
    rises = np.sin(np.radians(elevations)).clip(0)[:, None, None] * np.ones((2 * PANORAMA_ROWS, 3))
    skies = {"sun": (SKY_RADIANCE * (1.5 - 0.8 * rises), 1), "overcast": ((1 + 2 * rises) / 3, 0)}
    row, column = 35, 220
    toward = direction((column + 0.5) * 180 / PANORAMA_ROWS - 180, elevations[row])
    texel = (np.pi / PANORAMA_ROWS) ** 2 * np.cos(np.radians(elevations[row]))
    for name, (sky, irradiance) in skies.items():
        panorama = sky.astype("f4")
        panorama[row, column] += irradiance / texel
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "sky.exr")
            mi.Bitmap(panorama).write(str(path))
            keys = {"image": str(path), "visibility": 300_000}
            scene = ocean.load_scene(
                {"sky": keys, "objects": [{"model": "ship"}], "wind": {"speed": 5}}
            )
            with ocean.Renderer(scene, SHIP_SIZE, "ultra") as renderer, UNWEATHERED:
                zenith = renderer.render(
                    0, ocean.Camera((500, 9, 0), pitch=88, fov=1), "hdr"
                ).hdr.mean()
                frame = renderer.render(0, SHIP_CAMERA, ("hdr", "mask"))
        theirs = traced_ship(scene, sky.astype("f4"), (toward, 3 * [irradiance]))
        is_ship = frame.mask == 3
        is_ship &= np.roll(is_ship, 1, 0) & np.roll(is_ship, -1, 0)
        ours = frame.hdr.mean(axis=-1) * sky[0].mean() / zenith  # Ocean scales a panorama.
        print(f"ship, {name}", by_region(ours, theirs, is_ship))


if __name__ == "__main__":
    for part in (cumulus, ship):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
