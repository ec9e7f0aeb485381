#version 460
#include "eye.glsl"

uniform sampler2DArray depth;

// A hidden pixel goes out as far away, or a compositor would smear it as the nearest thing there is.
void main() {
    float d = fetchEye(depth, layerPixelOf(gl_FragCoord.xy, INSET)).r;
    gl_FragDepth = d == HIDDEN_DEPTH ? SKY_DEPTH : d;
}
