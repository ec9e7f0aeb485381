#version 460
#include "cluster.glsl"
#include "frame.glsl"
#include "workgroup.glsl"

// A workgroup fits the box of one deformed cluster to its vertices as they now are.
layout(local_size_x = GROUP_SIZE) in;

readonly buffer Positions { float at[][3]; } positions;
readonly buffer Indices { uint at[]; } indices;
buffer Clusters { Cluster at[]; } clusters;

shared vec3 lows[gl_WorkGroupSize.x], highs[gl_WorkGroupSize.x];

void main() {
    if (thisWorkgroup >= frame.deformedClusters) return;
    Cluster c = clusters.at[thisWorkgroup];
    vec3 low = vec3(1e38), high = vec3(-1e38);
    for (uint i = gl_LocalInvocationIndex; i < c.indexCount; i += gl_WorkGroupSize.x) {
        float p[3] = positions.at[c.firstVertex + indices.at[c.firstIndex + i]];
        low = min(low, vec3(p[0], p[1], p[2]));
        high = max(high, vec3(p[0], p[1], p[2]));
    }
    lows[gl_LocalInvocationIndex] = low;
    highs[gl_LocalInvocationIndex] = high;
    barrier();
    if (gl_LocalInvocationIndex != 0) return;
    for (uint i = 1; i < gl_WorkGroupSize.x; i++) {
        low = min(low, lows[i]);
        high = max(high, highs[i]);
    }
    clusters.at[thisWorkgroup].centre = 0.5 * (low + high);
    clusters.at[thisWorkgroup].halfSize = 0.5 * (high - low);
}
