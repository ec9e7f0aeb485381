#version 460
#include "eye.glsl"

layout(constant_id = 0) const bool APART = false;

uniform sampler2DArray depth;

// A hidden pixel goes out as far away, or a compositor would smear it as the nearest thing there is.
void main() {
    float d = fetchEye(depth, APART ? nearestInRegion(thisPixel) : layerPixelOf(gl_FragCoord.xy, INSET)).r;
    gl_FragDepth = d == HIDDEN_DEPTH ? SKY_DEPTH : d;
}
