// A beam is as much brighter as it has narrowed.

in vec2 entry;

out vec4 brightness;

const float TEXELS = 512.0;
const float BRIGHTEST = 8.0;  // The sun's width keeps a focus finite.

void main() {
    float entry_area = abs(determinant(mat2(dFdx(entry), dFdy(entry)))) * TEXELS * TEXELS;
    brightness = vec4(min(entry_area, BRIGHTEST));
}
