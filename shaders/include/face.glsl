// The face that a pixel lies on, from depth alone: the G-buffer's normals are bumped, and coarse in the periphery.
#ifndef FACE_GLSL
#define FACE_GLSL

#include "eye.glsl"

uniform sampler2DArray depth;

// Zero where there is no surface to be seen.
float surfaceDepth(ivec2 pixel) {
    float d = inside(pixel, views.size) ? fetchEye(depth, pixel).r : SKY_DEPTH;
    return d == HIDDEN_DEPTH ? SKY_DEPTH : d;
}

// The change of depth for one pixel, from the side that goes on in a straighter line.
float slope(ivec2 pixel, float d, ivec2 axis) {
    float after = surfaceDepth(pixel + axis) - d, before = d - surfaceDepth(pixel - axis);
    float bendAfter = abs(surfaceDepth(pixel + 2 * axis) - d - 2.0 * after) + 0.1 * abs(after);
    float bendBefore = abs(d - surfaceDepth(pixel - 2 * axis) - 2.0 * before) + 0.1 * abs(before);
    return bendAfter < bendBefore ? after : before;
}

vec3 faceNormal(ivec2 pixel, float d, vec3 ray) {
    vec2 scale = pixelSize(regionAt(pixel.x));
    vec3 right = scale.x * thisEye.pixelToRay[0] - ray * (slope(pixel, d, ivec2(1, 0)) / d);
    vec3 down = scale.y * thisEye.pixelToRay[1] - ray * (slope(pixel, d, ivec2(0, 1)) / d);
    return normalize(cross(down, right));
}

#endif
