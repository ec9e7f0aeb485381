#version 460
#include "occluded.glsl"
#include "visibility.glsl"

// Tests each cluster instance's box against both eyes, and queues the survivors for cull_triangles.comp.
layout(local_size_x = CHUNK_SIZE) in;

layout(constant_id = 0) const uint CULLING = CULL_OCCLUSION;

buffer Visibility { uint at[]; } visibility;
buffer Queue { uint count, at[]; } queue;

// From the head and not from an eye, so that an eye's picture is the same with or without the other.
uint distanceStep(ClusterInstance candidate) {
    Cluster c = clusters.at[candidate.cluster];
    mat3x4 toWorld = instances.at[candidate.instance].toWorld;
    // A large cluster instance, such as a floor, counts as farther than its middle: things stand in front of most of it.
    float away = distance(vec4(c.centre, 1.0) * toWorld, views.head) + 0.7 * length(vec4(c.halfSize, 0.0) * toWorld);
    return uint(clamp(6.0 * log2(1.0 + away / min(1.0, frame.sceneSpan / 16.0)), 0.0, DISTANCE_STEPS - 1.0));
}

void main() {
    if (thisChunk >= frame.chunkCount) return;
    ClusterInstance candidate = clusterInstances.at[thisClusterInstance];
    uint drawn = frame.age > 0 ? regionsIn(visibility.at[thisClusterInstance], SEEN) : 0;
    // No early return for what is hidden: lavapipe 26.2 then crashes in the walk of the pyramid.
    bool shown = isShown(candidate);
    if (!shown) candidate = ClusterInstance(0, 0);

    uint forced = 0, survives = 0;
    for (int region = 0; region < views.regionCount; region++) {
        bool inFrustum = false, seen = false;
        for (int eye = 0; eye < views.count && !seen; eye++) {
            Footprint f = boxFootprint(eye, region, candidate);
            inFrustum = inFrustum || f.outside == 0;
            seen = mayBeSeen(eye, f, WHOLE_FOOTPRINT, 64);
        }
        forced |= uint(CULLING == CULL_NOTHING || CULLING == CULL_FRUSTUM && inFrustum) << region;
        survives |= uint(seen) << region;
    }
    visibility.at[thisClusterInstance] = shown ? distanceStep(candidate) | drawn << DRAWN | forced << FORCED | survives << BOX_SEEN : 0;
    if (shown && survives != 0) queue.at[atomicAdd(queue.count, 1)] = thisClusterInstance;
}
