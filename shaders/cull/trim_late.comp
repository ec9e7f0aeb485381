#version 460
#include "candidates.glsl"
#include "gather_triangles.glsl"
#include "visibility.glsl"
#include "withheld.glsl"

// Gathers the withheld triangles that have come into sight. A workgroup takes a candidate in one region.
layout(local_size_x = THREADS) in;

readonly buffer Queue { uint count, at[]; } queue;
readonly buffer Visibility { uint at[]; } visibility;

void main() {
    int region = int(gl_WorkGroupID.z);
    uint thread = gl_LocalInvocationIndex;
    for (uint n = gl_WorkGroupID.x; n < queue.count; n += gl_NumWorkGroups.x) {
        Candidate candidate = candidates.at[queue.at[n]];
        uint flags = visibility.at[candidate.word], former = flags >> FORMER;
        if ((regionsIn(flags, REVEALED) & 1u << region) == 0) continue;
        if (thread < TRIANGLE_WORDS) keptTriangles[thread] = setsOf(former, region).withheld[thread] & seenWord(queue.at[n], region, thread);
        barrier();
        copyKept(clusters.at[candidate.drawn.cluster], setsOf(former, region).firstIndex);
        if (thread == 0) setsOf(former, region).indexCount = 3 * keptBefore(CLUSTER_TRIANGLES);
        barrier();
    }
}
