// The share of the sky that a model leaves to itself:
// see ocean/render/objects/ambient_occlusion.py.

#pragma from ocean.render.objects.ambient_occlusion import SEA_BRIGHTNESS

uniform sampler3D occlusion_volume;
uniform vec4 occlusion_grid;  // Its corner, and the side of a cell.

const float LIFT_CELLS = 1.1;  // Nearer the surface than this, a read would reach inside it.

// `place` is in the model's units, and both it and `normal` are in the object's axes.
float ambient_occlusion(vec3 place, vec3 normal) {
    vec3 cell = (place - occlusion_grid.xyz) / occlusion_grid.w + LIFT_CELLS * normal;
    vec4 light = textureLod(occlusion_volume, cell / vec3(textureSize(occlusion_volume, 0)), 0.0);
    float open = mix(SEA_BRIGHTNESS, 1.0, 0.5 + 0.5 * normal.y);
    return clamp((dot(light.xyz - 0.5, normal) + light.w) / open, 0.0, 1.0);
}
