// What is under water has no reflection.

#pragma switch(IS_REFLECTION)

void discard_if_sunk(float height) {
#if IS_REFLECTION
    // A little of it is kept, or a seam of sky would show along the waterline in every trough.
    if (height < -0.06 - 0.002 / gl_FragCoord.w) {
        discard;
    }
#endif
}
