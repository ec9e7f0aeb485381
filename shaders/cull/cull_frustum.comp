#version 460
#include "cluster_instances.glsl"

// Lists the cluster instances that any of the views may see, in no order: depth alone needs none.
layout(local_size_x = CHUNK_SIZE) in;

writeonly buffer Draws { Draw at[]; } draws;
buffer Counts { uint at[]; } counts;

void main() {
    if (thisChunk >= frame.chunkCount) return;
    ClusterInstance candidate = clusterInstances.at[thisClusterInstance];
    if (thisChunk % views.slices != views.slice || !isShown(candidate)) return;
    bool seen = false;
    for (int view = 0; view < views.count; view++) seen = seen || coversPixels(boxFootprint(view, WIDE, candidate));
    if (!seen) return;
    Chunk chunk = chunks.at[thisChunk];
    draws.at[chunk.batchFirst * CHUNK_SIZE + atomicAdd(counts.at[chunk.batch], 1)] = drawOf(candidate, 1u << WIDE);
}
