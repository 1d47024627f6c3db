// The sky reflected by water whose slopes within a pixel are Gaussian.
// `eye` is the unit vector from the water to the camera.

#include "core/light.glsl"
#include "lib/fresnel.glsl"
#include "lighting/planar_reflection.glsl"
#include "surface/slopes.glsl"
#include "sky/environment_map.glsl"

// A reflection that meets the sea again keeps about this share of the sky beyond.
const float SECOND_BOUNCE = 0.35;
// A reflected ray that dips by less than this sine is reflected again almost whole.
const float GRAZING_SINE = 0.1;
// Flat triangles favour their near faces a little less than the smooth waves would.
const float MESH_HIDING = 0.95;

// The sky in one facet, and in alpha the share that the facet reflects.
vec4 facet_reflection(vec2 slope, vec3 eye, ReflectionCone cone) {
    vec3 normal = normal_of(slope);
    float incidence = dot(eye, normal);
    vec3 reflected = 2.0 * incidence * normal - eye;
    vec3 sky = read_environment(cone.column, min(abs(reflected.y), 1.0));
    sky = with_solids(sky, -eye, reflected, cone);
    float unblocked = mix(1.0, SECOND_BOUNCE, saturate(-reflected.y / GRAZING_SINE));
    return fresnel(incidence, WATER_INDEX) * vec4(sky * unblocked, 1.0);
}

// At a grazing angle the facets that lean toward the eye fill more of the view, which is why a far
// sea is darker than the sky above it. For slopes of that variance, this is how far those that are
// seen lean, and the share of their deviation that is left. Both are fits, within 4%.
vec2 favoured(float variance, float clearance) {
    float deviation = sqrt(variance + 1e-12);
    float z = clamp(clearance / deviation, 0.0, 1e4);
    float lean = inversesqrt(z * z + (0.64 + 0.5 * z) / (1.0 + 0.7 * z * z * z));
    return vec2(deviation * lean, sqrt(1.0 - 0.571 / (1.0 + 0.5 * z * z)));
}

// The facets that the eye can see, by their tilt away from it: its mean, and its deviation.
vec2 visible_tilts(Slopes slopes, vec3 eye) {
    vec2 toward_eye = direction_of(eye.xz);
    float rough = max(quadratic_form(slopes.covariance, toward_eye), 0.0);
    float resolved = max(quadratic_form(slopes.resolved, toward_eye), 1e-12);
    float meshed = min(quadratic_form(slopes.meshed, toward_eye), resolved);
    float regular = dot(slopes.regular, toward_eye);
    float steepest = eye.y / max(length(eye.xz), 1e-6);  // Any facet that tilts more is hidden.
    // The triangles have already hidden each other. That is undone, and done again for all the
    // slopes as one, so that it does not matter how many of them a picture resolves.
    vec2 by_mesh = favoured(meshed, steepest - regular);
    vec2 by_all = favoured(resolved + rough, steepest - regular);
    float own = dot(slopes.mean, toward_eye) - regular + MESH_HIDING * by_mesh.x;
    own *= inversesqrt(1.0 - meshed / resolved * (1.0 - square(by_mesh.y)));
    float deviation = sqrt(rough) * by_all.y;
    return vec2(min(regular + by_all.y * own - by_all.x, steepest - deviation), deviation);
}

// The sky, averaged over the facets that the eye can see, and in alpha their mean reflectance.
// Only tilt along the view matters much, and two facets can match its mean and its deviation.
vec4 reflected_sky(Slopes slopes, vec3 eye, float range) {
    vec2 toward_eye = direction_of(eye.xz);
    vec2 tilts = visible_tilts(slopes, eye);
    vec2 centre = slopes.mean + toward_eye * (tilts.x - dot(slopes.mean, toward_eye));
    vec2 offset = toward_eye * tilts.y;
    float column = environment_column(direction_of(reflect(-eye, normal_of(centre)).xz));
    float depth = -range * dot(eye, camera_to_world[2]);
    ReflectionCone cone = ReflectionCone(column, depth, share_beyond(depth), tilts.y);
    vec4 steeper = facet_reflection(centre - offset, eye, cone);
    vec4 flatter = facet_reflection(centre + offset, eye, cone);
    return (steeper + flatter) / 2.0;
}
