// Lights one pixel of the G-buffer.
#ifndef DEFERRED_GLSL
#define DEFERRED_GLSL

#include "ambient_images.glsl"
#include "gbuffer.glsl"
#include "panorama.glsl"
#include "shade.glsl"

layout(constant_id = 6) const bool SUN_DISC = false;
layout(constant_id = 7) const uint SHOW = SHOW_FINAL;

uniform sampler2DArray depth;
uniform sampler2DArray albedo;
uniform usampler2DArray surface;

layout(location = 0) out vec4 light;

vec3 background(vec3 direction) {
    vec3 sky = samplePanorama(direction, 0.0) * frame.skyScale;
    if (!SUN_DISC) return sky;
    // Far dimmer than a real sun, whose bloom would fill the view.
    return sky + 60.0 * frame.sunIlluminance * (1.0 - smoothstep(0.006, 0.012, distance(direction, frame.toSun)));
}

vec4 lightAt(ivec2 pixel) {
    float d = fetchEye(depth, pixel).r;
    Surface s = unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r);
    vec3 ray = rayThrough(vec2(pixel) + 0.5);
    vec3 direction = normalize(ray);
    if (d == SKY_DEPTH) return vec4(exposed(background(direction)), 1.0);
    Ambient ambient = ambientAt(pixel, s, -direction);
    if (SHOW != SHOW_FINAL) return vec4(exposed(SHOW == SHOW_BOUNCED ? ambient.diffuse : ambient.specular), 1.0);
    return vec4(exposed(shade(s, thisEye.position + ray * linearDepth(d), -direction, pixel, ambient)), 1.0);
}

#endif
