#version 460
#include "eye.glsl"

// Draws into regions, with an instance for each, in place of a whole picture.
layout(constant_id = 0) const bool IN_REGIONS = false;

// A quad about the line between two points. It is a character, or with a size a box with round corners.
struct Mark {
    vec3 from, to, upAtFrom;
    vec3 upAtTo;
    float radius;
    vec4 area; // the coordinates of its low corner and its high one: in the atlas, or from the box's centre
    vec4 colour;
    vec2 halfSize;
};

readonly buffer Marks { Mark at[]; } marks;

layout(location = 0) out vec2 point;
layout(location = 1) flat out vec3 box;
layout(location = 2) flat out vec4 colour;

void main() {
    const bvec2 corners[6] = {{false, false}, {true, false}, {true, true}, {false, false}, {true, true}, {false, true}};
    Mark mark = marks.at[gl_VertexIndex / 6];
    bvec2 high = corners[gl_VertexIndex % 6];
    vec3 position = (high.x ? mark.to : mark.from) + (high.x ? mark.upAtTo : mark.upAtFrom) * (high.y ? 1.0 : -1.0);
    point = mix(mark.area.xy, mark.area.zw, high);
    box = vec3(mark.halfSize, mark.radius);
    colour = mark.colour;
    vec4 clip = thisEye.worldToClip * vec4(position, 1.0);
    gl_Position = IN_REGIONS ? toLayerClip(clip, EYE_INDEX, gl_InstanceIndex) : clip;
}
