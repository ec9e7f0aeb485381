#version 460
#include "motion.glsl"

layout(location = 0) out vec4 motion;

void main() {
    motion = fragmentMotion();
}
