#version 460
#include "include/gbuffer.glsl"
#include "include/shade.glsl"

uniform sampler2DArray depth;
uniform sampler2DArray albedo;
uniform usampler2DArray surface;

layout(location = 0) out vec4 light;

void main() {
    ivec2 pixel = fragmentPixel();
    float d = fetchEye(depth, pixel).r;
    Surface s = unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r);
    vec3 ray = rayThrough(vec2(pixel) + 0.5);
    vec3 direction = normalize(ray);
    vec3 luminance = d == SKY_DEPTH ? skyRadiance(direction) : shade(s, thisEye.position + ray * linearDepth(d), -direction, pixel);
    light = vec4(min(luminance * frame.exposure, 16384.0), 1.0);
}
