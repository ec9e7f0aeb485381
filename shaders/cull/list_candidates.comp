#version 460
#define CANDIDATE_ACCESS writeonly
#include "candidates.glsl"
#include "list_kept.glsl"

// What the later passes count in is emptied here, which spares a pass for each.
writeonly buffer Queue { uint count; } queue;
writeonly buffer SpareIndices { uint taken, listedTriangles; } spare;
writeonly buffer LateCounts { uint at[]; } lateCounts;
writeonly buffer NextCounts { uint at[]; } nextCounts;

// A chunk of parts gives whole chunks of candidates, so that none holds two batches.
void main() {
    if (thisWorkgroup >= frame.chunkCount) return;
    if (thisPart == 0) {
        uint count = tallies.at[frame.chunkCount] / CHUNK_SIZE;
        candidateChunks.count = count;
        candidateChunks.dispatch = uvec3(min(count, WORKGROUP_ROW), (count + WORKGROUP_ROW - 1) / WORKGROUP_ROW, 1);
        queue.count = 0, spare.taken = 0, spare.listedTriangles = 0;
    }
    Chunk chunk = partChunks.at[thisWorkgroup];
    uint region = thisPart - chunk.batchFirst * CHUNK_SIZE;
    if (region < REGIONS) lateCounts.at[REGIONS * chunk.batch + region] = 0, nextCounts.at[REGIONS * chunk.batch + region] = 0;
    if (chunkIsEmpty()) return;
    uint end = tallies.at[thisWorkgroup + 1], own = tallies.at[thisWorkgroup] / CHUNK_SIZE + gl_LocalInvocationIndex;
    if (own < end / CHUNK_SIZE)
        candidateChunks.at[own] = Chunk(chunk.batch, tallies.at[chunk.batchFirst] / CHUNK_SIZE, tallies.at[chunk.batchEnd] / CHUNK_SIZE, chunk.firstDraw);

    Part part = parts.at[thisPart];
    uint bits = kept.at[thisPart];
    uint place = firstPlace(bits);
    for (; bits != 0; place++) {
        uint n = takeLowest(bits), choice = bundles.at[part.bundle].firstChoice + n;
        candidates.at[place] = Candidate(ClusterInstance(part.instance, choices.at[choice].cluster), choice, part.firstWord + n);
    }
    for (; gl_LocalInvocationIndex == CHUNK_SIZE - 1 && place < end; place++) candidates.at[place].drawn.instance = PADDING;
}
