#version 460
#include "include/gbuffer.glsl"
#include "include/material.glsl"

layout(constant_id = 1) const bool CUTOUT = false;

layout(location = 0) out vec4 albedo;
layout(location = 1) out uint surface;

void main() {
    vec4 colour = materialBaseColour();
    packSurface(materialSurface(colour.rgb), albedo, surface);
    // Last, because neighbours take derivatives from this fragment until then.
    if (CUTOUT && colour.a < thisMaterial.alphaCutoff) discard;
}
