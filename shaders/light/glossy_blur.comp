#version 460
#define QUEUE_ACCESS
#include "bilateral.glsl"
#include "gbuffer.glsl"
#include "gloss.glsl"
#include "glossy_queue.glsl"

// Any 4x4 texels hold the whole lobe once.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

uniform sampler2DArray glossy;
uniform sampler2DArray depth;
uniform usampler2DArray surface;
layout(rgba16f) writeonly uniform image2DArray blurred;

void main() {
    if (thisPixel == ivec2(0)) glossyQueue.counts[EYE_INDEX] = 0; // for the next frame
    if (!inside(thisPixel, reducedSize(views.glossyStep))) return;
    vec4 sum = fetchEye(glossy, thisPixel);
    if (sum.a > 0.0) {
        float own = fetchEye(depth, views.glossyStep * thisPixel).r;
        vec3 normal = unpackNormal(fetchEye(surface, views.glossyStep * thisPixel).r);
        // For when no neighbour is alike.
        float total = 1e-3;
        sum *= total;
        vec3 brightest = vec3(0.0), second = vec3(0.0);
        for (int i = 0; i < 16; i++) {
            ivec2 texel = clamp(thisPixel + ivec2(i & 3, i >> 2) - 1, ivec2(0), reducedSize(views.glossyStep) - 1);
            vec4 light = fetchEye(glossy, texel);
            if (light.a == 0.0) continue;
            float weight = sameDepth(fetchEye(depth, views.glossyStep * texel).r, own, views.glossyStep * thisPixel) * smoothstep(0.94, 0.99, dot(unpackNormal(fetchEye(surface, views.glossyStep * texel).r), normal));
            light *= weight, sum += light, total += weight;
            second = max(second, min(brightest, light.rgb));
            brightest = max(brightest, light.rgb);
        }
        // What one ray alone meets, such as a far lantern, would show as a bright square.
        if (total > 4.0) sum.rgb -= max(brightest - 2.0 * second, 0.0);
        sum /= total;
    }
    imageStore(blurred, inEye(thisPixel), sum);
}
