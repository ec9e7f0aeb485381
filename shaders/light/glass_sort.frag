#version 460
#include "glass.glsl"

// Otherwise hidden and occluded fragments would be filed too.
layout(early_fragment_tests) in;

layout(r32ui) coherent uniform uimage2DArray nearest;
layout(r32ui) coherent uniform uimage2DArray second;
layout(r32ui) coherent uniform uimage2DArray third;

// Each layer keeps the nearer of two keys and passes the other on. Surfaces that coincide count as one.
bool passesOn(inout uint key, uint held) {
    if (key == held) return false;
    key = min(key, held);
    return faceOf(key) == GLASS_FACE;
}

void main() {
    if (coverage(materialBaseColour().a) == 0.0) return;
    uint key = glassKey(), held = imageAtomicMax(nearest, inEye(thisPixel), key);
    if (!passesOn(key, held)) return;
    held = imageAtomicMax(second, inEye(thisPixel), key);
    if (passesOn(key, held)) imageAtomicMax(third, inEye(thisPixel), key);
}
