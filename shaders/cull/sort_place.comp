#version 460
#include "sorting.glsl"

layout(local_size_x = CHUNK_SIZE) in;

readonly buffer Tallies { uint at[]; } tallies;
writeonly buffer LateDraws { Draw at[]; } lateDraws;
writeonly buffer NextDraws { Draw at[]; } nextDraws;
writeonly buffer LateCounts { uint at[]; } lateCounts;
writeonly buffer NextCounts { uint at[]; } nextCounts;

// For each row, the draws in this chunk's batch, and those of them in earlier chunks.
shared uint inBatch[SORT_ROWS], earlier[SORT_ROWS];

uint sumOfRows(uint first, uint end) {
    uint sum = 0;
    for (uint row = first; row < end; row++) sum += inBatch[row];
    return sum;
}

uint placeOf(uint flags, uint list) {
    uint thread = gl_LocalInvocationIndex, row = rowOf(flags, list), lower = (1u << thread % 32) - 1;
    uvec2 before = thread < 32 ? uvec2(lower, 0) : uvec2(~0u, lower);
    return sumOfRows(list * DISTANCE_STEPS, row) + earlier[row] + countOf(members[row] & before);
}

void main() {
    if (thisChunk >= frame.chunkCount) return;
    Chunk chunk = chunks.at[thisChunk];
    uint row = gl_LocalInvocationIndex, flags = visibility.at[thisClusterInstance];
    uint start = tallies.at[tallyIndex(row, chunk.batchFirst)];
    inBatch[row] = tallies.at[tallyIndex(row, chunk.batchEnd)] - start;
    earlier[row] = tallies.at[tallyIndex(row, thisChunk)] - start;
    findMembers(flags);

    uint first = chunk.batchFirst * CHUNK_SIZE;
    if (isListed(flags, LATE)) lateDraws.at[first + placeOf(flags, LATE)] = drawOf(clusterInstances.at[thisClusterInstance], listedRegions(flags, LATE));
    if (isListed(flags, NEXT)) nextDraws.at[first + placeOf(flags, NEXT)] = drawOf(clusterInstances.at[thisClusterInstance], listedRegions(flags, NEXT));
    if (thisClusterInstance == first) {
        lateCounts.at[chunk.batch] = sumOfRows(0, DISTANCE_STEPS);
        nextCounts.at[chunk.batch] = sumOfRows(DISTANCE_STEPS, SORT_ROWS);
    }
}
