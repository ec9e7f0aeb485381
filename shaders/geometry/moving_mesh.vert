#version 460
#include "mesh_vertex.glsl"
#include "shift.glsl"

layout(constant_id = 76) const bool MOVES = false;

layout(location = 8) out vec3 shift;

void main() {
    vec3 world = placeVertex();
    handOnAttributes();
    shift = MOVES ? shiftFrom(world) : vec3(0.0);
}
