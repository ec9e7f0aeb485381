#version 460
#include "shared.glsl"

// How far the sun gets, at most, in each square of its shadow maps.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

uniform sampler2DArray shadowMaps;
layout(r32f) writeonly uniform image2DArray sunReaches;

void main() {
    ivec3 square = ivec3(gl_GlobalInvocationID);
    float farthest = 1.0;
    for (int i = 0; i < SUN_REACH_SIDE * SUN_REACH_SIDE; i++)
        farthest = min(farthest, texelFetch(shadowMaps, ivec3(SUN_REACH_SIDE * square.xy + ivec2(i % SUN_REACH_SIDE, i / SUN_REACH_SIDE), square.z), 0).r);
    imageStore(sunReaches, square, vec4(farthest));
}
