// The bones of the visible patches, one after another. ocean/render/sea/grid_layout.py places them.

#pragma from ocean.render.sea.grid_layout import CELLS_PER_BONE, PATCH_BONES
#pragma from ocean.render.sea.grid_mesh import BONES_PER_ROW

const int BONES_PER_PATCH = PATCH_BONES * PATCH_BONES;

uniform sampler2D bone_places;  // (x, z, cell size)

ivec2 bone_texel(int index) {
    return ivec2(index & (BONES_PER_ROW - 1), index >> findMSB(BONES_PER_ROW));
}
