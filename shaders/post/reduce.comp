#version 460
#include "unlit.glsl"

// Averages 4x4 pixels of the picture, with hidden ones as zero. Alpha is the share that were visible.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 0) const bool REFLECTS = false;

uniform sampler2DArray picture;
uniform sampler2DArray depth;
uniform sampler2DArray glossy;
uniform sampler2DArray imageDepth;
layout(rgba16f) writeonly uniform image2DArray reduced;

bool isVisible(ivec2 pixel) { return inside(pixel, views.size) && fetchEye(depth, pixel).r != HIDDEN_DEPTH; }

// Anti-aliasing mixes a colour into the pixels around it, as far as a coarse block away.
bool hasUnlitAround(ivec2 middle) {
    for (int i = 0; i < 9; i++) {
        ivec2 pixel = middle + 4 * (ivec2(i % 3, i / 3) - 1);
        if (isVisible(pixel) && litPartAt(pixel).a < 0.99) return true;
    }
    return false;
}

// The most luminance that the image of an unlit surface gives a pixel as near.
float reflectedUnlitAround(ivec2 middle) {
    float most = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 pixel = clamp(middle + 4 * (ivec2(i % 3, i / 3) - 1), ivec2(0), views.size - 1);
        most = max(most, max(fetchEye(imageDepth, pixel / 2).g, fetchEye(glossy, pixel / views.glossyStep).a - 1.0));
    }
    return most;
}

void main() {
    if (!inside(thisPixel, reducedPicture(4))) return;
    vec4 sum = vec4(0.0), litSum = vec4(0.0);
    ivec2 first = layerPixelOf(vec2(4 * thisPixel), WIDE);
    int scale = int(scaleOf(regionAt(first.x))), side = 4 / scale;
    for (int i = 0; i < 16; i++) {
        ivec2 within = ivec2(i & 3, i >> 2), pixel = first + within;
        if (max(within.x, within.y) >= side || !inside(4 * thisPixel + scale * within, views.pictureSize) || !isVisible(pixel)) continue;
        sum += vec4(fetchEye(picture, pixel).rgb, 1.0);
        if (HAS_UNLIT) litSum += litPartAt(pixel);
    }
    // No exposure changes an unlit colour, so it must have no say in one.
    if (HAS_UNLIT && (litSum.a < 0.999 * sum.a || hasUnlitAround(first + side / 2))) sum = litSum;
    if (HAS_UNLIT && REFLECTS) sum *= 1.0 - smoothstep(0.2, 0.5, reflectedUnlitAround(first + side / 2) * sum.a / max(luminance(sum.rgb), 1e-30));
    imageStore(reduced, inEye(thisPixel), sum / (side * side));
}
