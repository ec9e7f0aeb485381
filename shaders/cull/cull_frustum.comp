#version 460
#include "cull_parts.glsl"
#include "frusta.glsl"

bool keepsPart(mat3x4 toWorld, Cluster box) { return regionsTouched(toWorld, box) != 0; }

bool keepsCluster(mat3x4 toWorld, uint cluster) {
    return (CULLING != CULL_CASTERS || (thisPart + cluster) % views.slices == views.slice) && keepsPart(toWorld, clusters.at[cluster]);
}

void main() {
    if (thisWorkgroup < frame.chunkCount) keep(cullPart(parts.at[thisPart]), 1);
}
