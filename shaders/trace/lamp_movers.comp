#version 460
#include "lamp_rays.glsl"

// Adds what moves to the lamps' maps. Most rays miss its tree at the root.

uniform sampler2D stillMaps;
layout(r32f) writeonly uniform image2D lampMaps;

void main() {
    ivec2 texel = ivec2(lampMapCorner(gl_WorkGroupID.z) + gl_GlobalInvocationID.xy);
    vec4 moving;
    imageStore(lampMaps, texel, vec4(min(texelFetch(stillMaps, texel, 0).r, traceLampTexel(gl_WorkGroupID.z, MOVING_TREE, moving))));
    if (!HAS_SHADES) return;
    ivec2 distances = inPlane(texel, SHADE_DISTANCES), tints = inPlane(texel, SHADE_TINTS);
    float still = texelFetch(stillMaps, distances, 0).r, square = moving.a * moving.a;
    imageStore(lampMaps, distances, vec4(min(still, square)));
    imageStore(lampMaps, tints, square < still ? vec4(packTint(moving.rgb)) : texelFetch(stillMaps, tints, 0));
}
