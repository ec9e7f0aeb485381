#version 460
#define SET_ACCESS readonly
#include "sorting.glsl"
#include "withheld.glsl"

layout(local_size_x = CHUNK_SIZE) in;

readonly buffer Tallies { uint at[]; } tallies;
writeonly buffer LateDraws { Draw at[]; } lateDraws;
writeonly buffer NextDraws { Draw at[]; } nextDraws;
writeonly buffer LateCounts { uint at[]; } lateCounts;
writeonly buffer NextCounts { uint at[]; } nextCounts;
buffer SpareIndices { uint taken, listedTriangles; } spare;
// Where each candidate is in the next list for each region, if anywhere.
writeonly buffer Places { uvec2 at[]; } places;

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

Draw lateDrawOf(Candidate candidate, uint flags) {
    Draw draw = drawOf(candidate.drawn, REGION);
    if ((regionsIn(flags, REVEALED) & 1u << REGION) == 0) return draw;
    draw.firstIndex = setsOf(flags >> FORMER, REGION).firstIndex, draw.indexCount = setsOf(flags >> FORMER, REGION).indexCount;
    return draw;
}

void main() {
    if (thisChunk >= candidateChunks.count) return;
    Chunk chunk = candidateChunks.at[thisChunk];
    Candidate candidate = candidates.at[thisCandidate];
    uint row = gl_LocalInvocationIndex, flags = flagsOf(candidate);
    uint start = tallies.at[tallyIndex(row, chunk.batchFirst)];
    inBatch[row] = tallies.at[tallyIndex(row, chunk.batchEnd)] - start;
    earlier[row] = tallies.at[tallyIndex(row, thisChunk)] - start;
    findMembers(flags);

    if (isListed(flags, LATE)) lateDraws.at[firstDrawOf(chunk) + placeOf(flags, LATE)] = lateDrawOf(candidate, flags);
    uint place = isListed(flags, NEXT) ? firstDrawOf(chunk) + placeOf(flags, NEXT) : PADDING;
    if (place != PADDING) {
        Draw draw = drawOf(candidate.drawn, REGION);
        nextDraws.at[place] = draw;
        atomicAdd(spare.listedTriangles, draw.indexCount / 3);
    }
    places.at[thisCandidate][REGION] = place;
    if (thisCandidate == chunk.batchFirst * CHUNK_SIZE) {
        lateCounts.at[countIndexOf(chunk)] = sumOfRows(0, DISTANCE_STEPS);
        nextCounts.at[countIndexOf(chunk)] = sumOfRows(DISTANCE_STEPS, SORT_ROWS);
    }
}
