#version 460
#include "gbuffer_fragment.glsl"
#include "motion.glsl"

layout(location = 2) out vec4 motion;

void main() {
    writeGBuffer();
    motion = fragmentMotion();
}
