#version 460
#include "frame.glsl"
#include "panorama.glsl"

// Fills one level of a cube map with the sky as a surface reflects it.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 0) const bool DIFFUSE = false;
// The side of the specular map's first level, which is a mirror. Its last is fully rough.
layout(constant_id = 1) const int MIRROR_SIDE = 128;

layout(rgba16f) writeonly uniform image2DArray faces;

// The cube map face selection of the Vulkan specification, run backward.
vec3 directionOf(uint face, vec2 p) {
    vec3 directions[6] = {{1, -p.y, -p.x}, {-1, -p.y, p.x}, {p.x, 1, p.y}, {p.x, -1, -p.y}, {p.x, -p.y, 1}, {-p.x, -p.y, -1}};
    return normalize(directions[face]);
}

// The panorama's level whose texels span a solid angle.
float levelFor(float solidAngle) {
    float texel = PI / float(textureSize(panorama, 0).y);
    return 0.5 * log2(solidAngle / (texel * texel));
}

// Toward the poles a texel narrows, so it takes a row of them to be as wide as it is tall. Only a large picture has the detail to need that.
vec3 sampleEvenly(vec3 direction, float level) {
    const float MOST_TAPS = MIRROR_SIDE > 128 ? 8.0 : 1.0;
    float span = 1.0 / max(length(direction.xz), 1.0 / MOST_TAPS), taps = MOST_TAPS > 1.0 ? round(span) : 1.0;
    float step = span / taps * exp2(max(level, 0.0)) / textureSize(panorama, 0).x;
    vec3 sum = vec3(0.0);
    for (float tap = 0.5; tap < taps; tap++) sum += textureLod(panorama, panoramaUV(direction) + vec2((tap - 0.5 * taps) * step, 0.0), level).rgb;
    return sum / taps;
}

// Wide lobes visit the whole of a small level, so that a sun is neither missed nor hit twice.
vec3 sumOverSky(vec3 normal, float alphaSquared) {
    const ivec2 grid = ivec2(64, 32);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < grid.x * grid.y; i++) {
        vec2 angles = (vec2(i % grid.x, i / grid.x) + 0.5) * PI / grid.y;
        vec3 toLight = vec3(sin(angles.x) * sin(angles.y), cos(angles.y), cos(angles.x) * sin(angles.y));
        float NdotL = dot(normal, toLight), ggx = mix(1.0, alphaSquared, 0.5 + 0.5 * NdotL);
        if (NdotL > 0.0) sum += vec4(samplePanorama(toLight, levelFor(PI * PI / (grid.y * grid.y))), 1.0) * NdotL * sin(angles.y) / (ggx * ggx);
    }
    return sum.rgb / sum.a;
}

// Narrow lobes draw samples from GGX, each from a level as coarse as the gaps between them,
// and then some: with less overlap, a small sun shows the samples as blotches.
vec3 sumOverLobe(vec3 normal, float alphaSquared) {
    const int samples = MIRROR_SIDE > 128 ? 256 : 96;
    const float overlap = MIRROR_SIDE > 128 ? 1.5 : 1.0;
    vec3 tangent = normalize(cross(normal, abs(normal.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 around = mat3(tangent, cross(normal, tangent), normal);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; i++) {
        float u = (i + 0.5) / samples, turn = i * 2.39996323;
        float cosSquared = (1.0 - u) / mix(1.0, alphaSquared, u), NdotL = 2.0 * cosSquared - 1.0;
        float ggx = mix(1.0, alphaSquared, cosSquared), density = alphaSquared / (4.0 * PI * ggx * ggx);
        vec3 toLight = around * vec3(sqrt(max(1.0 - NdotL * NdotL, 0.0)) * vec2(cos(turn), sin(turn)), NdotL);
        if (NdotL > 0.0) sum += vec4(sampleEvenly(toLight, levelFor(1.0 / (samples * density)) + overlap), 1.0) * NdotL;
    }
    return sum.rgb / sum.a;
}

void main() {
    int side = imageSize(faces).x;
    if (gl_GlobalInvocationID.x >= side || gl_GlobalInvocationID.y >= side) return;
    vec3 normal = directionOf(gl_GlobalInvocationID.z, (vec2(gl_GlobalInvocationID.xy) + 0.5) / side * 2.0 - 1.0);
    // With the eye along the normal, a fully rough lobe is the cosine that diffuse light needs.
    float roughness = DIFFUSE ? 1.0 : log2(float(MIRROR_SIDE / side)) / ROUGHEST_LEVEL;
    float alphaSquared = pow(roughness * roughness, 2.0);
    vec3 light = roughness < 0.1 ? samplePanorama(normal, levelFor(2.0 / (side * side)))
        : roughness < 0.5 ? sumOverLobe(normal, alphaSquared) : sumOverSky(normal, alphaSquared);
    imageStore(faces, ivec3(gl_GlobalInvocationID), vec4(light, 1.0));
}
