// The camera. Positions are in metres from the point of the still sea under it, with x east,
// y up and z south. Row 0 of a target is the top of the picture.

uniform mat3 camera_to_world;  // Its columns are right, down and forward.
uniform float camera_height;
uniform float focal_length;    // In heights of a pixel.
uniform float pixel_width;     // Against its height.
uniform float sqrt_pixel_width;
uniform float near_plane;      // m
uniform vec2 picture_size;
uniform vec2 principal_point;  // As a gl_FragCoord.

// From the camera through a sample, to a depth of 1.
vec3 ray_through(vec2 frag_coord) {
    vec2 offset = (frag_coord - principal_point) * vec2(pixel_width, 1.0);
    return camera_to_world * vec3(offset / focal_length, 1.0);
}

// What a sample sees at a depth along the view axis.
vec3 position_at(vec2 frag_coord, float depth) {
    return vec3(0.0, camera_height, 0.0) + depth * ray_through(frag_coord);
}

// From right and down at a depth of 1, to pixels from the principal point.
vec2 to_pixels(vec2 tangents) {
    return tangents * focal_length / vec2(pixel_width, 1.0);
}

// Clip coordinates with no far plane. w is the depth in metres.
vec4 project(vec3 position) {
    // Infinity stops short of 1, which is kept for the sky.
    const float INFINITE_DEPTH = 0.9999;
    vec3 seen = (position - vec3(0.0, camera_height, 0.0)) * camera_to_world;
    vec2 pixels = to_pixels(seen.xy) + (principal_point - picture_size / 2.0) * seen.z;
    float depth = INFINITE_DEPTH * seen.z - 2.0 * near_plane;
    return vec4(pixels * 2.0 / picture_size, depth, seen.z);
}
