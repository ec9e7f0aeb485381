#version 460
#include "cull_parts.glsl"

// Culls for one region, with no regard to what hides what.
layout(constant_id = 0) const uint CULLING = CULL_FRUSTUM;

bool keepsPart(mat3x4 toWorld, Cluster box) {
    bool seen = CULLING == CULL_NOTHING;
    for (int view = 0; view < views.count && !seen; view++) {
        Footprint f = boxFootprint(view, REGION, toWorld, box);
        seen = CULLING == CULL_CASTERS ? coversPixels(f) : f.outside == 0;
    }
    return seen;
}

bool keepsCluster(mat3x4 toWorld, uint cluster) {
    return (CULLING != CULL_CASTERS || (thisPart + cluster) % views.slices == views.slice) && keepsPart(toWorld, clusters.at[cluster]);
}

void main() {
    if (thisWorkgroup < frame.chunkCount) keep(cullPart(parts.at[thisPart]), 1);
}
