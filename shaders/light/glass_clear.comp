#version 460
#include "eye.glsl"
#include "glass_keys.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

uniform sampler2DArray depth;
layout(r32ui) writeonly uniform uimage2DArray nearest;
layout(r32ui) writeonly uniform uimage2DArray second;
layout(r32ui) writeonly uniform uimage2DArray third;

void main() {
    if (!inside(thisPixel, views.size)) return;
    uvec4 solid = uvec4(layerKey(fetchEye(depth, thisPixel).r, SOLID_FACE));
    imageStore(nearest, inEye(thisPixel), solid);
    imageStore(second, inEye(thisPixel), solid);
    imageStore(third, inEye(thisPixel), solid);
}
