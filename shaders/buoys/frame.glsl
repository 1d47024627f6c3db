// From a buoy's own axes to the world's.

uniform sampler2D buoy_poses;  // See buoys/pose.comp.

vec3 buoy_origin(int buoy) {
    return texelFetch(buoy_poses, ivec2(buoy, 0), 0).xyz;
}

mat3 buoy_axes(int buoy) {
    vec3 upward = texelFetch(buoy_poses, ivec2(buoy, 1), 0).xyz;
    vec3 south = normalize(cross(vec3(1.0, 0.0, 0.0), upward) + vec3(0.0, 0.0, 1e-6));
    return mat3(cross(upward, south), upward, south);
}
