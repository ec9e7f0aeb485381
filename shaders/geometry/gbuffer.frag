#version 460
#include "gbuffer_fragment.glsl"

void main() {
    writeGBuffer();
}
