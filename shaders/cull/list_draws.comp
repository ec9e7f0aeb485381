#version 460
#include "frusta.glsl"
#include "list_kept.glsl"

writeonly buffer Draws { Draw at[]; } draws;
writeonly buffer Counts { uint at[]; } counts;

void main() {
    if (thisWorkgroup >= frame.chunkCount) return;
    Chunk chunk = partChunks.at[thisWorkgroup];
    uint batchStart = tallies.at[chunk.batchFirst];
    if (thisPart == chunk.batchFirst * CHUNK_SIZE) counts.at[chunk.batch] = tallies.at[chunk.batchEnd] - batchStart;
    if (chunkIsEmpty()) return;
    Part part = parts.at[thisPart];
    uvec2 bits = kept.at[thisPart];
    for (uint place = chunk.firstDraw + firstPlace(bits) - batchStart; bits != uvec2(0); place++) {
        uint cluster = choices.at[bundles.at[part.bundle].firstChoice + takeLowest(bits)].cluster;
        uint regions = views.regionCount > 1 ? regionsTouched(instances.at[part.instance].toWorld, clusters.at[cluster]) : 0;
        draws.at[place] = drawOf(ClusterInstance(part.instance, cluster), max(regions, 1u << WIDE));
    }
}
