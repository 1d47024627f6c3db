// A drop is (x, z, radius) in cells, and a depth in metres.

// Past this many radii it is under a ten-thousandth of its depth.
const float SUPPORT_RADII = 5.0;
