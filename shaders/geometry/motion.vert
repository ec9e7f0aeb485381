#version 460
#include "shift.glsl"

layout(location = 0) out vec3 shift;

void main() {
    shift = shiftFrom(placeVertex());
}
