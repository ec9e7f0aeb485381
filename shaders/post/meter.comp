#version 460
#include "exposure.glsl"
#include "eye.glsl"
#include "histogram.glsl"

// Weights are whole numbers, so the sums are the same in any order, and for either eye.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

// Lamps may be far brighter than a default sky, which then has next to no say.
layout(constant_id = 0) const bool LAMPS_LEAD = false;

uniform sampler2DArray reduced;
uniform sampler2DArray depth;

shared uint bins[HISTOGRAM_BINS];

void count(ivec2 pixel) {
    vec4 light = fetchEye(reduced, pixel);
    if (luminance(light.rgb) <= 0.0) return; // no exposure would show it
    // Pixels far off the axis cover less of the field.
    float weight = 100.0 * light.a / pow(length(rayThroughPicture(4.0 * vec2(pixel) + 2.0)), 3.0);
    if (LAMPS_LEAD && fetchEye(depth, layerPixelOf(vec2(min(4 * pixel + 2, views.pictureSize - 1)), WIDE)).r == 0.0) weight *= 0.015;
    float stop = log2(luminance(light.rgb) / light.a / exposure.now.scale);
    float bin = clamp((stop - DARKEST_STOP) * BINS_PER_STOP, 0.0, HISTOGRAM_BINS - 2.0);
    atomicAdd(bins[int(bin)], uint(weight * (1.0 - fract(bin)) + 0.5));
    atomicAdd(bins[int(bin) + 1], uint(weight * fract(bin) + 0.5));
}

void main() {
    for (uint bin = gl_LocalInvocationIndex; bin < HISTOGRAM_BINS; bin += GROUP_SIZE) bins[bin] = 0;
    barrier();
    for (int i = 0; i < 16; i++) {
        ivec2 pixel = 4 * thisPixel + ivec2(i & 3, i >> 2);
        if (inside(pixel, reducedPicture(4))) count(pixel);
    }
    barrier();
    for (uint bin = gl_LocalInvocationIndex; bin < HISTOGRAM_BINS; bin += GROUP_SIZE)
        if (bins[bin] != 0) atomicAdd(histogram.at[bin], bins[bin]);
}
