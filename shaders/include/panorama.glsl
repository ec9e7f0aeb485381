// The sky as one equirectangular picture, whose middle is toward -Z.
#ifndef PANORAMA_GLSL
#define PANORAMA_GLSL

#include "frame.glsl"

uniform sampler2D panorama;

vec2 panoramaUV(vec3 direction) {
    vec2 angles = vec2(atan(direction.x, 1e-12 - direction.z), acos(clamp(direction.y, -1.0, 1.0)));
    return angles / vec2(6.28318531, 3.14159265) + vec2(0.5 + frame.skyTurn, 0.0);
}

vec3 samplePanorama(vec3 direction, float level) { return textureLod(panorama, panoramaUV(direction), level).rgb; }

#endif
