#version 460
#include "include/material.glsl"

void main() {
    if (materialBaseColour().a < thisMaterial.alphaCutoff) discard;
}
