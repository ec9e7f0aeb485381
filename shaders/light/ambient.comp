#version 460
#include "ambient.glsl"
#include "bilateral.glsl"
#include "exposure.glsl"
#include "gbuffer.glsl"
#include "gloss.glsl"
#include "section.glsl"

// Brings bounced light and glossy reflections to full size, and joins them to the sky and ambient occlusion. A thread fills 2x2 pixels.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 0) const bool BOUNCES = false;
layout(constant_id = 1) const bool GLOSSY = false;
layout(constant_id = 2) const bool AMBIENT_OCCLUSION = false;

uniform sampler2DArray depth;
uniform sampler2DArray albedo;
uniform usampler2DArray surface;
uniform sampler2DArray bounced;
uniform sampler2DArray glossy;
uniform sampler2DArray ambientOcclusion;
layout(r32ui) writeonly uniform uimage2DArray ambientDiffuse;
layout(r32ui) writeonly uniform uimage2DArray ambientSpecular;

// One texel of a smaller image, and the surface that it is for.
struct Tap {
    vec4 light;
    vec3 normal;
    float depth;
};

bool isSurface(float d) { return d != SKY_DEPTH && d != HIDDEN_DEPTH; }

// The four around this thread's pixels.
Tap[4] tapsOf(sampler2DArray source, int step) {
    Tap taps[4];
    for (int i = 0; i < 4; i++) {
        ivec2 texel = min(2 * thisPixel / step + ivec2(i & 1, i >> 1), reducedSize(step) - 1);
        taps[i] = Tap(fetchEye(source, texel), unpackNormal(fetchEye(surface, step * texel).r), fetchEye(depth, step * texel).r);
        taps[i].light.a = min(taps[i].light.a, 1.0); // the rest is for the meter
    }
    return taps;
}

// A weighted sum of the taps that lie on a pixel's own surface.
vec4 upsampled(Tap taps[4], int step, ivec2 pixel, float d, vec3 normal, out float total) {
    vec2 within = clamp(vec2(pixel & step - 1) / step, 0.03, 0.97);
    vec4 sum = vec4(0.0);
    total = 0.0;
    for (int i = 0; i < 4; i++) {
        if (!isSurface(taps[i].depth)) continue;
        vec2 near = mix(1.0 - within, within, vec2(i & 1, i >> 1));
        // A surface too thin to have a texel of its own takes after those around it.
        float weight = near.x * near.y * max(sameDepth(taps[i].depth, d, pixel), 1e-4) * max(smoothstep(0.3, 0.9, dot(taps[i].normal, normal)), 1e-3);
        sum += weight * taps[i].light;
        total += weight;
    }
    return sum;
}

void fill(ivec2 odd, Tap bounces[4], Tap glosses[4]) {
    ivec2 pixel = 2 * thisPixel + odd;
    if (!inside(pixel, views.size)) return;
    float d = fetchEye(depth, pixel).r;
    Ambient light = Ambient(vec3(0.0), vec3(0.0));
    bool mirrored = false;
    if (isSurface(d)) {
        Surface s = unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r);
        mirrored = GLOSSY && isMirror(s.roughness, s.metallic);
        float total = 0.0;
        vec4 bounce = BOUNCES ? upsampled(bounces, 2, pixel, d, s.normal, total) : vec4(0.0);
        light = skyAmbient(s.normal, -normalize(rayThrough(vec2(pixel) + 0.5)), s.roughness);
        light = Ambient(exposed(light.diffuse), exposed(light.specular));
        vec3 open = vec3(AMBIENT_OCCLUSION ? fetchEye(ambientOcclusion, pixel).r : 1.0);
        // A cap has no surfels, and nothing but sky above it.
        bool capped = isOnCap(thisEye.position + offsetAt(pixel, d), s.normal, linearDepth(d));
        if (BOUNCES && frame.hasBounced && total > 0.0 && !capped) {
            light = bouncedAmbient(light, bounce / total);
            open = mix(s.baseColour, vec3(1.0), open); // what hides the light is lit too, and likely of this colour
        }
        light = Ambient(light.diffuse * open, light.specular * open);
        vec4 gloss = GLOSSY && !mirrored && s.roughness < GLOSSY_ROUGHNESS ? upsampled(glosses, views.glossyStep, pixel, d, s.normal, total) : vec4(0.0);
        if (gloss.a > 0.0) light.specular = mix(light.specular, gloss.rgb / gloss.a, tracedShare(s.roughness));
    }
    imageStore(ambientDiffuse, inEye(pixel), uvec4(packLight(light.diffuse)));
    // A mirror has been traced there already.
    if (!mirrored) imageStore(ambientSpecular, inEye(pixel), uvec4(packLight(light.specular)));
}

void main() {
    Tap bounces[4], glosses[4];
    if (BOUNCES) bounces = tapsOf(bounced, 2);
    if (GLOSSY) glosses = tapsOf(glossy, views.glossyStep);
    for (int p = 0; p < 4; p++) fill(ivec2(p & 1, p >> 1), bounces, glosses);
}
