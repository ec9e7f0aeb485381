#version 460
#define CANDIDATE_ACCESS writeonly
#include "candidates.glsl"
#include "list_kept.glsl"

// A chunk of parts gives whole chunks of candidates, so that none holds two batches.
void main() {
    if (thisWorkgroup >= frame.chunkCount) return;
    if (thisPart == 0) {
        uint count = tallies.at[frame.chunkCount] / CHUNK_SIZE;
        candidateChunks.count = count;
        candidateChunks.dispatch = uvec3(min(count, WORKGROUP_ROW), (count + WORKGROUP_ROW - 1) / WORKGROUP_ROW, 1);
    }
    if (chunkIsEmpty()) return;
    Chunk chunk = partChunks.at[thisWorkgroup];
    uint end = tallies.at[thisWorkgroup + 1], own = tallies.at[thisWorkgroup] / CHUNK_SIZE + gl_LocalInvocationIndex;
    if (own < end / CHUNK_SIZE)
        candidateChunks.at[own] = Chunk(chunk.batch, tallies.at[chunk.batchFirst] / CHUNK_SIZE, tallies.at[chunk.batchEnd] / CHUNK_SIZE, chunk.firstDraw);

    Part part = parts.at[thisPart];
    uvec2 bits = kept.at[thisPart];
    uint place = firstPlace(bits);
    for (; bits != uvec2(0); place++) {
        uint n = takeLowest(bits), choice = bundles.at[part.bundle].firstChoice + n;
        candidates.at[place] = Candidate(ClusterInstance(part.instance, choices.at[choice].cluster), choice, part.firstWord + n);
    }
    for (; gl_LocalInvocationIndex == CHUNK_SIZE - 1 && place < end; place++) candidates.at[place].drawn.instance = PADDING;
}
