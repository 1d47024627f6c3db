// What is under water has no reflection.

#pragma switch(IS_MIRRORED)

void discard_if_sunk(float height) {
#if IS_MIRRORED
    if (height < 0.0) {
        discard;
    }
#endif
}
