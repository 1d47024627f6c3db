// The tuned numbers of each kind of ground. A vec2 is the two edges of a smoothstep. Mottling is in
// stops, and relief is a slope, for each deviation of the noise.

struct Sand {
    vec3 albedo;
    float mottling;
    vec2 drying;          // In heights that the sea washes to.
    float ripple_length;  // m
    float ripple_relief;
    float hummock_relief;
    float wet_relief;
    float dry_relief;
    float strand_line;    // Where weed is left, in heights that the sea washes to.
    float strand_sharpness;
    vec3 wrack;
    float wrack_cover;
    vec2 wrack_onset;     // In deviations.
};
const Sand SAND = Sand(
    vec3(0.42, 0.345, 0.24), 0.045, vec2(0.9, 1.4), 0.17, 0.3, 0.055, 0.014, 0.1,
    1.15, 14.0, vec3(0.07, 0.055, 0.035), 0.85, vec2(2.1, 2.4)
);

struct Turf {
    vec3 grass;
    vec3 heath;
    vec3 marram;
    vec2 parching;     // From grass to heath, by exposure.
    vec2 marram_top;   // In heights of the beach.
    vec2 scrub_onset;  // In deviations.
    float scrub_cover;
    float mottling;
    float relief;
    float tuft_relief;
    float openness;
};
const Turf TURF = Turf(
    vec3(0.066, 0.08, 0.034), vec3(0.13, 0.11, 0.052), vec3(0.135, 0.135, 0.068),
    vec2(-0.2, 1.5), vec2(1.0, 2.5), vec2(0.7, 1.2), 0.75, 0.22, 0.1, 0.3, 0.85
);

struct Woodland {
    vec3 dark_leaves;
    vec3 pale_leaves;
    float crown_relief;
    float crown_openness;
    vec3 litter;
    float litter_mottling;
    float litter_relief;
    float litter_openness;
    vec2 closing;  // The footprints in metres over which the canopy takes the floor's place.
};
const Woodland WOODLAND = Woodland(
    vec3(0.022, 0.042, 0.013), vec3(0.085, 0.112, 0.026), 0.7, 0.62,
    vec3(0.035, 0.045, 0.018), 0.3, 0.3, 0.3, vec2(0.2, 1.5)
);

struct Stone {
    vec3 lichen;
    float lichen_cover;
    vec2 lichen_onset;  // In deviations.
    vec2 lichen_foot;   // In heights that the sea washes to.
    float pit_relief;
    float openness;
    vec2 bareness;      // Where stones take the place of a beach's sand.
    vec2 steepness;     // Likewise, against the steepest beach.
    vec2 foot;          // Likewise, in heights that the sea washes to.
};
const Stone STONE = Stone(
    vec3(0.22, 0.2, 0.145), 0.4, vec2(0.5, 0.9), vec2(1.5, 3.0), 0.1, 0.86,
    vec2(-0.45, -0.2), vec2(0.5, 1.0), vec2(0.6, 1.0)
);

struct Scree {
    vec3 albedo;
    float mottling;
    float relief;      // Against the rock's.
    float over_repose; // Its usual slope, less the angle of repose's.
    vec2 slope_miss;   // It thins as the slope differs from that.
    vec2 elevation;    // As a share of the summit's.
};
const Scree SCREE = Scree(
    vec3(0.21, 0.19, 0.16), 0.2, 0.4, 0.06, vec2(0.04, 0.13), vec2(0.3, 0.55)
);

struct Snow {
    vec3 albedo;
    float line;    // m
    vec2 onset;    // In heights of that line.
    float relief;  // Against that of the ground under it.
};
const Snow SNOW = Snow(vec3(0.85, 0.87, 0.9), 1300.0, vec2(0.78, 0.84), 0.15);
