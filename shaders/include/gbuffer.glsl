// The G-buffer's packing: eight bytes a pixel.
//
//   albedo   RGBA8 sRGB  base colour, and the top 8 bits of the material
//   surface  R32 uint    octahedral normal in 11 + 11 bits, and the low 10 bits of the material
//
// The material is roughness in 7 bits, metal in 5 and occlusion in 6.
#ifndef GBUFFER_GLSL
#define GBUFFER_GLSL

#include "octahedron.glsl"
#include "surface.glsl"

const float NORMAL_STEPS = 1023.0; // each side of zero, so that the axes are exact
const vec3 MATERIAL_STEPS = vec3(127.0, 31.0, 63.0);

void packSurface(Surface s, out vec4 albedo, out uint bits) {
    uvec2 normal = uvec2(toOctahedron(s.normal) * NORMAL_STEPS + (NORMAL_STEPS + 0.5));
    uvec3 m = uvec3(vec3(s.roughness, s.metallic, s.occlusion) * MATERIAL_STEPS + 0.5);
    uint material = m.x | m.y << 7 | m.z << 12;
    bits = normal.x | normal.y << 11 | material << 22;
    albedo = vec4(s.baseColour, float(material >> 10) / 255.0);
}

vec3 unpackNormal(uint bits) { return fromOctahedron(vec2(uvec2(bits, bits >> 11) & 2047u) / NORMAL_STEPS - 1.0); }

float unpackRoughness(uint bits) { return float(bits >> 22 & 127u) / MATERIAL_STEPS.x; }

Surface unpackSurface(vec4 albedo, uint bits) {
    uint material = bits >> 22 | uint(albedo.a * 255.0 + 0.5) << 10;
    vec3 m = vec3(material & 127u, material >> 7 & 31u, material >> 12) / MATERIAL_STEPS;
    return commonSurface(albedo.rgb, unpackNormal(bits), m.x, m.y, m.z);
}

#endif
