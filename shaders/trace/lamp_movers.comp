#version 460
#include "lamp_rays.glsl"

// Adds what moves to the lamps' maps. Most rays miss its tree at the root.

uniform sampler2D stillMaps;
uniform sampler2D stillShades;
layout(r32f) writeonly uniform image2D lampMaps;
layout(rgba16f) writeonly uniform image2D lampShades;

void main() {
    ivec2 texel = ivec2(lampMapCorner(gl_WorkGroupID.z) + gl_GlobalInvocationID.xy);
    vec4 moving;
    imageStore(lampMaps, texel, vec4(min(texelFetch(stillMaps, texel, 0).r, traceLampTexel(gl_WorkGroupID.z, MOVING_TREE, moving))));
    if (!HAS_SHADES) return;
    vec4 still = texelFetch(stillShades, texel, 0);
    imageStore(lampShades, texel, moving.a < still.a ? moving : still);
}
