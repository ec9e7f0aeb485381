#version 460
#include "opacity.glsl"
#include "volume.glsl"

// As sun_tint.glsl reads it.
layout(location = 0) out vec4 loss;

// Its nearly opaque parts are in the shadow maps already.
layout(constant_id = 47) const bool DENSE = false;

void main() {
    // It is stored farther than the filter reaches and the image rounds, so as not to dim itself.
    const float CLEAR = 0.02, REACH = 2.0, ROUNDING = 1.0 / 65535.0;
    float depth = gl_FragCoord.z - REACH * fwidth(gl_FragCoord.z) - ROUNDING;
    vec4 colour = materialBaseColour();
    float passed = passedShare();
    vec3 crossed = colour.rgb * passed;
    // A volume takes its share where the light goes in.
    if (VOLUME) crossed *= attenuation(thicknessAlong(frame.toSun));
    bool leaves = VOLUME && !gl_FrontFacing;
    loss = vec4(coveredShare(colour.a) * (1.0 - crossed), depth);
    if (leaves || isHole(colour.a) || brightest(loss.rgb) < CLEAR || DENSE && coveredShare(colour.a) * (1.0 - passed) >= CASTING_OPACITY) discard;
}
