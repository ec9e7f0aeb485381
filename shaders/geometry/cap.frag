#version 460
#include "eye.glsl"
#include "gbuffer.glsl"

// Seen from below, the counts are negative, and there are no caps.
uniform sampler2DArray solids;

layout(location = 0) out vec4 albedo;
layout(location = 1) out uint surface;

void main() {
    float count = fetchEye(solids, thisPixel).r;
    if (count < 0.5) discard;
    // A part that is set in another shows darker.
    packSurface(commonSurface(vec3(CAP_RED, CAP_GREEN, CAP_BLUE) / count, vec3(0.0, 1.0, 0.0), 1.0, 0.0, 1.0), albedo, surface);
}
