// An instance's pose, from its own axes to the world's.

in vec3 pose_origin;  // Measured from the point of the still sea under the camera.
in vec3 pose_right;
in vec3 pose_up;
in vec3 pose_back;

mat3 pose_axes() {
    return mat3(pose_right, pose_up, pose_back);
}
