// What a ray finds: the surface and its material. Rays pass through the holes of cut-outs.
#ifndef HIT_GLSL
#define HIT_GLSL

#include "materials.glsl"
#include "trace.glsl"
#include "vertex.glsl"

readonly buffer Attributes { VertexAttributes at[]; } attributes;
readonly buffer Extras { VertexExtras at[]; } extras;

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
    ClusterInstance candidate = clusterInstances.at[hit.clusterInstance];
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

// Past this many holes, a ray counts as stopped.
#ifndef MOST_HOLES
#define MOST_HOLES 6
#endif

bool trace(vec3 origin, vec3 direction, float reach, bool anyWillDo, uint trees, out Struck s) {
    float cutoutsFrom = 0.0;
    for (int holes = 0;; holes++) {
        Hit hit;
        if (!traverse(origin, direction, cutoutsFrom, reach, anyWillDo, trees, hit)) return false;
        s = struck(hit, origin, direction);
        float cutoff = materials.at[s.material].alphaCutoff;
        if (!HAS_CUTOUTS || cutoff == 0.0 || holes == MOST_HOLES || baseColourAt(s, 0.0).a >= cutoff) return true;
        if (!anyWillDo) { // or else something nearer may have been passed over
            // It goes on from just short of the hole, to meet the wall that a decal lies on.
            float gone = max(hit.distance - clearance(s.position), 0.0);
            origin += direction * gone, reach -= gone, cutoutsFrom = hit.distance - gone + clearance(s.position);
        }
        anyWillDo = false;
    }
}

#endif
