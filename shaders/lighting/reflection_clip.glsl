// What is under water has no reflection.

#pragma switch(IS_REFLECTION)

const float KEPT_DEPTH_M = 0.06;
const float KEPT_DEPTH_PER_M = 0.002;  // More is kept with distance from the camera.

void discard_if_sunk(float height) {
#if IS_REFLECTION
    // A little of it is kept, or a seam of sky would show along the waterline in every trough.
    if (height < -KEPT_DEPTH_M - KEPT_DEPTH_PER_M / gl_FragCoord.w) {
        discard;
    }
#endif
}
