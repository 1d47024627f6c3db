// A beam is as much brighter as it has narrowed.

#pragma from ocean.render.water.caustics import CAUSTIC_TEXELS

in vec2 entry;

out vec4 brightness;

const float BRIGHTEST = 8.0;  // The sun's width keeps a focus finite.

void main() {
    float entry_area = abs(determinant(mat2(dFdx(entry), dFdy(entry)))) * CAUSTIC_TEXELS * CAUSTIC_TEXELS;
    brightness = vec4(min(entry_area, BRIGHTEST));
}
