#version 460
#include "material.glsl"

void main() {
    if (isHole(materialBaseColour().a)) discard;
}
