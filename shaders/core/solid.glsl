// The surface of land or of an object at one point, as lighting needs to know it.

struct Solid {
    vec3 normal;
    vec3 albedo;
    float gloss;              // From 0 for chalk to 1 for wet paint.
    float sun_visibility;     // The share of the sun that the land leaves it.
    float ambient_occlusion;  // The share of the sky that is open to it.
    float translucency;       // The share of the sunlight on its back that comes through.
};
