#version 460
#include "opacity.glsl"

// Of what can be seen through, only the parts that are nearly opaque stop the sun.
void main() {
    float alpha = materialBaseColour().a, opacity = coveredShare(alpha) * (1.0 - passedShare());
    if (isHole(alpha) || opacity < CASTING_OPACITY) discard;
}
