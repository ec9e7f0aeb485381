#version 460
#include "eye.glsl"

// A point (X, Z) of the section's plane. There is an instance for each region.
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = jittered(toLayerClip(thisEye.worldToClip * vec4(corner.x, frame.sectionHeight, corner.y, 1.0), EYE_INDEX, gl_InstanceIndex));
}
