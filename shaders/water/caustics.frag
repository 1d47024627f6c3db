// Fills the caustic tile: a beam of sunlight brightens by as much as refraction has narrowed it.

#pragma from ocean.render.water.caustics import CAUSTIC_TEXELS

in vec2 entry;

out vec4 brightness;

const float BRIGHTEST = 8.0;  // The sun's width keeps a focus finite.

void main() {
    mat2 jacobian = mat2(dFdx(entry), dFdy(entry));
    float entry_area = abs(determinant(jacobian)) * CAUSTIC_TEXELS * CAUSTIC_TEXELS;
    brightness = vec4(min(entry_area, BRIGHTEST));
}
