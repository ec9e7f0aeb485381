#version 460
#include "material.glsl"

layout(location = 8) in vec3 shift;

// Summed over a pixel's veils: the way to where each was a frame ago times its strength, and that strength.
layout(location = 0) out vec4 veil;

void main() {
    const float LONGEST = 1000.0;
    vec4 colour = materialBaseColour();
    // Any pattern that the veil shows must show in its strength.
    float glow = luminance(materialEmission());
    float strength = (colour.a < FOLLOWED_OPACITY ? max(colour.a, 0.0) : 0.0) * (1.0 + luminance(colour.rgb) + glow / (1.0 + glow)) / 2.0;
    vec2 centre = toPicture(gl_FragCoord.xy);
    vec3 was = thisEye.toPrevious * vec4(centre, 1.0, gl_FragCoord.z) + shift * gl_FragCoord.w;
    veil = strength * vec4(clamp(was.xy / max(was.z, 1e-6) - centre, -LONGEST, LONGEST), 1.0, 0.0);
}
