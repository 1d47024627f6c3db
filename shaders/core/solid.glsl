// The surface of land or of an object at one point, as lighting needs to know it.

struct Solid {
    vec3 normal;
    vec3 albedo;
    float gloss;              // From 0 for chalk to 1 for wet paint.
    float sun_visibility;     // The share of the sun that land and objects leave it.
    float ambient_occlusion;  // The share of the sky that is open to it.
    float translucency;       // The share of the sunlight on its back that comes through.
    float roughness;          // Of its gloss, as glTF has it.
    float metallic;
    float glow;               // From 0 to 1: it sends out light of its albedo's colour.
};

Solid matt_solid(vec3 normal, vec3 albedo) {
    const float WET_GROUND_ROUGHNESS = 0.42;
    return Solid(normal, albedo, 0.0, 1.0, 1.0, 0.0, WET_GROUND_ROUGHNESS, 0.0, 0.0);
}
