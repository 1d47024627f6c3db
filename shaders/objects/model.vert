// One vertex of a model, placed for one of the `ModelPass`es.

#include "core/view.glsl"
#include "lib/fresnel.glsl"
#include "objects/model_pass.glsl"
#include "objects/pose.glsl"
#include "objects/sun_view.glsl"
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
in vec3 size;  // The height and the radius of a sphere that holds it, and its hull's length.
in vec2 shadow_tile;     // Its tile of the atlas or else -1, and the share of that which it takes.
in float cluster_radii;  // How far simplifying may have moved a vertex.

out vec3 position;
out vec3 on_body;
out vec3 from_centre;  // In its radii.
out vec3 normal;
out vec4 uv;
out vec4 colour;
flat out vec3 finish;
flat out vec4 glow;
flat out vec4 wet_line;
flat out vec4 tile_cluster_length;
flat out float label;

void main() {
    on_body = fit.w * vertex_position + fit.xyz;
    position = pose_origin + pose_axes() * on_body;
    from_centre = pose_axes() * (on_body - vec3(0.0, size.x, 0.0)) / size.y;
    normal = pose_axes() * vertex_normal;
    uv = vertex_uv;
    colour = vertex_colour * vec4(mix(vec3(1.0), paint_and_label.rgb, vertex_finish.w), 1.0);
    finish = vertex_finish.xyz;
    glow = vertex_glow;
    wet_line = wet_heights;
    tile_cluster_length = vec4(shadow_tile, cluster_radii, size.z);
    label = paint_and_label.w;
#if PASS == MODEL_PASS_SUN
    gl_Position = vec4(2.0 * in_shadow_atlas(from_centre, shadow_tile) - 1.0, 1.0);
#elif PASS == MODEL_PASS_SEA
    vec3 sun = sun_axes[2];
    gl_Position = project_to_wake_map(position.xz - sun.xz * max(position.y, 0.0) / sun.y);
#elif PASS == MODEL_PASS_REFRACTED
    float dip = normalize(position - vec3(0.0, camera_height, 0.0)).y;
    float sunk = max(pose_origin.y - position.y, 0.0);
    gl_Position = project(position + vec3(0.0, sunk * (1.0 - apparent_depth_share(dip)), 0.0));
#else
    gl_Position = project(position);
#endif
}
