// What a ray finds: the surface and its material.
#ifndef HIT_GLSL
#define HIT_GLSL

#include "cluster_instances.glsl"
#include "materials.glsl"
#include "triangles.glsl"
#include "vertex.glsl"

layout(constant_id = 20) const bool HAS_CUTOUTS = false;
layout(constant_id = 61) const bool TRACES_SEE_THROUGH = false;
// Only for the rays of bounced light, which is diffuse already.
layout(constant_id = 62) const bool CROSSES_TRANSLUCENT = false;
layout(constant_id = 64) const bool TINTS_RAYS = false;

readonly buffer Attributes { VertexAttributes at[]; } attributes;
readonly buffer Extras { VertexExtras at[]; } extras;

struct Hit {
    float distance;
    uint clusterInstance, triangle;
    vec2 weights; // of its second and third corners
};

struct Struck {
    vec3 position;
    // It faces the ray, whichever side that came from.
    vec3 faceNormal;
    bool front;
    uint instance, material;
    uvec3 corners;
    vec3 weights;
    float area;
};

Struck struck(Hit hit, vec3 origin, vec3 direction) {
    TracedCluster candidate = clusterInstances.at[hit.clusterInstance];
    uvec3 corners = cornersOf(clusters.at[candidate.cluster], hit.triangle);
    mat3 linear = mat3(instances.at[candidate.instance].toWorld);
    vec3 a = positionOf(corners.x), normal = cross((positionOf(corners.y) - a) * linear, (positionOf(corners.z) - a) * linear);
    float toward = dot(normal, direction);
    return Struck(origin + direction * hit.distance, unit(toward < 0.0 ? normal : -normal), toward * instances.at[candidate.instance].handedness < 0.0,
        candidate.instance, instances.at[candidate.instance].material, corners, vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights), length(normal));
}

// Blurred to a footprint in metres.
vec4 sampleSlotAt(Struck s, int which, float footprint) {
    int slot = materials.at[s.material].slots[which];
    if (slot < 0) return vec4(1.0);
    mat3x2 uvs;
    for (int i = 0; i < 3; i++) {
        uvs[i] = vec2(attributes.at[s.corners[i]].uv[0], attributes.at[s.corners[i]].uv[1]);
        if (HAS_MAPPINGS && mappings.at[slot].secondUVSet) uvs[i] = HAS_EXTRAS ? extras.at[s.corners[i]].uv : vec2(0.0);
        if (HAS_MAPPINGS) uvs[i] = mappings.at[slot].transform * vec3(uvs[i], 1.0);
    }
    if (footprint == 0.0) return textureLod(textures[nonuniformEXT(slot)], uvs * s.weights, 0.0);
    vec2 along = uvs[1] - uvs[0], across = uvs[2] - uvs[0];
    float span = footprint * sqrt(abs(along.x * across.y - along.y * across.x) / max(s.area, 1e-30));
    return textureGrad(textures[nonuniformEXT(slot)], uvs * s.weights, vec2(span, 0.0), vec2(0.0, span));
}

vec4 baseColourAt(Struck s, float footprint) {
    vec4 colour = materials.at[s.material].baseColour * sampleSlotAt(s, BASE_COLOUR_SLOT, footprint);
    if (!HAS_EXTRAS) return colour;
    vec4 tint = vec4(0.0);
    for (int i = 0; i < 3; i++) tint += s.weights[i] * vec4(unpackUnorm2x16(extras.at[s.corners[i]].colour.x), unpackUnorm2x16(extras.at[s.corners[i]].colour.y));
    return colour * tint;
}

vec3 smoothNormalAt(Struck s) {
    vec3 normal = vec3(0.0);
    for (int i = 0; i < 3; i++)
        normal += s.weights[i] * vec3(unpackSnorm2x16(attributes.at[s.corners[i]].normal[0]), unpackSnorm2x16(attributes.at[s.corners[i]].normal[1]).x);
    normal = unit(instances.at[s.instance].normalToWorld * normal);
    return dot(normal, s.faceNormal) < 0.0 ? -normal : normal;
}

// How far off a surface a ray must start, for float32 to tell them apart.
float clearance(vec3 position) { return 2e-6 * brightest(abs(position)) + 2e-3 * frame.surfels.cell; }

float transmissionAt(Struck s) { return materials.at[s.material].transmission * sampleSlotAt(s, TRANSMISSION_SLOT, 0.0).r; }

float metallicAt(Struck s) { return materials.at[s.material].metallic * sampleSlotAt(s, METALLIC_ROUGHNESS_SLOT, 0.0).b; }

vec3 scatteredAt(Struck s) {
    return materials.at[s.material].translucency * sampleSlotAt(s, TRANSLUCENCY_SLOT, 0.0).a
        * materials.at[s.material].translucentColour * sampleSlotAt(s, TRANSLUCENT_COLOUR_SLOT, 0.0).rgb;
}

// In metres, straight through. The material has it in the mesh's own space.
float thicknessAt(Struck s) {
    float thickness = materials.at[s.material].thickness;
    return thickness > 0.0 ? thickness * sampleSlotAt(s, THICKNESS_SLOT, 0.0).g * stretchAlong(s.instance, s.faceNormal) : 0.0;
}

vec3 unabsorbedAt(Struck s) { return (1.0 - metallicAt(s)) * exp(-materials.at[s.material].absorption * thicknessAt(s)); }

bool isSeeThrough(uint material) { return TRACES_SEE_THROUGH && (materials.at[material].blends || materials.at[material].transmission > 0.0); }

bool hasHoles(uint material) {
    return HAS_CUTOUTS && materials.at[material].alphaCutoff > 0.0 || isSeeThrough(material) || CROSSES_TRANSLUCENT && materials.at[material].translucency > 0.0;
}

// The share of light that crosses a surface. What it scatters counts as going straight on.
vec3 crossing(Struck s) {
    if (!isSeeThrough(s.material) && materials.at[s.material].translucency == 0.0) return vec3(0.0);
    vec4 base = baseColourAt(s, 0.0);
    vec3 crossed = mix(scatteredAt(s), base.rgb, transmissionAt(s)) * unabsorbedAt(s);
    return materials.at[s.material].blends ? mix(vec3(1.0), crossed, base.a) : crossed;
}

// Of a surface that can be seen through.
float opacityAt(Struck s, float alpha) { return (materials.at[s.material].blends ? alpha : 1.0) * (1.0 - transmissionAt(s) * (1.0 - metallicAt(s))); }

// What can be seen through stops this thread's rays where it is this opaque.
float stoppingOpacity = CASTING_OPACITY;

bool isHoleAt(Struck s) {
    const float FAINTEST = 0.02;
    float alpha = baseColourAt(s, 0.0).a;
    if (alpha < materials.at[s.material].alphaCutoff) return true;
    if (!isSeeThrough(s.material)) return CROSSES_TRANSLUCENT && 1.0 - luminance(scatteredAt(s) * unabsorbedAt(s)) < stoppingOpacity;
    return materials.at[s.material].blends && alpha < FAINTEST || opacityAt(s, alpha) < stoppingOpacity;
}

// The colour that glass has given to this thread's last ray, and how far along the ray it first did.
vec3 rayTint;
float tintedFrom;

// Follows a ray's passing a surface by chance, which has allowed for its opacity.
void tintRay(Struck s, float away) {
    // A volume takes its share where the ray goes in.
    if (materials.at[s.material].transmission == 0.0 || materials.at[s.material].thickness > 0.0 && !s.front) return;
    vec4 base = baseColourAt(s, 0.0);
    float covered = materials.at[s.material].blends ? base.a : step(materials.at[s.material].alphaCutoff, base.a), glass = covered * transmissionAt(s);
    rayTint *= (1.0 - covered + glass * base.rgb * unabsorbedAt(s)) / max(1.0 - covered + glass * (1.0 - metallicAt(s)), 1e-6);
    tintedFrom = min(tintedFrom, away);
}

#endif
