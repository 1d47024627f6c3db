// What the first pass of a `ShadingModel` left for its lighting.

uniform sampler2D materials;
