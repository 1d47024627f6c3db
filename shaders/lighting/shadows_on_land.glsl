// The shadows that the largest objects cast on the land.

#include "lighting/shadow_atlas.glsl"

#pragma from ocean.render.core.bindings.objects import MAX_LAND_CASTERS
#pragma switch(HAS_SHADOW_ATLAS)

uniform int land_casters;
uniform vec4 land_caster_rows[2 * MAX_LAND_CASTERS];  // A sphere, and then its tile.
#pragma indexed(land_caster_rows)

float sun_on_land(vec3 position) {
    float lit = 1.0;
#if HAS_SHADOW_ATLAS
    int i = 0;
    do {
        vec3 seen = in_sunlight(position, land_caster_rows[2 * i]);
        bool is_near = i < land_casters && all(lessThan(abs(seen), vec3(0.94)));
        lit = min(lit, is_near ? past_tile(seen, land_caster_rows[2 * i + 1].xyz) : 1.0);
    } while (++i < land_casters);
#endif
    return lit;
}
