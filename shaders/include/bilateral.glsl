// Filtering of half-size occlusion that stays on one surface.
#ifndef BILATERAL_GLSL
#define BILATERAL_GLSL

#include "eye.glsl"

// Returns a texel's openness times its weight, and that weight. Nearness is one over distance.
vec2 onSameSurface(sampler2DArray source, ivec2 texel, float nearness) {
    if (!inside(texel, reducedSize(2))) return vec2(0.0);
    vec2 value = fetchEye(source, texel).rg;
    // Larger pixels see a sloping surface in larger steps.
    float tolerance = nearness * min(0.02 + 30.0 * length(thisEye.pixelToRay[0]), 0.3);
    // A surface too thin to have a texel of its own takes after those around it.
    float least = value.g > 0.0 ? 1e-3 : 0.0;
    return vec2(value.r, 1.0) * clamp(2.0 - 2.0 * abs(value.g - nearness) / (tolerance + 1e-9), least, 1.0);
}

#endif
