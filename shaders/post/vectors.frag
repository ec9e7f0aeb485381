#version 460
#include "eye.glsl"

layout(constant_id = 0) const bool HAS_MOTION = false;
layout(constant_id = 1) const bool Y_UP = false;
// For an inset that the display takes as a view of its own.
layout(constant_id = 2) const bool OF_INSET = false;

uniform sampler2DArray depth;
uniform sampler2DArray motion;

layout(location = 0) in vec2 place;

// A surface's normalised device coordinates now, less those of a frame ago.
layout(location = 0) out vec4 vector;

// What was nearly level with the eye would overflow a half float.
const float LONGEST = 1000.0;

void main() {
    vec2 now = 2.0 * place - 1.0;
    vec2 point = OF_INSET ? toPicture(thisEye.insetCentre + now / views.inverseInsetRadii, INSET) : place * vec2(views.pictureSize);
    ivec2 pixel = layerPixelOf(point, views.apart && !OF_INSET ? WIDE : INSET);
    float d = fetchEye(depth, pixel).r;
    if (d == HIDDEN_DEPTH) d = SKY_DEPTH;
    vec3 was = thisEye.toPrevious * vec4(point, 1.0, d);
    if (HAS_MOTION) was += fetchEye(motion, pixel).xyz;
    gl_FragDepth = d;
    vector = vec4(0.0);
    if (views.age == 0 || was.z <= 0.0) return;
    vec2 before = OF_INSET ? fromPreviousInsetCentre(was.xy / was.z) : 2.0 * was.xy / was.z / vec2(views.previousPictureSize) - 1.0;
    vec3 moved = vec3(now - before, d - d / was.z);
    vector.xyz = clamp(moved, -LONGEST, LONGEST) * vec3(1.0, Y_UP ? -1.0 : 1.0, 1.0);
}
