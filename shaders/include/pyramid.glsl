// The depth pyramid, or Hi-Z: for each eye, the farthest depth in ever larger squares.
#ifndef PYRAMID_GLSL
#define PYRAMID_GLSL

#include "views.glsl"

int cellShift(int level) { return 2 * level + 2; }

// An eye's levels lie one after another. Each but the first has room for as many cells as the second.
int pyramidIndex(int eye, int level, ivec2 cell) {
    ivec2 first = reducedSize(4), second = reducedSize(16);
    int start = eye * (first.x * first.y + (PYRAMID_LEVELS - 1) * second.x * second.y) + cell.x;
    return start + (level == 0 ? cell.y * first.x : first.x * first.y + ((level - 1) * second.y + cell.y) * second.x);
}

#endif
