#version 460
#include "glass.glsl"
#include "oit.glsl"

// Otherwise hidden and occluded fragments would be filed too.
layout(early_fragment_tests) in;

layout(r32ui) coherent uniform uimage2DArray fragments;

layout(location = 0) out vec4 dimming;
layout(location = 1) out vec4 litDimming;

// Files this fragment under its pixel, and dims the opaque surface behind it.
void main() {
    uint key = fragmentKey(gl_FragCoord.z, clamp(materialBaseColour().a, 0.0, 1.0));
    if (isLeftForLater()) key = 0;
    dimming = litDimming = vec4(0.0, 0.0, 0.0, fragmentAlpha(key));
    if (fragmentAlpha(key) == 0.0) return;
    // Each slot keeps the nearer of two keys and passes the other on, which sorts them in any order of arrival.
    for (int slot = 0; slot < EXACT_FRAGMENTS && key != 0; slot++)
        key = min(key, imageAtomicMax(fragments, fragmentSlot(thisPixel, slot), key));
    if (key == 0) return;
    imageAtomicMax(fragments, fragmentSlot(thisPixel, NEAREST_OF_REST), key);
    imageAtomicAdd(fragments, fragmentSlot(thisPixel, REST), opticalDepth(key));
}
