// The shapes of ocean/overlays/quads.py, which says what each one is.

const float SEGMENT = 0.0;
const float GLOW = 1.0;
const float BOX = 2.0;
const float SPAN = 3.0;

uniform vec2 picture_size;

// The share of a pixel that lies within a shape, from its signed distance in pixels.
float coverage(float signed_distance) {
    return clamp(0.5 - signed_distance, 0.0, 1.0);
}
