#version 460
#include "lamp_maps.glsl"

// Where a texel is wider than a thin wall, an edge between two would be blended through that wall. So the nearer side takes a texel more.
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

uniform sampler2D tracedMaps;
layout(r32f) writeonly uniform image2D stillMaps;

void main() {
    if (!isStale(gl_WorkGroupID.z, int(gl_WorkGroupID.y))) return;
    ivec2 corner = ivec2(lampMapCorner(gl_WorkGroupID.z)), texel = ivec2(gl_GlobalInvocationID.xy);
    float own = texelFetch(tracedMaps, corner + texel, 0).r, nearest = own;
    for (int i = 0; i < 9; i++) {
        float other = texelFetch(tracedMaps, corner + clamp(texel + ivec2(i % 3, i / 3) - 1, 0, int(frame.lampMapSide) - 1), 0).r;
        if (other < 0.6 * own) nearest = min(nearest, other);
    }
    for (int plane = 1; HAS_SHADES && plane < SHADED_PLANES; plane++)
        imageStore(stillMaps, inPlane(corner + texel, plane), texelFetch(tracedMaps, inPlane(corner + texel, plane), 0));
    // A ray that met nothing counts as far as a large room is long.
    imageStore(stillMaps, corner + texel, vec4(wallMargin(lampMapSpread(min(sqrt(own), 10.0))) > 0.0 ? nearest : own));
}
