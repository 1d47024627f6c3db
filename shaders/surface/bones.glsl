// The bones of the visible patches, one after another. ocean/render/grid.py places them.

const int CELLS_PER_BONE = 4;
const int BONES_PER_PATCH = 25;
const int BONES_PER_ROW = 1024;

uniform sampler2D bone_places;  // (x, z, cell size)

ivec2 bone_texel(int index) {
    return ivec2(index & (BONES_PER_ROW - 1), index >> findMSB(BONES_PER_ROW));
}
