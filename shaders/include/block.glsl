// In the periphery one fragment lights a whole block of pixels.
#ifndef BLOCK_GLSL
#define BLOCK_GLSL

#include "views.glsl"

// The pixel that stands for the block around another, which may overhang the picture. It moves with
// the jitter, so that over a few frames anti-aliasing sees the whole block.
ivec2 pixelOfBlock(ivec2 within, ivec2 size) {
    return min(within & -size | views.placeInBlock * size >> 2, views.size - 1); // sizes are powers of two, up to four
}

#endif
