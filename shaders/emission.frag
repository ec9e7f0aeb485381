#version 460
#include "include/frame.glsl"
#include "include/material.glsl"

layout(location = 0) out vec4 light;

void main() {
    light = vec4(min(materialEmission() * frame.exposure, 16384.0), 0.0);
}
