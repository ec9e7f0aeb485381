// The colour that glass and blends give to the sun.
#ifndef SUN_TINT_GLSL
#define SUN_TINT_GLSL

#include "shadow.glsl"

layout(constant_id = 63) const bool TINTS_SUN = false;

// For each texel of the shadow maps, the share of light that is lost before anything stops it, and the depth of the first loss.
uniform sampler2DArray sunTints;

// The mean over those of filteredShadow's texels that are lit. Filtering each map alone would put a white or a dark rim beside a window's bars.
vec3 filteredTint(vec3 point, int cascade) {
    vec2 texel = point.xy * SHADOW_MAP_SIZE - 0.5, first = floor(texel) - 1.0;
    vec4 nearest = vec4(0.0);
    for (int i = 0; i < 4; i++)
        nearest = max(nearest, textureGather(sunTints, vec3((first + 1.0 + 2.0 * vec2(i & 1, i >> 1)) / SHADOW_MAP_SIZE, cascade), 3));
    if (all(lessThanEqual(nearest, vec4(max(point.z, 0.0))))) return vec3(1.0);
    vec4 across = splineWeights(fract(texel.x)), down = splineWeights(fract(texel.y)), lost = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        vec3 at = vec3((first + 0.5 + vec2(i & 3, i >> 2)) / SHADOW_MAP_SIZE, cascade);
        vec4 loss = textureLod(sunTints, at, 0.0);
        lost += across[i & 3] * down[i >> 2] * texture(shadowMaps, vec4(at, point.z)) * vec4(loss.a > point.z ? loss.rgb : vec3(0.0), 1.0);
    }
    return 1.0 - lost.rgb / max(lost.a, 1e-9);
}

// The sun's illuminance at a point that sunVisibility says it reaches.
vec3 tintedSun(vec3 position, vec3 normal) {
    if (!TINTS_SUN) return frame.sunIlluminance;
    vec3 tint = vec3(0.0);
    float undecided = 1.0;
    for (int cascade = 0; cascade < CASCADES && undecided > 0.0; cascade++) {
        vec3 point = inCascade(position, normal, cascade);
        float share = undecided * shareOfCascade(point, cascade);
        if (share > 0.0) tint += share * filteredTint(point, cascade);
        undecided -= share;
    }
    return frame.sunIlluminance * tint;
}

// The share of each colour that is left, from one texel. The filter above would spill a tracing shader's registers on AMD's chips.
vec3 roughSunTint(vec3 position, vec3 normal) {
    vec3 tint = vec3(1.0);
    for (int cascade = CASCADES - 1; TINTS_SUN && cascade >= 0; cascade--) {
        vec3 point = inCascade(position, normal, cascade);
        vec4 loss = textureLod(sunTints, vec3(point.xy, cascade), 0.0);
        tint = mix(tint, loss.a > point.z ? 1.0 - loss.rgb : vec3(1.0), shareOfCascade(point, cascade));
    }
    return tint;
}

#endif
