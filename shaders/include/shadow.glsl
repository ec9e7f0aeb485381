// Reads the sun's cascaded shadow maps.
#ifndef SHADOW_GLSL
#define SHADOW_GLSL

#include "eye.glsl"

layout(constant_id = 4) const int CASCADES = 0;

uniform Cascades {
    // To a shadow map's UV and depth, and the metres that one of its texels spans.
    mat4 fromWorld[MAX_CASCADES];
    vec4 texel;
} cascades;

// From a map's middle, where it ends, and over how much before that it fades into the next.
const float CASCADE_RIM = 0.495, CASCADE_FADE = 0.05;

uniform sampler2DArrayShadow shadowMaps;

// Those of a cubic B-spline are smooth, so the texels do not show even from close by.
vec4 splineWeights(float f) {
    float g = 1.0 - f, first = g * g * g / 6.0, last = f * f * f / 6.0, second = 2.0 / 3.0 - f * f + 3.0 * last;
    return vec4(first, second, 1.0 - first - second - last, last);
}

// PCF over 4x4 texels, from four bilinear comparisons.
float filteredShadow(vec3 point, int cascade) {
    vec2 texel = point.xy * SHADOW_MAP_SIZE - 0.5;
    vec2 f = fract(texel);
    mat4x2 weights = transpose(mat2x4(splineWeights(f.x), splineWeights(f.y)));
    vec2 first = weights[0], second = weights[1], last = weights[3];
    vec2 low = first + second, high = 1.0 - low;
    vec2 a = (texel - f - 0.5 + second / low) / SHADOW_MAP_SIZE;
    vec2 b = (texel - f + 1.5 + last / high) / SHADOW_MAP_SIZE;
    return low.y * (low.x * texture(shadowMaps, vec4(a.x, a.y, cascade, point.z)) + high.x * texture(shadowMaps, vec4(b.x, a.y, cascade, point.z)))
        + high.y * (low.x * texture(shadowMaps, vec4(a.x, b.y, cascade, point.z)) + high.x * texture(shadowMaps, vec4(b.x, b.y, cascade, point.z)));
}

vec3 inCascade(vec3 position, vec3 normal, int cascade) {
    // The filter reaches two texels out, where a sloping surface would shade itself.
    vec3 lifted = position + (normal + 0.5 * frame.toSun) * cascades.texel[cascade];
    return (cascades.fromWorld[cascade] * vec4(lifted, 1.0)).xyz;
}

// Of what finer cascades have left.
float shareOfCascade(vec3 point, int cascade) {
    float fromMiddle = max(abs(point.x - 0.5), abs(point.y - 0.5));
    return cascade == CASCADES - 1 ? 1.0 : clamp((CASCADE_RIM - fromMiddle) / CASCADE_FADE, 0.0, 1.0);
}

// From the finest cascade that holds the point, fading into the next near its rim.
// Outside the last one, nothing casts a shadow.
float sunVisibility(vec3 position, vec3 normal) {
    if (CASCADES == 0) return 1.0;
    float visibility = 0.0, undecided = 1.0;
    for (int cascade = 0; cascade < CASCADES && undecided > 0.0; cascade++) {
        vec3 point = inCascade(position, normal, cascade);
        float share = undecided * shareOfCascade(point, cascade);
        if (share > 0.0) visibility += share * filteredShadow(point, cascade);
        undecided -= share;
    }
    return visibility;
}

#endif
