// A corner of the ribbon that stands for a wire: see ocean/render/objects/wires.py.

#include "sky/aerial_perspective.glsl"
#include "sky/cloud_shadow.glsl"
#include "terrain/ground.glsl"

in vec3 first_end;
in vec3 second_end;
in vec4 albedo_and_diameter;

out vec3 light;
out vec3 across_width_depth;  // The first two are in pixels, and are times the third.

const float SKY_SHARE = 0.55;  // Of a level surface's light, on a wire's side.

void main() {
    bool is_second = gl_VertexID > 1;
    vec3 position = is_second ? second_end : first_end;
    vec3 along = normalize(second_end - first_end);
    vec3 offset = position - camera_height * UP;
    vec3 ray = normalize(offset);
    vec3 aside = normalize(cross(along, ray) + 1e-9);
    vec2 on_screen = normalize((aside * camera_to_world).xy + 1e-9) * vec2(pixel_width, 1.0);
    float depth = max(dot(offset, camera_to_world[2]), near_plane);
    float pixel = depth / focal_length * length(on_screen);
    float width = albedo_and_diameter.w / pixel;
    float across = (float(gl_VertexID & 1) - 0.5) * (width + 2.0);
    gl_Position = project(position + aside * across * pixel);
    across_width_depth = vec3(across, width, 1.0) * gl_Position.w;

    // A matt cylinder shows a lit share of itself, as the moon does.
    vec3 sun_across = sun_direction - along * dot(sun_direction, along);
    float sunlit = 0.39 * max(length(sun_across) - dot(sun_across, ray), 0.0);
    sunlit *= cloud_shadow(position) * land_shadow(position);
    vec3 daylight = SKY_SHARE * sky_irradiance + sunlit * sun_irradiance;
    vec3 leaving = albedo_and_diameter.rgb / PI * daylight;
    light = aerial_perspective(leaving, ray, length(offset), position.y);
}
