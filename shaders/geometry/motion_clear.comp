#version 460
#include "eye.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(rgba16f) writeonly uniform image2DArray motion;

void main() {
    if (inside(thisPixel, imageSize(motion).xy)) imageStore(motion, inEye(thisPixel), vec4(0.0));
}
