// The scene's materials and their textures.
#ifndef MATERIALS_GLSL
#define MATERIALS_GLSL

#extension GL_EXT_nonuniform_qualifier : require

#include "scene_features.glsl"
#include "shared.glsl"

struct Material {
    vec4 baseColour;
    float metallic, roughness, normalScale, occlusionStrength;
    vec3 emissive;
    float alphaCutoff; // zero unless it is a cut-out
    int slots[TEXTURE_SLOTS];
    float transmission;
    vec3 f0;
    float specularWeight, clearcoat, clearcoatRoughness, clearcoatNormalScale;
    bool unlit;
    vec3 absorption; // for each metre
    float thickness;
    vec3 translucentColour;
    float translucency;
    vec3 sheen;
    float sheenRoughness;
    vec2 anisotropyTurn; // a cosine and a sine
    float anisotropy, ior, dispersion;
    float film, filmIor, thinnestFilm, thickestFilm;
    // The mean alpha of any part of this texture is the share of the base colour's that is not cut out.
    int coverageSlot;
    bool blends;
};

struct Mapping {
    mat3x2 transform;
    bool secondUVSet;
    // The radians from the mesh's tangent to that of a normal map.
    float turn;
};

readonly buffer Materials { Material at[]; } materials;
readonly buffer Mappings { Mapping at[]; } mappings;
layout(set = 1, binding = 0) uniform sampler2D textures[];

#endif
