// A cluster's early draw withholds the triangles that were hidden a frame ago. Those that turn out to be seen make a late draw.
// Only the first candidates have room for this, and the others draw all of their triangles at once.
#ifndef WITHHELD_GLSL
#define WITHHELD_GLSL

#include "regions.glsl"

struct TriangleSets {
    // Of this frame's candidate: those that an eye may see.
    uint seen[TRIANGLE_WORDS];
    // Of last frame's: those that were withheld, and the spare indices that are kept for them.
    uint withheld[TRIANGLE_WORDS];
    uint firstIndex, indexCount;
};

#ifndef SET_ACCESS
#define SET_ACCESS
#endif

SET_ACCESS buffer Sets { TriangleSets at[]; } sets;

#define setsOf(candidate, region) sets.at[REGIONS * (candidate) + (region)]

bool hasSets(uint candidate) { return candidate < CANDIDATES_WITH_SETS; }

uint seenWord(uint candidate, int region, uint word) { return hasSets(candidate) ? setsOf(candidate, region).seen[word] : ~0u; }

#endif
