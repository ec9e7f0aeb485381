// The lobe of KHR_materials_sheen: Conty and Kulla's distribution of fibres, and their fit of its shadowing.
#ifndef SHEEN_GLSL
#define SHEEN_GLSL

#include "frame.glsl"

float sheenFit(float x, float alpha) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec3 curve = mix(vec3(21.5473, 3.82987, 0.19823), vec3(25.3245, 3.32435, 0.16801), smoothness);
    vec2 line = mix(vec2(-1.97760, -4.32054), vec2(-1.27393, -4.85967), smoothness);
    return curve.x / (1.0 + curve.y * pow(max(x, 1e-20), curve.z)) + line.x * x + line.y;
}

float sheenLambda(float cosine, float alpha) {
    float fit = sheenFit(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? fit : 2.0 * sheenFit(0.5, alpha) - fit);
}

// The BRDF of a white sheen, times NdotL.
float sheenLobe(float roughness, float NdotV, float NdotL, float NdotH) {
    float alpha = roughness * roughness;
    float distribution = (2.0 + 1.0 / alpha) * pow(max(1.0 - NdotH * NdotH, 1e-20), 0.5 / alpha) / (2.0 * PI);
    return distribution / ((1.0 + sheenLambda(NdotV, alpha) + sheenLambda(NdotL, alpha)) * 4.0 * NdotV);
}

#endif
