// A counting sort turns visibility into two lists of draws, each by batch, then by distance,
// then by cluster instance. The order owes nothing to timing, so neither does the winner of a tie in depth.
#ifndef SORTING_GLSL
#define SORTING_GLSL

#include "candidates.glsl"
#include "visibility.glsl"

// The late list is what this frame still has to draw, and the next list what the next one starts with.
const uint LATE = 0, NEXT = 1;
// There is a row of tallies for each region, list and distance, with a place for each chunk and one for the total.
uint tallyIndex(uint row, uint chunk) { return (REGION * SORT_ROWS + row) * (candidateChunks.count + 1) + chunk; }

readonly buffer Visibility { uint at[]; } visibility;

uint flagsOf(Candidate candidate) { return candidate.drawn.instance == PADDING ? 0 : visibility.at[candidate.word]; }

uint countOf(uvec2 bits) { return bitCount(bits.x) + bitCount(bits.y); }

// For each row, a bit for each of this chunk's cluster instances that belongs there.
shared uvec2 members[SORT_ROWS];

bool isListed(uint flags, uint list) {
    return (regionsIn(flags, SEEN) & (list == NEXT ? ~0u : ~regionsIn(flags, DRAWN) | regionsIn(flags, REVEALED)) & 1u << REGION) != 0;
}

uint rowOf(uint flags, uint list) { return list * DISTANCE_STEPS + flags % DISTANCE_STEPS; }

// A chunk has as many cluster instances as there are rows, so each thread minds one of each.
void findMembers(uint flags) {
    uint thread = gl_LocalInvocationIndex;
    members[thread] = uvec2(0);
    barrier();
    for (uint list = LATE; list <= NEXT; list++)
        if (isListed(flags, list)) atomicOr(members[rowOf(flags, list)][thread / 32], 1u << thread % 32);
    barrier();
}

#endif
