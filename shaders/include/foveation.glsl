// Reads the rate image of variable-rate shading (VRS).
#ifndef FOVEATION_GLSL
#define FOVEATION_GLSL

#include "block.glsl"
#include "eye.glsl"

layout(constant_id = 10) const int RATE_TEXEL_WIDTH = 16;
layout(constant_id = 11) const int RATE_TEXEL_HEIGHT = 16;
layout(constant_id = 12) const bool LAYERED_RATES = true;

uniform usampler2DArray rates;

// The side of the blocks that the rate image asks for around a pixel.
int blockSide(ivec2 pixel) {
    ivec2 texel = pixel / ivec2(RATE_TEXEL_WIDTH, RATE_TEXEL_HEIGHT);
    return 1 << (texelFetch(rates, LAYERED_RATES ? inEye(texel) : ivec3(texel, 0), 0).r & 3u);
}

#endif
