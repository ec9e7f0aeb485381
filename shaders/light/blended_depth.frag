#version 460
#include "material.glsl"

// A pixel moves with the nearest surface that makes up half of it, in eight bits.
void main() {
    if (materialBaseColour().a < 127.0 / 255.0) discard;
}
