// Filtering of half-size images that stays on one surface.
#ifndef BILATERAL_GLSL
#define BILATERAL_GLSL

#include "eye.glsl"

// From 1 to 0, as another pixel's depth or nearness departs from that of a pixel of the layer.
float sameDepth(float other, float own, ivec2 pixel) {
    // Larger pixels see a sloping surface in larger steps.
    float tolerance = own * min(0.02 + 30.0 * pixelAngle(pixel), 0.3);
    return clamp(2.0 - 2.0 * abs(other - own) / (tolerance + 1e-12), 0.0, 1.0);
}

// Returns a texel's openness times its weight, and that weight. Nearness is one over distance.
vec2 onSameSurface(sampler2DArray source, ivec2 texel, float nearness) {
    if (!inside(texel, reducedSize(2))) return vec2(0.0);
    vec2 value = fetchEye(source, texel).rg;
    // A surface too thin to have a texel of its own takes after those around it.
    float least = value.g > 0.0 ? 1e-3 : 0.0;
    return vec2(value.r, 1.0) * max(sameDepth(value.g, nearness, 2 * texel), least);
}

#endif
