// Evaluates a mesh's material at this fragment. gpuscene/materials.go mirrors the layout.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#extension GL_EXT_nonuniform_qualifier : require

#include "mesh.glsl"
#include "surface.glsl"

layout(constant_id = 3) const bool ANTI_ALIASED = false;

// A slot holds an index into the textures, and has this bit set to use the second UV set.
const int SECOND_UV_SET = 1 << 30;
const int NO_TEXTURE = -1;
// In the normal slot: X and Y are in the red and alpha of the metallic-roughness texture.
const int PACKED_NORMAL = -2;

struct Material {
    vec4 baseColour;
    float metallic, roughness, normalScale, occlusionStrength;
    vec3 emissive;
    float alphaCutoff;
    int baseColourSlot, metallicRoughnessSlot, normalSlot, occlusionSlot, emissiveSlot;
};

readonly buffer Materials { Material at[]; } materials;
layout(set = 1, binding = 0) uniform sampler2D textures[];

// One draw has one material, so its branches and texture indices are uniform.
#define thisMaterial materials.at[meshMaterial]

vec4 sampleSlot(int slot) {
    if (slot == NO_TEXTURE) return vec4(1.0);
    // Jitter averages over a pixel, so textures can afford to be sharper. It does not cover a coarse block.
    float bias = ANTI_ALIASED && fract(gl_FragCoord.x) != 0.0 ? -0.5 : 0.0;
    if (!HAS_EXTRAS) return texture(textures[slot], meshUV0, bias);
    return texture(textures[slot & ~SECOND_UV_SET], slot >= SECOND_UV_SET ? meshUV1 : meshUV0, bias);
}

vec4 materialBaseColour() {
    vec4 colour = thisMaterial.baseColour * sampleSlot(thisMaterial.baseColourSlot);
    return HAS_EXTRAS ? colour * meshColour : colour;
}

vec3 materialEmission() { return thisMaterial.emissive * sampleSlot(thisMaterial.emissiveSlot).rgb; }

vec3 mappedNormal(vec2 packedXY) {
    int slot = thisMaterial.normalSlot;
    if (slot == NO_TEXTURE) return meshNormal;
    vec3 bump;
    if (slot == PACKED_NORMAL) {
        bump.xy = 2.0 * packedXY - 1.0;
        bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 1e-4));
    } else {
        bump = 2.0 * sampleSlot(slot).xyz - 1.0;
    }
    bump.xy *= thisMaterial.normalScale;
    // MikkTSpace bakes against the interpolated frame as it is, unnormalised.
    vec3 bitangent = cross(meshNormal, meshTangent.xyz) * meshTangent.w;
    return mat3(meshTangent.xyz, bitangent, meshNormal) * bump;
}

// Where the normal turns quickly between pixels, a sharp highlight would sparkle.
// The spread of normals within the pixel is added to the material's own.
float antialiasedRoughness(float roughness, vec3 normal) {
    vec3 dx = dFdx(normal), dy = dFdy(normal);
    float spread = min(0.15 * (dot(dx, dx) + dot(dy, dy)), 0.1);
    return sqrt(sqrt(min(roughness * roughness * roughness * roughness + spread, 1.0)));
}

Surface materialSurface(vec3 baseColour) {
    vec4 texel = sampleSlot(thisMaterial.metallicRoughnessSlot);
    vec3 normal = mappedNormal(texel.ra);
    normal *= inversesqrt(max(dot(normal, normal), 1e-12)) * (gl_FrontFacing ? 1.0 : -1.0);
    float occlusion = mix(1.0, sampleSlot(thisMaterial.occlusionSlot).r, thisMaterial.occlusionStrength);
    float roughness = thisMaterial.roughness * texel.g;
    if (ANTI_ALIASED) roughness = antialiasedRoughness(roughness, normal);
    return Surface(baseColour, normal, roughness, thisMaterial.metallic * texel.b, occlusion);
}

#endif
