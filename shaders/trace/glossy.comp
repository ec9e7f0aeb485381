#version 460
// The blur hides what more would show.
#define MOST_MIRRORS 1
#include "reflection.glsl"

// Each texel of a 4x4 pattern takes one of the lobe's sixteen directions.
// Alpha is zero unless it is glossy, and then one more than its unlit luminance.
layout(rgba16f) writeonly uniform image2DArray glossy;

// One of sixteen normals that a GGX surface shows to the eye, by Dupuy and Benyoub's spherical caps.
vec3 visibleNormal(vec3 normal, vec3 toEye, float alpha, int n) {
    mat3 around = frameAround(normal);
    vec3 eye = normalize(toEye * around * vec3(alpha, alpha, 1.0));
    // The lobe's faint tail is left out, as sixteen rays would show it as speckles.
    float z = 1.0 - 0.92 * (n + 0.5) / 16.0 * (1.0 + eye.z), turn = n * 2.39996323 + 2.0 * PI * views.jitter.x;
    return around * normalize((vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(turn), sin(turn)), z) + eye) * vec3(alpha, alpha, 1.0));
}

void main() {
    ivec2 pixel = views.glossyStep * thisPixel;
    if (!inside(pixel, views.size)) return;
    Surface s = surfaceAt(pixel);
    vec4 light = vec4(0.0);
    if (surfaceDepth(pixel) != SKY_DEPTH && !isMirror(s.roughness, s.metallic) && s.roughness < GLOSSY_ROUGHNESS) {
        vec3 toEye = -normalize(rayThrough(vec2(pixel) + 0.5));
        vec3 facet = visibleNormal(s.normal, toEye, s.roughness * s.roughness, (thisPixel.x & 3) + 4 * (thisPixel.y & 3));
        float beyond, unlit;
        light.rgb = reflection(pixel, s, facet, beyond, unlit);
        light.a = 1.0 + unlit;
    }
    imageStore(glossy, inEye(thisPixel), light);
}
