// One vertex of a model, placed for one of the `ModelPass`es.

#include "core/view.glsl"
#include "lib/fresnel.glsl"
#include "lighting/shadow_atlas.glsl"
#include "objects/model_pass.glsl"
#include "objects/pose.glsl"
#include "objects/wake_camera.glsl"

in vec3 vertex_position;
in vec3 vertex_normal;  // Zero where its face is flat.
in vec4 vertex_uv;  // Two sets.
in vec4 vertex_colour;
in vec4 vertex_finish;  // Roughness, metal, weathering, and the share of the object's paint.
in vec4 vertex_glow;    // Emission, and its `Lighting`.
in vec4 wet_heights;    // From the stern to the bow.
in vec4 paint_and_label;
in vec4 fit;   // From the model to the object's own frame: an offset, and a scale.
// The water's height and its slope along the hull; and the hull's length, and its widening.
in vec4 waterline;
in vec4 shadow_sphere;
in vec4 shadow_tile;  // With, in radii, how far simplifying may have moved a vertex.

out vec3 position;
out vec4 on_body;  // With its height over the water.
out vec3 on_model;
out vec3 normal;
out vec4 uv;
out vec4 colour;
flat out vec3 finish;
flat out vec4 glow;
flat out vec4 wet_line;
flat out vec4 sphere;
flat out vec4 tile_and_slack;
flat out vec4 right_and_length;
flat out vec3 body_up;
flat out float label;

void main() {
    vec3 stretch = vec3(waterline.w, 1.0, 1.0);
    on_body.xyz = fit.w * stretch * vertex_position + fit.xyz;
    position = pose_origin + pose_axes() * on_body.xyz;
    float water_height = waterline.x + waterline.y * on_body.z;
    on_body.w = position.y - water_height;
    on_model = vertex_position;
    normal = pose_axes() * (vertex_normal / stretch);
    uv = vertex_uv;
    colour = vertex_colour * vec4(mix(vec3(1.0), paint_and_label.rgb, vertex_finish.w), 1.0);
    finish = vertex_finish.xyz;
    glow = vertex_glow;
    wet_line = wet_heights;
    sphere = shadow_sphere;
    tile_and_slack = shadow_tile;
    right_and_length = vec4(pose_right, waterline.z);
    body_up = pose_up;
    label = paint_and_label.w;
#if PASS == MODEL_PASS_SUN
    vec3 seen = in_sunlight(position, shadow_sphere);
    gl_Position = vec4(2.0 * in_shadow_atlas(seen, shadow_tile.xyz) - 1.0, 1.0);
    // A body that shades another may reach far beyond that one's tile.
    gl_ClipDistance[0] = 1.0 + seen.x;
    gl_ClipDistance[1] = 1.0 - seen.x;
    gl_ClipDistance[2] = 1.0 + seen.y;
    gl_ClipDistance[3] = 1.0 - seen.y;
#elif PASS == MODEL_PASS_SEA
    vec3 sun = sun_axes[2];
    gl_Position = project_to_wake_map(position.xz - sun.xz * max(position.y, 0.0) / sun.y);
#elif PASS == MODEL_PASS_REFRACTED
    float dip = normalize(position - camera_height * UP).y;
    float sunk = max(pose_origin.y - position.y, 0.0);
    gl_Position = project(position + sunk * (1.0 - apparent_depth_share(dip)) * UP);
#elif PASS == MODEL_PASS_MIRRORED
    // The camera is mirrored in the still sea. This mirrors each hull in the water that it is on.
    gl_Position = project(position - 2.0 * water_height * UP);
#else
    gl_Position = project(position);
#endif
}
