// Evaluates a mesh's material at this fragment.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "eye.glsl"
#include "fragment.glsl"
#include "materials.glsl"
#include "mesh.glsl"
#include "surface.glsl"

layout(constant_id = 3) const bool ANTI_ALIASED = false;

// One draw has one material, so its branches and texture indices are uniform.
#define thisMaterial materials.at[meshMaterial]

vec2 slotUV(int slot) {
    if (!HAS_MAPPINGS) return meshUV0;
    return mappings.at[slot].transform * vec3(!mappings.at[slot].secondUVSet ? meshUV0 : HAS_EXTRAS ? meshUV1 : vec2(0.0), 1.0);
}

// The samplers then read only the nearest mipmap, at half the cost, and anti-aliasing blends them.
layout(constant_id = 77) const bool DITHERS_MIPMAPS = false;

// Over the jitter's frames, each of two is read as often as a blend would weigh it. A pattern over the pixels would cost half of the saving.
// A cut-out's alpha must not vary with the jitter, and its sampler blends.
float mipmapDither(int slot) { return DITHERS_MIPMAPS && !(CUTOUT && slot == thisMaterial.slots[BASE_COLOUR_SLOT]) ? views.jitter.y : 0.0; }

vec4 sampleSlot(int slot) {
    if (!HAS_TEXTURES || slot == NO_TEXTURE) return vec4(1.0);
    // Jitter averages over a pixel, so textures can afford to be sharper: more so where they will be enlarged.
    float bias = !ANTI_ALIASED ? 0.0 : fragmentSize().x == 1 ? -0.5 * scaleOf(regionAt(gl_FragCoord.x)) : -0.5;
    return texture(textures[slot], slotUV(slot), bias + mipmapDither(slot));
}

const float SPARSE = 0.055;

// From 0 to 1, and even over the jitter's frames and over any 3x3 pixels, where anti-aliasing must find
// a leaf to keep its history. Each triangle has its own, so that layers add up.
// Sparse layers are drawn denser than they are, so theirs differ only by about their share, and the excess does not add up.
float dither(float share) {
    vec2 pixel = gl_FragCoord.xy + (regionAt(gl_FragCoord.x) == INSET ? thisEye.fromInset.zw : vec2(0.0));
    uint bits = meshTriangle * HASH_SECOND;
    float phase = float(bits >> 16) / 65536.0;
    if (share < SPARSE) bits = 0, phase *= 0.7 * share;
    if ((bits & 0x100u) != 0) pixel = pixel.yx;
    if ((bits & 0x200u) != 0) pixel.x = -pixel.x;
    return fract(dot(pixel, vec2(0.5559, 0.3331)) + views.jitter.x * float(bits >> 10 & 7u | 1u) + phase);
}

// A quad that branches together keeps its derivatives, and a texture is read much sooner with its own than with given ones.
bool inAnyOfQuad(bool holds) {
    float inRow = float(holds) + abs(dFdxFine(float(holds)));
    return inRow + abs(dFdyFine(inRow)) > 0.0;
}

// Filtering blurs a cut-out's leaves and gaps into one alpha, which would all pass or all fail. This gives one of them back.
float unblurredAlpha(int slot, float filtered) {
    vec2 uv = slotUV(slot), span = abs(dFdxCoarse(uv)) + abs(dFdyCoarse(uv));
    bool blurred = abs(filtered - 0.5) <= 0.5 - 1.5 / 255.0;
    if (!inAnyOfQuad(blurred)) return filtered;
    // Dither neither sparkles nor, from a soft mipmap, makes moiré. It needs anti-aliasing to smooth it.
    const float LEAST_TEXELS = 2.0, SOFTER = 1.3;
    if (ANTI_ALIASED && thisMaterial.coverageSlot != NO_TEXTURE && dot(span, vec2(textureSize(textures[slot], 0))) > 2.0 * LEAST_TEXELS) {
        float share = texture(textures[thisMaterial.coverageSlot], uv, log2(SOFTER)).a;
        // Anti-aliasing loses most of what covers under a ninth of its pixels, which is therefore given more, by a measured curve.
        return blurred ? step(dither(share), max(share, min(min(12.0 * share, 0.074 + 0.7 * share), 0.118))) : filtered;
    }
    return blurred ? textureLod(textures[slot], uv, 0.0).a : filtered;
}

vec4 materialBaseColour() {
    int slot = thisMaterial.slots[BASE_COLOUR_SLOT];
    vec4 texel = sampleSlot(slot);
    if (CUTOUT && HAS_TEXTURES && slot != NO_TEXTURE) texel.a = unblurredAlpha(slot, texel.a);
    vec4 colour = thisMaterial.baseColour * texel;
    return HAS_EXTRAS ? colour * meshColour : colour;
}

bool isHole(float alpha) { return CUTOUT && alpha < thisMaterial.alphaCutoff; }

vec3 materialEmission() { return thisMaterial.emissive * sampleSlot(thisMaterial.slots[EMISSIVE_SLOT]).rgb; }

vec3 towardViewer(vec3 normal) { return unit(normal) * (gl_FrontFacing ? 1.0 : -1.0); }

// MikkTSpace bakes against the interpolated frame as it is, unnormalised.
vec3 meshBitangent() { return cross(meshNormal, meshTangent.xyz) * meshTangent.w; }

vec3 mappedNormal(int slot, float scale, vec2 packedXY) {
    if (!HAS_TEXTURES || slot == NO_TEXTURE) return meshNormal;
    vec3 bump;
    if (slot == PACKED_NORMAL) {
        bump.xy = 2.0 * packedXY - 1.0;
        bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 1e-4));
    } else {
        bump = 2.0 * sampleSlot(slot).xyz - 1.0;
        float turn = HAS_MAPPINGS ? mappings.at[slot].turn : 0.0;
        if (turn != 0.0) bump.xy = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * bump.xy;
    }
    bump.xy *= scale;
    return mat3(meshTangent.xyz, meshBitangent(), meshNormal) * bump;
}

// Where the normal turns quickly between pixels, a sharp highlight would sparkle.
// The spread of normals within the pixel is added to the material's own.
float antialiasedRoughness(float roughness, vec3 normal) {
    vec3 dx = dFdx(normal), dy = dFdy(normal);
    float spread = min(0.15 * (dot(dx, dx) + dot(dy, dy)), 0.1);
    return sqrt(sqrt(min(roughness * roughness * roughness * roughness + spread, 1.0)));
}

Surface materialSurface(vec3 baseColour) {
    vec4 texel = sampleSlot(thisMaterial.slots[METALLIC_ROUGHNESS_SLOT]);
    vec3 normal = towardViewer(mappedNormal(thisMaterial.slots[NORMAL_SLOT], thisMaterial.normalScale, texel.ra));
    float occlusion = mix(1.0, sampleSlot(thisMaterial.slots[OCCLUSION_SLOT]).r, thisMaterial.occlusionStrength);
    float roughness = thisMaterial.roughness * texel.g;
    if (ANTI_ALIASED) roughness = antialiasedRoughness(roughness, normal);
    return commonSurface(baseColour, normal, roughness, thisMaterial.metallic * texel.b, occlusion);
}

Surface withReflectance(Surface s) {
    s.f0 = min(thisMaterial.f0 * sampleSlot(thisMaterial.slots[F0_SLOT]).rgb, 1.0);
    s.specularWeight = thisMaterial.specularWeight * sampleSlot(thisMaterial.slots[SPECULAR_WEIGHT_SLOT]).a;
    return s;
}

float materialTransmission() { return thisMaterial.transmission * sampleSlot(thisMaterial.slots[TRANSMISSION_SLOT]).r; }

float materialClearcoat() { return thisMaterial.clearcoat * sampleSlot(thisMaterial.slots[CLEARCOAT_SLOT]).r; }

// Only what the G-buffer holds has its reflection traced. Over all but a polished metal, a clear coat's is the one that shows.
layout(constant_id = 23) const bool TRACES_CLEARCOAT = false;

bool clearcoatIsInGBuffer() {
    return TRACES_CLEARCOAT && thisMaterial.clearcoat > 0.0 && (thisMaterial.metallic < 0.5 || thisMaterial.roughness >= GLOSSY_ROUGHNESS);
}

// A clear coat reflects as a black dielectric does.
Surface clearcoatSurface() {
    vec3 normal = towardViewer(mappedNormal(thisMaterial.slots[CLEARCOAT_NORMAL_SLOT], thisMaterial.clearcoatNormalScale, vec2(0.0)));
    float roughness = thisMaterial.clearcoatRoughness * sampleSlot(thisMaterial.slots[CLEARCOAT_ROUGHNESS_SLOT]).g;
    return commonSurface(vec3(0.0), normal, ANTI_ALIASED ? antialiasedRoughness(roughness, normal) : roughness, 0.0, 1.0);
}

#endif
