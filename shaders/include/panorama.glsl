// The sky as one equirectangular picture, whose middle is toward -Z.
#ifndef PANORAMA_GLSL
#define PANORAMA_GLSL

#include "frame.glsl"

uniform sampler2D panorama;

vec3 samplePanorama(vec3 direction, float level) {
    vec2 angles = vec2(atan(direction.x, 1e-12 - direction.z), acos(clamp(direction.y, -1.0, 1.0)));
    return textureLod(panorama, angles / vec2(6.28318531, 3.14159265) + vec2(0.5 + frame.skyTurn, 0.0), level).rgb;
}

#endif
