#version 460
#include "oit.glsl"

// Most pixels had no BLEND fragment, and cost one read.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(r32ui) uniform uimage2DArray fragments;

void main() {
    if (!inside(thisPixel, imageSize(fragments).xy)) return;
    if (frame.age > 0 && imageLoad(fragments, fragmentSlot(thisPixel, 0)).r == 0) return;
    for (int slot = 0; slot <= REST; slot++) imageStore(fragments, fragmentSlot(thisPixel, slot), uvec4(0));
}
