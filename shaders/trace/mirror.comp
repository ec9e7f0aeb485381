#version 460
#define MOST_MIRRORS 3
#include "foveation.glsl"
#include "reflection.glsl"

// A thread has 2x2 pixels, which in the periphery share one ray.
layout(r32ui) writeonly uniform uimage2DArray ambientSpecular;
// The depth of what a flat mirror shows, as a share of the mirror's own, and otherwise one. Then its unlit luminance.
layout(rg16f) writeonly uniform image2DArray imageDepth;

bool faces(ivec2 pixel, vec3 normal) { return surfaceDepth(pixel) != SKY_DEPTH && surfaceAt(pixel).normal == normal; }

// The image in a curved mirror lies about on its surface.
bool isFlat(ivec2 pixel, vec3 normal) { return faces(pixel - 4, normal) || faces(pixel + 4, normal); }

// One read tells that most squares have no mirror.
bool mayHaveMirror() {
    uvec4 bits = textureGather(surface, vec3(vec2(2 * thisPixel + 1) / vec2(textureSize(surface, 0).xy), EYE_INDEX));
    return isMirror(min(min(unpackRoughness(bits.x), unpackRoughness(bits.y)), min(unpackRoughness(bits.z), unpackRoughness(bits.w))), 1.0);
}

void main() {
    // These are counts, since flags and early returns would spill scalar registers on AMD's chips.
    int pixels = inside(thisPixel, reducedSize(2)) && mayHaveMirror() ? 4 : 0;
    int rays = pixels > 0 && blockSide(2 * thisPixel) > 1 ? 1 : 4;
    ivec2 first = pixelOfBlock(2 * thisPixel, ivec2(2));
    uint light;
    float share = 1.0, beyond, unlit, mostUnlit = 0.0;
    for (int i = 0; i < pixels; i++) {
        ivec2 pixel = first ^ ivec2(i & 1, i >> 1);
        if (surfaceDepth(pixel) == SKY_DEPTH) continue;
        Surface s = surfaceAt(pixel);
        if (!isMirror(s.roughness, s.metallic)) continue;
        if (rays-- > 0) light = packLight(reflection(pixel, s, s.normal, beyond, unlit));
        mostUnlit = max(mostUnlit, unlit);
        if (i == 0 && s.metallic > 0.5 && isFlat(pixel, s.normal)) share = 1.0 / (1.0 + beyond / length(offsetAt(pixel, surfaceDepth(pixel))));
        imageStore(ambientSpecular, inEye(pixel), uvec4(light));
    }
    if (inside(thisPixel, reducedSize(2))) imageStore(imageDepth, inEye(thisPixel), vec4(share, mostUnlit, 0.0, 0.0));
}
