// Meshes are cut into clusters of triangles. What is culled, sorted and drawn is one cluster of one instance.
#ifndef CLUSTER_INSTANCES_GLSL
#define CLUSTER_INSTANCES_GLSL

#include "cluster.glsl"
#include "instances.glsl"
#include "regions.glsl"

struct ClusterInstance {
    uint instance, cluster;
};

// VkDrawIndexedIndirectCommand.
struct Draw {
    uint indexCount, instanceCount, firstIndex;
    int vertexOffset;
    uint firstInstance;
};

readonly buffer Clusters { Cluster at[]; } clusters;

// One that rays can meet.
struct TracedCluster {
    uint instance, cluster;
    uint root; // of its triangles' tree
};

readonly buffer ClusterInstances { TracedCluster at[]; } clusterInstances;

bool isShown(ClusterInstance candidate) { return candidate.instance != PADDING && !instances.at[candidate.instance].hidden; }

Draw drawOf(ClusterInstance candidate, int region) {
    Cluster c = clusters.at[candidate.cluster];
    return Draw(c.indexCount, 1, c.firstIndex, c.firstVertex, REGIONS * candidate.instance + region);
}

vec4 toClip(int view, int region, mat3x4 toWorld, vec4 v) { return jittered(toLayerClip(views.at[view].worldToClip * vec4(v * toWorld, v.w), view, region)); }

// What a convex shape covers in one region of a view, gathered from its corners.
struct Footprint {
    vec2 low, high; // in normalised device coordinates
    float nearest;
    uint outside; // a bit for each plane of the frustum that every corner is beyond
    int region;
};

Footprint noFootprint(int region) { return Footprint(vec2(1e30), vec2(-1e30), 0.0, ~0u, region); }

void addCorner(inout Footprint f, vec4 clip) {
    float slack = 1e-4 * abs(clip.w); // against rounding
    vec4 edges = views.regionEdges[f.region] * clip.w;
    uvec4 beyond = uvec4(greaterThan(vec4(clip.xy - edges.zw, edges.xy - clip.xy), vec4(slack)));
    f.outside &= beyond.x | beyond.y << 1 | beyond.z << 2 | beyond.w << 3 | uint(clip.z > clip.w + slack) << 4;
    if (clip.z >= clip.w) { // before the near plane, a projection bounds nothing
        f = Footprint(vec2(-1.0), vec2(1.0), 1.0, f.outside, f.region);
        return;
    }
    vec3 point = clip.xyz / clip.w;
    f = Footprint(min(f.low, point.xy), max(f.high, point.xy), max(f.nearest, point.z), f.outside, f.region);
}

Footprint boxFootprint(int view, int region, mat3x4 toWorld, Cluster c) {
    vec4 centre = toClip(view, region, toWorld, vec4(c.centre, 1.0));
    mat3x4 axes = mat3x4(toClip(view, region, toWorld, vec4(c.halfSize.x, 0, 0, 0)),
        toClip(view, region, toWorld, vec4(0, c.halfSize.y, 0, 0)), toClip(view, region, toWorld, vec4(0, 0, c.halfSize.z, 0)));
    Footprint f = noFootprint(region);
    for (int i = 0; i < 8; i++) addCorner(f, centre + axes * (2.0 * vec3(i & 1, i >> 1 & 1, i >> 2) - 1.0));
    if (c.triangles) return f;
    // Lines and points have a width on screen, beyond their box.
    vec2 margin = 4.0 / vec2(views.size);
    return Footprint(f.low - margin, f.high + margin, f.nearest, f.outside, region);
}

// A device may move a corner by this many pixels as it snaps it to its grid.
const float SNAP = 1.0 / 16.0;

// The first and last pixel whose centre the footprint may hold. It holds none if they are out of order.
ivec4 pixelsOf(Footprint f) {
    vec2 size = vec2(views.size);
    vec2 low = ceil((0.5 + 0.5 * f.low) * size - 0.5 - SNAP), high = floor((0.5 + 0.5 * f.high) * size - 0.5 + SNAP);
    vec4 region = vec4(views.regions[f.region]);
    return ivec4(clamp(low, region.xy, region.zw), clamp(high, region.xy - 1.0, region.zw - 1.0));
}

bool coversPixels(Footprint f) {
    ivec4 pixels = pixelsOf(f);
    return f.outside == 0 && all(lessThanEqual(pixels.xy, pixels.zw));
}

#endif
