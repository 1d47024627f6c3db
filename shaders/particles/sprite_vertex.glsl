// What the vertex shader of any sprite of white water gives particles/white_water.frag.

#include "core/light.glsl"
#include "core/view.glsl"
#include "lib/quad.glsl"
#include "particles/sprite_light.glsl"

out vec2 in_sprite;  // From -1 to 1.
out vec3 in_mass;    // In tiles of the billows, and from 0 at the mass's foot to 1 at its top.
flat out vec3 depth_radius_solidity;
flat out vec4 sunlit;  // With its opacity.
flat out vec3 shaded;
flat out vec3 sun_seen;  // To the right, up, and toward the camera.

// Sprites that make up one mass read one pattern, so that none of them shows as a ball.
struct Mass {
    vec3 place;  // Of the sprite's middle, as `in_mass`.
    vec2 scale;  // Tiles, and heights of the mass, for each metre.
};

const float FAINTEST = 0.004;
const float FAINTEST_RIM = 0.002;
const vec4 OUT_OF_VIEW = vec4(2.0, 2.0, 0.0, 1.0);

vec2 sprite_corner() {
    return 2.0 * quad_corner(gl_VertexID % 6) - 1.0;
}

// `offset` is the corner's in metres, across the view and down it. Mist has no `solidity`.
void emit(vec3 position, vec2 offset, float radius, SpriteLight light, Mass mass, float solidity) {
    // Faint mist shows only near its middle, so its quad is cut down to that.
    float shown = sqrt(saturate(1.0 - sqrt(FAINTEST_RIM / max(light.opacity, FAINTEST))));
    shown = mix(shown, 1.0, solidity);
    offset *= shown;
    vec3 corner = mat2x3(camera_to_world) * offset;
    vec4 clip = project(position + corner);
    in_sprite = shown * sprite_corner();
    in_mass = mass.place + mass.scale.xxy * vec3(offset.x, -offset.y, corner.y);
    depth_radius_solidity = vec3(clip.w, radius, solidity);
    sunlit = vec4(light.sunlit, light.opacity);
    shaded = light.shaded;
    sun_seen = sun_direction * camera_to_world * vec3(1.0, -1.0, -1.0);
    gl_Position = light.opacity > FAINTEST ? clip : OUT_OF_VIEW;
}

// The offset of a drop's corner. It is drawn out along its flight.
vec2 streaked(vec3 flight, float radius, float stretch) {
    vec2 streak = direction_of((flight * camera_to_world).xy);
    return mat2(stretch * streak, -streak.y, streak.x) * sprite_corner() * radius;
}
