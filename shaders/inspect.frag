#version 460
#include "include/eye.glsl"
#include "include/gbuffer.glsl"

// The values of passes.Show.
const uint ALBEDO = 1, NORMAL = 2, DEPTH = 3, MASK = 4, RATE = 5, MATERIAL = 6;
layout(constant_id = 0) const uint SHOW = ALBEDO;

uniform sampler2DArray depth;
uniform sampler2DArray albedo;
uniform usampler2DArray surface;

layout(location = 0) out vec4 colour;

// Undoes the target's sRGB encoding, so that the stored byte is the value itself.
vec3 asData(vec3 v) {
    return mix(v / 12.92, pow((v + 0.055) / 1.055, vec3(2.4)), greaterThan(v, vec3(0.04045)));
}

// The rate that the device really used here, not the one asked for.
vec3 rateColour() {
    int pixels = fragmentSize().x * fragmentSize().y;
    return pixels == 1 ? vec3(0.0, 1.0, 0.0) : pixels <= 4 ? vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
}

vec3 inspect(ivec2 pixel) {
    if (SHOW == MASK) return vec3(1.0);
    if (SHOW == RATE) return rateColour();
    float d = fetchEye(depth, pixel).r;
    if (d == SKY_DEPTH) return vec3(0.0);
    if (SHOW == DEPTH) return asData(vec3(1.0 / (1.0 + linearDepth(d) / 4.0)));
    Surface s = unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r);
    if (SHOW == NORMAL) return asData(0.5 + 0.5 * s.normal);
    if (SHOW == MATERIAL) return asData(vec3(s.occlusion, s.roughness, s.metallic));
    return s.baseColour;
}

void main() {
    colour = vec4(inspect(fragmentPixel()), 1.0);
}
