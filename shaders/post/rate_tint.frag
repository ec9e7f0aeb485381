#version 460
#include "eye.glsl"
#include "fragment.glsl"

// The tint's share of each finished pixel, which holds a square root.
const float SHARE = 0.3;

layout(location = 0) out vec4 colour;

// In pixels of the picture, the rate that the device really used, and not the one asked for.
vec3 rateColour() {
    ivec2 size = fragmentSize() * int(scaleOf(regionAt(gl_FragCoord.x)));
    int pixels = size.x * size.y;
    return pixels == 1 ? vec3(0.0, 1.0, 0.0) : pixels <= 4 ? vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
}

void main() {
    colour = SHARE * vec4(rateColour(), 1.0);
}
