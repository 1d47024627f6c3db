// Sun and sky reflected by water whose slopes within a pixel are Gaussian.
// `eye` is the unit vector from the water to the camera.

#include "core/light.glsl"
#include "lib/fresnel.glsl"
#include "lighting/planar_reflection.glsl"
#include "sea/slopes.glsl"
#include "sky/air.glsl"
#include "sky/environment_map.glsl"

// A reflection that meets the sea again keeps about this share of the sky beyond.
const float SECOND_BOUNCE = 0.35;
// A reflected ray that dips by less than this sine is reflected again almost whole.
const float GRAZING_SINE = 0.1;

// The area of the facets that face a direction, projected along it, per unit of level area.
// It is cos(zenith angle) * (1 + Smith's lambda), and stays finite at the horizon. Waves hide
// and shade each other whether or not a pixel resolves them, so all the random ones count.
float projected_area(Slopes slopes, vec3 direction) {
    float mean = direction.y - dot(slopes.regular, direction.xz);
    vec3 covariance = slopes.covariance + slopes.resolved;
    float deviation = sqrt(max(quadratic_form(covariance, direction.xz), 1e-12));
    // The mean of a Gaussian's positive part. This fit to it is within 0.002 deviations.
    float z = abs(mean) / deviation;
    float tail = 0.39894 * exp(-z * (1.2533 + z * (0.3126 + 0.0245 * z)));
    return max(mean, 0.0) + deviation * tail;
}

float gaussian_density(vec2 offset, vec3 covariance) {
    // Where the slopes nearly all lie along one line, rounding could leave no determinant.
    const float LEAST_DETERMINANT_SHARE = 1e-5;
    float diagonal = max(covariance.x * covariance.y, 1e-30);
    float det = max(diagonal - square(covariance.z), LEAST_DETERMINANT_SHARE * diagonal);
    vec3 inverted = vec3(covariance.yx, -covariance.z) / det;
    return exp(-0.5 * max(quadratic_form(inverted, offset), 0.0)) * inversesqrt(det) / TAU;
}

// The mesh's faces that lean toward the eye fill more pixels, and so already favour some facets as
// the glitter's formula is about to. This is by how much, for a facet of that slope.
float mesh_favour(Slopes slopes, vec2 facet, vec3 eye) {
    float meshed = quadratic_form(slopes.meshed, eye.xz);
    float share = meshed / (quadratic_form(slopes.covariance + slopes.resolved, eye.xz) + 1e-9);
    float level = eye.y - dot(slopes.regular, eye.xz);
    vec2 means = level - vec2(share * dot(facet - slopes.regular, eye.xz), 0.0);
    // Close to twice the mean of a Gaussian's positive part.
    vec2 areas = means + sqrt(means * means + 0.64 * meshed * vec2(saturate(1.0 - share), 1.0));
    return clamp((areas.x + 1e-6) / (areas.y + 1e-6), 0.5, 3.0);
}

// Glitter: the share of facets that reflect the sun (Ross, Dion and Potvin 2005).
// `glinting` are the same slopes, with part of their roughness drawn as one facet.
vec3 reflected_sun(Slopes slopes, Slopes glinting, vec3 eye) {
    vec3 halfway = normalize(eye + sun_direction + vec3(0.0, 1e-6, 0.0));
    float upright = max(halfway.y, 1e-3);
    // The sun is a disc, so even a mirror catches it over a small range of slopes. That range is
    // wider across a grazing view, where tilting a facet hardly turns its reflection.
    float incidence = max(dot(eye, halfway), 1e-3);
    vec2 across = direction_of(vec2(-eye.z, eye.x));
    float widening = 1.0 / square(max(incidence, 0.02)) - 1.0;
    vec3 disc = vec3(1.0, 1.0, 0.0) + widening * vec3(across * across, across.x * across.y);
    vec3 covariance = glinting.covariance + disc * square(SUN_RADIUS / 4.0);
    float density = gaussian_density(-halfway.xz / upright - glinting.mean, covariance);

    // What the eye can see is high up, so it is seldom in shadow: 1 + both lambdas (Heitz 2014).
    float sun_cosine = max(sun_direction.y - dot(slopes.regular, sun_direction.xz), 1e-6);
    float eye_cosine = max(eye.y - dot(slopes.regular, eye.xz), 0.0);
    float shaded = max(projected_area(slopes, sun_direction) / sun_cosine - 1.0, 0.0);
    float seen = projected_area(slopes, eye) + eye_cosine * shaded;
    seen *= mesh_favour(slopes, -halfway.xz / upright, eye);
    float spread = 4.0 * square(square(upright)) * max(seen, 1e-2);
    return sun_irradiance * fresnel(incidence, WATER_INDEX) * density / spread;
}

// The sky in one facet, and in alpha the share that the facet reflects.
vec4 facet_reflection(vec2 slope, vec3 eye, ReflectionCone cone) {
    vec3 normal = normal_of(slope);
    float incidence = dot(eye, normal);
    vec3 reflected = 2.0 * incidence * normal - eye;
    vec3 sky = read_environment(cone.bearing, min(abs(reflected.y), 1.0));
    sky = with_solids(sky, -eye, reflected, cone);
    float unblocked = mix(1.0, SECOND_BOUNCE, saturate(-reflected.y / GRAZING_SINE));
    return fresnel(incidence, WATER_INDEX) * vec4(sky * unblocked, 1.0);
}

// The sky, averaged over the facets that the eye can see, and in alpha their mean reflectance.
// Only tilt along the view matters much, and two facets can match its mean and its deviation.
vec4 reflected_sky(Slopes slopes, vec3 eye, float range) {
    vec2 toward_eye = direction_of(eye.xz);
    float deviation = sqrt(max(quadratic_form(slopes.covariance, toward_eye), 1e-12));
    // How many deviations a facet can tilt away before the eye loses sight of it.
    float clearance = eye.y / max(length(eye.xz), 1e-6) - dot(slopes.mean, toward_eye);
    float z = clamp(clearance / deviation, 0.0, 1e4);
    // At a grazing angle the facets that lean toward the eye fill more of the pixel. That is why
    // a far sea is darker than the sky above it. These fit the mean and the deviation of the
    // slopes that are seen, within 4%.
    float lean = inversesqrt(z * z + (0.64 + 0.5 * z) / (1.0 + 0.7 * z * z * z));
    float scatter = sqrt(1.0 - 0.571 / (1.0 + 0.5 * z * z));
    // A mean normal that faces away is not what the eye sees, so it is tipped back into view.
    float tilt = deviation * lean - min(clearance, 0.0);
    vec2 centre = slopes.mean - toward_eye * tilt;
    vec2 offset = toward_eye * deviation * scatter;
    vec2 bearing = direction_of(reflect(-eye, normal_of(centre)).xz);
    float depth = -range * dot(eye, camera_to_world[2]);
    ReflectionCone cone = ReflectionCone(bearing, depth, share_beyond(depth), deviation);
    vec4 steeper = facet_reflection(centre - offset, eye, cone);
    vec4 flatter = facet_reflection(centre + offset, eye, cone);
    return (steeper + flatter) / 2.0;
}
