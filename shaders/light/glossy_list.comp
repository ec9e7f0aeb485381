#version 460
#define QUEUE_ACCESS
#include "face.glsl"
#include "gbuffer.glsl"
#include "gloss.glsl"
#include "glossy_queue.glsl"

// Queues the glossy texels, and clears the rest.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

uniform sampler2DArray albedo;
uniform usampler2DArray surface;
layout(rgba16f) writeonly uniform image2DArray glossy;

shared uint found, first;

bool isGlossy(ivec2 pixel) {
    if (surfaceDepth(pixel) == SKY_DEPTH) return false;
    Surface s = unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r);
    return !isMirror(s.roughness, s.metallic) && s.roughness < GLOSSY_ROUGHNESS;
}

void main() {
    if (gl_LocalInvocationIndex == 0) found = 0;
    barrier();
    bool queued = isGlossy(views.glossyStep * thisPixel);
    uint own = queued ? atomicAdd(found, 1) : 0;
    barrier();
    if (gl_LocalInvocationIndex == 0 && found > 0) first = atomicAdd(glossyQueue.counts[EYE_INDEX], found);
    barrier();
    if (queued) glossyQueue.at[queuePlace(first + own)] = thisPixel.x | thisPixel.y << 16;
    else if (inside(thisPixel, reducedSize(views.glossyStep))) imageStore(glossy, inEye(thisPixel), vec4(0.0));
}
