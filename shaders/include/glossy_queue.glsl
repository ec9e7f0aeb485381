// The texels that need a glossy ray, for each eye. They lie scattered, and would leave most of a workgroup's threads idle.
#ifndef GLOSSY_QUEUE_GLSL
#define GLOSSY_QUEUE_GLSL

#include "eye.glsl"

#ifndef QUEUE_ACCESS
#define QUEUE_ACCESS readonly
#endif

QUEUE_ACCESS buffer GlossyQueue { uint counts[MAX_VIEWS], at[]; } glossyQueue;

uint queuePlace(uint n) {
    ivec2 size = reducedSize(views.glossyStep);
    return EYE_INDEX * size.x * size.y + n;
}

#endif
