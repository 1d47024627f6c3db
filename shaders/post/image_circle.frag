// What a fisheye's picture is multiplied by, so that it is black outside the lens.

uniform sampler2D lens_rays;  // Its alpha is 1 inside.

out vec4 factor;

void main() {
    factor = vec4(vec3(texelFetch(lens_rays, ivec2(gl_FragCoord.xy), 0).a), 1.0);
}
