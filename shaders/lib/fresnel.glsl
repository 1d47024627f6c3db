// Reflection at the boundary between air and water.

#pragma from ocean.constants import WATER_INDEX

// The exact share of unpolarised light that a smooth dielectric reflects. `index` is that of the
// far side over that of the near side. Schlick's approximation is 21% low for water at 45 degrees.
float fresnel(float cosine, float index) {
    // index * cos(refracted angle). It stops at 0, where reflection becomes total.
    float refracted = sqrt(max(index * index - 1.0 + cosine * cosine, 0.0));
    float incident = max(cosine, 1e-5);
    float scaled = index * index * incident;
    vec2 near_side = vec2(incident, scaled);  // For the two polarisations.
    vec2 amplitudes = (near_side - refracted) / (near_side + refracted);
    return dot(amplitudes, amplitudes) / 2.0;
}

// How deep a thing under a level surface looks, against how deep it is, along a ray that dips by
// that sine.
float apparent_depth_share(float sine) {
    return max(abs(sine), 0.02) * inversesqrt(WATER_INDEX * WATER_INDEX - 1.0 + sine * sine);
}
