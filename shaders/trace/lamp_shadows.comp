#version 460
#include "lamp_rays.glsl"

// Traces what stands still into the lamps' maps, and notes the farthest of each workgroup's texels for the light lists.

layout(r32f) writeonly uniform image2D tracedMaps;
layout(r32f) writeonly uniform image2D lampReaches;

shared uint farthest;

void main() {
    uint lamp = gl_WorkGroupID.z;
    int row = int(gl_WorkGroupID.y);
    // Eroding reads a texel into the rows beside.
    if (!isStale(lamp, row - 1) && !isStale(lamp, row) && !isStale(lamp, row + 1)) return;
    if (gl_LocalInvocationIndex == 0) farthest = 0;
    barrier();
    ivec2 texel = ivec2(lampMapCorner(lamp) + gl_GlobalInvocationID.xy);
    vec4 shade;
    float square = traceLampTexel(lamp, STILL_TREE, shade);
    if (HAS_SHADES) {
        imageStore(tracedMaps, inPlane(texel, SHADE_DISTANCES), vec4(shade.a * shade.a));
        imageStore(tracedMaps, inPlane(texel, SHADE_TINTS), vec4(packTint(shade.rgb)));
    }
    imageStore(tracedMaps, texel, vec4(square));
    atomicMax(farthest, floatBitsToUint(square));
    barrier();
    if (gl_LocalInvocationIndex == 0) imageStore(lampReaches, texel / GROUP_SIDE, vec4(uintBitsToFloat(farthest)));
}
