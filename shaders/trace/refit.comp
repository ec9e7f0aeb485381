#version 460
#include "cluster_instances.glsl"
#include "node.glsl"

// A workgroup fits one box of the tree of what moves around its cluster instances, as they now stand.
layout(local_size_x = GROUP_SIZE) in;

buffer Nodes { Node at[]; } nodes;
// For each box, its first leaf and one past its last; and then the leaves.
readonly buffer MoverSpans { uvec2 at[]; } moverSpans;
readonly buffer MoverLeaves { uint at[]; } moverLeaves;

shared uint low[3], high[3];

void main() {
    uint thread = gl_LocalInvocationIndex, box = gl_WorkGroupID.x;
    if (thread < 3) low[thread] = 65535, high[thread] = 0;
    barrier();
    vec3 reach = max(frame.treeHalfSize * TREE_MARGIN, 1e-30);
    for (uint n = moverSpans.at[box].x + thread; n < moverSpans.at[box].y; n += GROUP_SIZE) {
        TracedCluster leaf = clusterInstances.at[moverLeaves.at[n]];
        if (instances.at[leaf.instance].hidden) continue;
        Cluster c = clusters.at[leaf.cluster];
        mat3x4 m = instances.at[leaf.instance].toWorld;
        vec3 centre = vec4(c.centre, 1.0) * m - frame.treeCentre + reach, halfSize = c.halfSize * mat3(abs(m[0].xyz), abs(m[1].xyz), abs(m[2].xyz));
        for (int axis = 0; axis < 3; axis++) {
            atomicMin(low[axis], uint(clamp((centre - halfSize)[axis] / reach[axis] * 32767.5 - 0.5, 0.0, 65535.0)));
            atomicMax(high[axis], uint(clamp((centre + halfSize)[axis] / reach[axis] * 32767.5 + 1.5, 0.0, 65535.0)));
        }
    }
    barrier();
    if (thread < 3) nodes.at[frame.moverRoot + box / 2].children[box % 2][thread] = min(low[thread], high[thread]) | high[thread] << 16;
}
