#version 460
#include "forward.glsl"

void main() {
    shadeForward(materialBaseColour().rgb, true);
}
