#version 460
#include "include/gbuffer.glsl"
#include "include/material.glsl"

layout(location = 0) out vec4 albedo;
layout(location = 1) out uint surface;

void main() {
    packSurface(materialSurface(materialBaseColour().rgb), albedo, surface);
}
