#version 460
#include "list_kept.glsl"

writeonly buffer Draws { Draw at[]; } draws;
writeonly buffer Counts { uint at[]; } counts;

void main() {
    if (thisWorkgroup >= frame.chunkCount) return;
    Chunk chunk = partChunks.at[thisWorkgroup];
    uint batchStart = tallies.at[chunk.batchFirst];
    if (thisPart == chunk.batchFirst * CHUNK_SIZE) counts.at[countIndexOf(chunk)] = tallies.at[chunk.batchEnd] - batchStart;
    if (chunkIsEmpty()) return;
    Part part = parts.at[thisPart];
    uint bits = kept.at[thisPart];
    for (uint place = firstDrawOf(chunk) + firstPlace(bits) - batchStart; bits != 0; place++)
        draws.at[place] = drawOf(ClusterInstance(part.instance, choices.at[bundles.at[part.bundle].firstChoice + takeLowest(bits)].cluster), REGION);
}
