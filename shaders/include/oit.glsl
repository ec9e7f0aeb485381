// What order-independent transparency keeps for each pixel, a k-buffer: the depth and alpha of its
// nearest fragments, sorted, then of the nearest of the rest, and the summed opacity of those. It keeps no colour.
#ifndef OIT_GLSL
#define OIT_GLSL

#include "eye.glsl"

const int NEAREST_OF_REST = EXACT_FRAGMENTS, REST = EXACT_FRAGMENTS + 1;

ivec3 fragmentSlot(ivec2 pixel, int slot) { return ivec3(pixel, EYE_INDEX * FRAGMENT_SLOTS + slot); }

// Nearer fragments have greater keys, and zero is an empty slot. Depth is below 2, so its top two bits are free.
uint fragmentKey(float depth, float alpha) { return floatBitsToUint(depth) << 2 & ~255u | uint(alpha * 255.0 + 0.5); }

float fragmentAlpha(uint key) { return float(key & 255u) / 255.0; }

// Optical depth adds up where transmittance multiplies. It is kept as a whole number.
const float OPTICAL_STEPS = 4096.0;
uint opticalDepth(uint key) { return uint(-log(max(1.0 - fragmentAlpha(key), 1e-3)) * OPTICAL_STEPS); }

#endif
