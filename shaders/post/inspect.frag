#version 460
#include "eye.glsl"
#include "gbuffer.glsl"

layout(constant_id = 0) const uint SHOW = SHOW_ALBEDO;

uniform sampler2DArray depth;
uniform sampler2DArray albedo;
uniform usampler2DArray surface;
uniform sampler2DArray ambientOcclusion;

layout(location = 0) out vec4 colour;

// Undoes the target's sRGB encoding, so that the stored byte is the value itself.
vec3 asData(vec3 v) {
    return mix(v / 12.92, pow((v + 0.055) / 1.055, vec3(2.4)), greaterThan(v, vec3(0.04045)));
}

vec3 inspect(ivec2 pixel) {
    if (SHOW == SHOW_MASK) return vec3(1.0);
    float d = fetchEye(depth, pixel).r;
    if (d == SKY_DEPTH) return vec3(0.0);
    if (SHOW == SHOW_DEPTH) return asData(vec3(1.0 / (1.0 + linearDepth(d) / 4.0)));
    if (SHOW == SHOW_AMBIENT_OCCLUSION) return asData(fetchEye(ambientOcclusion, pixel).rrr);
    Surface s = unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r);
    if (SHOW == SHOW_NORMAL) return asData(0.5 + 0.5 * s.normal);
    if (SHOW == SHOW_MATERIAL) return asData(vec3(s.occlusion, s.roughness, s.metallic));
    return s.baseColour;
}

void main() {
    colour = vec4(sqrt(inspect(thisPixel)), 1.0);
}
