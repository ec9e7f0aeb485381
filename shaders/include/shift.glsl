// What a vertex's own movement adds to the eye's toPrevious.
#ifndef SHIFT_GLSL
#define SHIFT_GLSL

#include "place.glsl"

// The vertices that deform come first, and only they have a previous place of their own.
readonly buffer PreviousPositions { float at[]; } previousPositions;

vec3 shiftFrom(vec3 now) {
    vec3 before = position;
    int first = 3 * gl_VertexIndex;
    if (gl_VertexIndex < frame.deformedVertices) before = vec3(previousPositions.at[first], previousPositions.at[first + 1], previousPositions.at[first + 2]);
    return thisEye.rayToPreviousPixel * (vec4(before, 1.0) * thisInstance.previousToWorld - now);
}

#endif
