#version 460
#include "shift.glsl"

layout(location = 8) out vec3 shift;

void main() {
    shift = shiftFrom(placeVertex());
}
