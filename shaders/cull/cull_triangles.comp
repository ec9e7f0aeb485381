#version 460
#include "candidates.glsl"
#include "occluded.glsl"
#include "triangles.glsl"
#include "visibility.glsl"
#include "withheld.glsl"

// A box is a poor stand-in for a long wall or a curved surface, so a cluster instance counts as
// seen only if one of its triangles may be. A workgroup takes a cluster instance in one region of one eye, and a thread a triangle.
layout(local_size_x = 128) in;

buffer Visibility { uint at[]; } visibility;
readonly buffer Queue { uint count, at[]; } queue;

// Works on (x, y, w) without dividing, so a triangle that reaches behind the eye needs no clipping.
bool triangleMayBeSeen(int eye, int region, Instance instance, mat3x4 corners) {
    Footprint f = noFootprint(region);
    mat3 c;
    for (int i = 0; i < 3; i++) {
        vec4 clip = toClip(eye, region, instance.toWorld, corners[i]);
        addCorner(f, clip);
        c[i] = clip.xyw;
    }
    if (!coversPixels(f)) return false;

    vec3 normal = cross(c[1] - c[0], c[2] - c[0]);
    float volume = dot(normal, c[0]);
    // Snapping can turn a sliver over, or tilt it, so only its footprint is trusted.
    vec2 pixelsAcross = 0.5 * (f.high - f.low) * vec2(views.size);
    float doubleArea = abs(volume / (c[0].z * c[1].z * c[2].z)) * 0.25 * views.size.x * views.size.y;
    bool sliver = f.nearest < 1.0 ? doubleArea < 4.0 * SNAP * length(pixelsAcross) : abs(volume) < 1e-3 * length(normal) * length(c[0]);
    Outline outline = WHOLE_FOOTPRINT;
    if (!sliver && volume != 0.0) {
        if (volume * instance.handedness > 0.0 && !instance.doubleSided) return false;
        for (int i = 0; i < 3; i++) outline.edges[i] = cross(c[i], c[(i + 1) % 3] - c[i]) * sign(volume);
        outline.depth = normal * (views.near / volume);
    }
    return mayBeSeen(eye, f, outline, 256);
}

void main() {
    int eye = int(gl_WorkGroupID.z) % views.count, region = int(gl_WorkGroupID.z) / views.count;
    for (uint n = gl_WorkGroupID.x; n < queue.count; n += gl_NumWorkGroups.x) {
        Candidate candidate = candidates.at[queue.at[n]];
        Cluster cluster = clusters.at[candidate.drawn.cluster];
        Instance instance = instances.at[candidate.drawn.instance];
        uint flags = visibility.at[candidate.word], former = flags >> FORMER;
        if ((regionsIn(flags, BOX_SEEN) & 1u << region) == 0) continue;
        bool withholds = (regionsIn(flags, DRAWN) & 1u << region) != 0 && hasSets(former);
        uint found = cluster.triangles ? 0 : 1u << SEEN;
        for (uint i = gl_LocalInvocationIndex; 3 * i < cluster.indexCount && cluster.triangles; i += gl_WorkGroupSize.x) {
            uvec3 at = cornersOf(cluster, i);
            if (!triangleMayBeSeen(eye, region, instance, mat3x4(vec4(positionOf(at.x), 1.0), vec4(positionOf(at.y), 1.0), vec4(positionOf(at.z), 1.0)))) continue;
            if (hasSets(queue.at[n])) atomicOr(setsOf(queue.at[n], region).seen[i / 32], 1u << i % 32);
            found |= 1u << SEEN;
            if (withholds && (setsOf(former, region).withheld[i / 32] & 1u << i % 32) != 0) found |= 1u << REVEALED;
        }
        if (found != 0) atomicOr(visibility.at[candidate.word], found << region);
    }
}
