#version 460
#include "eye.glsl"

// An instance for each region of the layer, or else one for the picture.
layout(constant_id = 0) const bool IN_PICTURE = false;

// A point on its eye's z = -1 plane, and its view's index: the eyes, and then any insets that have masks of their own.
layout(location = 0) in vec3 corner;

void main() {
    // Every mesh is drawn to both layers; the other views' triangles collapse.
    vec2 point = int(corner.z) == EYE_INDEX + (views.apart ? MAX_VIEWS * gl_InstanceIndex : 0) ? corner.xy : vec2(0.0);
    vec4 clip = vec4((thisEye.projection * vec4(point, -1.0, 1.0)).xy, HIDDEN_DEPTH, 1.0);
    gl_Position = IN_PICTURE ? clip : toLayerClip(clip, EYE_INDEX, gl_InstanceIndex);
}
