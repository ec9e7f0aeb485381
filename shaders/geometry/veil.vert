#version 460
#include "mesh_vertex.glsl"
#include "shift.glsl"

layout(constant_id = 32) const bool MOVES = false;

layout(location = 8) out vec3 shift;

void main() {
    vec3 now = placeVertex();
    shift = MOVES ? shiftFrom(now) : vec3(0.0);
    handOnAttributes();
}
