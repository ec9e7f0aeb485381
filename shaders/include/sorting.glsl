// A counting sort turns the verdicts into two lists of draws, each by batch, then by distance,
// then by part. The order owes nothing to timing, so neither does the winner of a tie in depth.
#ifndef SORTING_GLSL
#define SORTING_GLSL

#include "parts.glsl"
#include "verdicts.glsl"

// The late list is what this frame still has to draw, and the next list what the next one starts with.
const uint LATE = 0, NEXT = 1;
// There is a row of tallies for each list and distance, with a place for each chunk and one for the total.
const uint ROWS = 2 * DISTANCES;

uint tallyIndex(uint row, uint chunk) { return row * (CHUNKS + 1) + chunk; }

#ifndef SUMS_ONLY
readonly buffer Verdicts { uint at[]; } verdicts;

// For each row, a bit for each of this chunk's parts that belongs there.
shared uvec2 members[ROWS];

bool isListed(uint verdict, uint list) {
    return list == NEXT ? (verdict & SEEN) != 0 : (verdict & DRAWN) == 0 && (verdict & (SEEN | FORCED)) != 0;
}

uint rowOf(uint verdict, uint list) { return list * DISTANCES + verdict % DISTANCES; }

uint countOf(uvec2 bits) { return bitCount(bits.x) + bitCount(bits.y); }

// A chunk has as many parts as there are rows, so each thread minds one of each.
void findMembers(uint verdict) {
    uint thread = gl_LocalInvocationIndex;
    members[thread] = uvec2(0);
    barrier();
    for (uint list = LATE; list <= NEXT; list++)
        if (isListed(verdict, list)) atomicOr(members[rowOf(verdict, list)][thread / 32], 1u << thread % 32);
    barrier();
}
#endif

#endif
