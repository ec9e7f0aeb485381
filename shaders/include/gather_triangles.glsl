// A workgroup copies some of a cluster's triangles, in their order, to the spare indices.
#ifndef GATHER_TRIANGLES_GLSL
#define GATHER_TRIANGLES_GLSL

#define INDEX_ACCESS
#include "triangles.glsl"

const uint THREADS = 64;

shared uint keptTriangles[TRIANGLE_WORDS];

uint keptBefore(uint triangle) {
    uint count = 0;
    for (uint word = 0; 32 * word < triangle; word++) count += bitCount(bitfieldExtract(keptTriangles[word], 0, int(min(triangle - 32 * word, 32))));
    return count;
}

void copyKept(Cluster cluster, uint firstIndex) {
    for (uint n = gl_LocalInvocationIndex; 3 * n < cluster.indexCount; n += THREADS) {
        if ((keptTriangles[n / 32] & 1u << n % 32) == 0) continue;
        uint to = firstIndex + 3 * keptBefore(n);
        for (uint corner = 0; corner < 3; corner++) indices.at[to + corner] = indices.at[cluster.firstIndex + 3 * n + corner];
    }
}

#endif
