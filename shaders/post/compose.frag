#version 460
#include "eye.glsl"

// Makes an eye's picture from the regions of its layer.

// Data, unlike light, must not be blended.
layout(constant_id = 0) const bool NEAREST = false;
// Finished regions hold square roots, since edges that are enlarged in linear light look swollen.
layout(constant_id = 1) const bool ROOTS = false;
// For a display that takes the regions apart: they go to it as they are, and are joined only for a screenshot.
layout(constant_id = 2) const bool APART = false;
layout(constant_id = 3) const bool JOINED = true;

// Zero where hidden, alpha included.
uniform sampler2DArray regions;

layout(location = 0) out vec4 colour;

vec3 sampled(vec2 point, int region) {
    vec4 sum = sampleEyeAt(regions, min(point * views.layerToUV, region == WIDE ? views.lastUV.xy : views.lastUV.zw));
    return sum.rgb / max(sum.a, 1e-6);
}

void main() {
    if (!JOINED) {
        colour = vec4(fetchEye(regions, nearestInRegion(thisPixel)).rgb, 1.0);
    } else if (APART) {
        vec2 point = gl_FragCoord.xy / JOINED_SCALE;
        int region = fetchEye(regions, layerPixelOf(point, INSET)).a > 0.0 ? regionWith(fromInsetCentre(point), INSET) : WIDE;
        point = toLayer(point, region);
        colour = vec4(NEAREST ? fetchEye(regions, ivec2(point)).rgb : sampled(point, region), 1.0);
    } else if (views.regionCount == 1) {
        colour = vec4(fetchEye(regions, thisPixel).rgb, 1.0);
    } else {
        vec2 wide = gl_FragCoord.xy / WIDE_SCALE, inset = gl_FragCoord.xy + thisEye.toInset.zw;
        vec2 away = (inset - thisEye.insetCentre) * views.inverseInsetRadii;
        float square = dot(away, away);
        if (NEAREST && fetchEye(regions, ivec2(wide)).a > 0.0) wide = floor(wide) + 0.5;
        int region = square < INSET_RIM * INSET_RIM ? INSET : WIDE;
        colour = vec4(sampled(region == INSET ? inset : wide, region), 1.0);
        float fade = (square - 1.0) / (INSET_RIM * INSET_RIM - 1.0);
        if (!NEAREST && abs(fade - 0.5) < 0.5) colour.rgb = mix(colour.rgb, sampled(wide, WIDE), fade);
    }
    if (ROOTS) colour.rgb *= colour.rgb;
}
