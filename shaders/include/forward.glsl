// Lights a mesh's fragment where it is drawn, with all of its material. The
// G-buffer holds the common material alone, and nothing that can be seen through.
#ifndef FORWARD_GLSL
#define FORWARD_GLSL

#include "exposure.glsl"
#include "material.glsl"
#include "shade.glsl"
#include "shelter.glsl"

layout(constant_id = 5) const bool AMBIENT_OCCLUSION = false;
layout(constant_id = 6) const bool IN_GBUFFER = false;
layout(constant_id = 7) const bool LAYERED = false; // it has a clear coat, or a reflectance of its own
layout(constant_id = 8) const bool UNLIT = false;
layout(constant_id = 9) const bool TRANSMITS = false;

uniform sampler2DArray occlusion;
// The opaque scene's light, with mipmaps, weighted by alpha, which is zero where hidden.
uniform sampler2DArray backdrop;

float schlick(float facing, float cosine) { return mix(facing, 1.0, pow(max(1.0 - abs(cosine), 0.0), 5.0)); }

// What a thin wall lets through from behind it. It bends no ray, but a rough one scatters them.
vec3 transmitted(Surface s, vec3 toEye) {
    float scatter = 0.3 * s.roughness * s.roughness / length(thisEye.pixelToRay[0]); // in pixels
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(backdrop, 0).xy);
    vec4 behind = textureLod(backdrop, vec3(uv, EYE_INDEX), log2(max(scatter, 1.0)));
    float reflects = s.reflectStrength * schlick(brightest(s.facing), dot(s.normal, toEye));
    return behind.rgb / max(behind.a, 1e-4) * s.baseColour * (1.0 - reflects) * (1.0 - s.metallic) * s.transmission;
}

// The fragment's light, exposed. An unlit one gives its colour as it is.
vec3 forwardLight(vec3 baseColour) {
    if (UNLIT) return baseColour;
    Surface s = materialSurface(baseColour);
    Surface coat = materialCoat();
    float coating = LAYERED ? materialCoating() : 0.0;
    if (LAYERED) s = withReflectance(s);
    if (TRANSMITS) s.transmission = materialTransmission();
    vec3 emission = materialEmission();

    vec3 offset = rayThrough(gl_FragCoord.xy) * linearDepth(gl_FragCoord.z);
    vec3 position = thisEye.position + offset, toEye = -normalize(offset);
    ivec2 pixel = min(thisPixel, frame.size - 1);
    if (AMBIENT_OCCLUSION) s.occlusion *= IN_GBUFFER ? fetchEye(occlusion, pixel).r : skyLightAt(position, s.normal);
    vec3 light = exposed(shade(s, position, toEye, pixel) + emission);
    if (TRANSMITS) light += transmitted(s, toEye);
    if (coating == 0.0) return light;

    coat.occlusion = s.occlusion;
    float covered = coating * schlick(DIELECTRIC_REFLECTANCE, dot(coat.normal, toEye));
    return light * (1.0 - covered) + coating * exposed(shade(coat, position, toEye, pixel));
}

#endif
