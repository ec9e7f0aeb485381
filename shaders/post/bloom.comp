#version 460
#include "eye.glsl"

// One step down or up the bloom's pyramid. Light is weighted by the visible share in
// alpha until the last step, so the mask's edge neither darkens nor glows.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 0) const int STEP = BLOOM_DOWN;
// How much smaller than the picture the result is.
layout(constant_id = 1) const int FACTOR = 8;

// The weight of all wider blurs against each narrower one.
const float WIDER = 0.6;

uniform sampler2DArray source;
layout(rgba16f) uniform image2DArray result;

vec4 tent(vec2 centre, float reach, ivec2 inUse) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) sum += sampleEye(source, centre + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), inUse);
    return sum / 4.0;
}

void main() {
    if (!inside(thisPixel, reducedPicture(FACTOR))) return;
    vec2 centre = vec2(thisPixel) + 0.5;
    vec4 light = STEP == BLOOM_DOWN ? tent(2.0 * centre, 0.75, reducedPicture(FACTOR / 2)) : tent(centre / 2.0, 0.6, reducedPicture(2 * FACTOR));
    if (STEP == BLOOM_UP) light = mix(imageLoad(result, inEye(thisPixel)), light, WIDER);
    if (STEP == BLOOM_LAST) light /= max(light.a, 1e-4);
    imageStore(result, inEye(thisPixel), light);
}
