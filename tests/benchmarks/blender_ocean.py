"""Runs inside Blender: times its Ocean modifier, and a Cycles still of the `sunset` view."""

import json
import math
import statistics
import sys
import time

import bpy

TILE_M, ROWS = 200, 5
SAMPLES = 16


def assign(target, **values):
    for name, value in values.items():
        setattr(target, name, value)
    return target


def add(name, data, **values):
    made = assign(bpy.data.objects.new(name, data), **values)
    bpy.context.scene.collection.objects.link(made)
    return made


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def water_material():
    material = assign(bpy.data.materials.new("water"), use_nodes=True)
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (0.003, 0.025, 0.04, 1)
    inputs["Roughness"].default_value = 0.08
    inputs["IOR"].default_value = 1.333
    return material


def stage_the_view(ocean):
    scene = bpy.context.scene
    ocean.data.materials.append(water_material())
    tile = bpy.data.collections.new("tile")
    tile.objects.link(ocean)
    for row in range(ROWS):
        half = math.ceil(0.66 * (row + 1))
        for column in range(-half, half):
            place = ((column + 0.5) * TILE_M, (row + 0.5) * TILE_M, 0)
            add("tile", None, instance_type="COLLECTION", instance_collection=tile, location=place)
    lens = assign(bpy.data.cameras.new("lens"), sensor_fit="VERTICAL", clip_end=6e4)
    lens.angle_y = math.radians(40)
    scene.camera = add("camera", lens, location=(0, 0, 10), rotation_euler=(math.radians(85), 0, 0))
    scene.world = assign(bpy.data.worlds.new("sky"), use_nodes=True)
    tree = scene.world.node_tree
    sky = assign(tree.nodes.new("ShaderNodeTexSky"), sun_elevation=math.radians(6))
    tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs["Color"])
    assign(scene.render, engine="CYCLES", resolution_x=1280, resolution_y=720)
    assign(scene.cycles, device="CPU", samples=SAMPLES, use_denoising=False)
    if "labelled" in sys.argv:
        assign(scene.render, resolution_x=640, resolution_y=360)
        scene.view_layers[0].use_pass_object_index = True


def main():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    ocean = add("ocean", bpy.data.meshes.new("ocean"))
    modifier = ocean.modifiers.new("ocean", "OCEAN")
    assign(modifier, resolution=16, viewport_resolution=16, spatial_size=TILE_M, wind_velocity=10)
    assign(modifier, wave_scale=1.6, choppiness=1.2, use_normals=True, use_foam=True)

    def simulate():
        modifier.time += 1 / 30
        ocean.evaluated_get(bpy.context.evaluated_depsgraph_get())

    simulation = statistics.median(milliseconds(simulate) for _ in range(15))
    stage_the_view(ocean)
    still = milliseconds(bpy.ops.render.render)
    print("TIMES", json.dumps({"Blender's waves alone": simulation, "Blender Cycles": still}))


if __name__ == "__main__":
    main()
