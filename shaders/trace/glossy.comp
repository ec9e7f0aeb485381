#version 460
// The blur hides what more would show.
#define MOST_MIRRORS 1
#include "glossy_queue.glsl"
#include "reflection.glsl"
#include "workgroup.glsl"

// Each texel of a 4x4 pattern takes one of the lobe's sixteen directions.
// Alpha is zero unless it is glossy, and then one more than its unlit luminance.
layout(rgba16f) writeonly uniform image2DArray glossy;

// One of sixteen normals that a GGX surface shows to the eye (its VNDF), by Dupuy and Benyoub's spherical caps.
vec3 visibleNormal(vec3 normal, vec3 toEye, float alpha, int n) {
    mat3 around = frameAround(normal);
    vec3 eye = normalize(toEye * around * vec3(alpha, alpha, 1.0));
    // The lobe's faint tail is left out, as sixteen rays would show it as speckles.
    float z = 1.0 - 0.92 * (n + 0.5) / 16.0 * (1.0 + eye.z), turn = n * 2.39996323 + 2.0 * PI * views.jitter.x;
    return around * normalize((vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(turn), sin(turn)), z) + eye) * vec3(alpha, alpha, 1.0));
}

void main() {
    uint n = thisWorkgroup * GROUP_SIZE + gl_LocalInvocationIndex;
    if (n >= glossyQueue.counts[EYE_INDEX]) return;
    uint entry = glossyQueue.at[queuePlace(n)];
    ivec2 texel = ivec2(entry & 0xffffu, entry >> 16), pixel = views.glossyStep * texel;
    Surface s = surfaceAt(pixel);
    vec3 toEye = -normalize(rayThrough(vec2(pixel) + 0.5));
    vec3 facet = visibleNormal(s.normal, toEye, s.roughness * s.roughness, (texel.x & 3) + 4 * (texel.y & 3));
    float beyond, unlit;
    vec3 light = reflection(pixel, s, facet, beyond, unlit);
    imageStore(glossy, inEye(texel), vec4(light, 1.0 + unlit));
}
