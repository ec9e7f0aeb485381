// Culls with no regard to what hides what.
#include "cluster_instances.glsl"

layout(constant_id = 0) const uint CULLING = CULL_FRUSTUM;

// A bit for each region in which a box is to be drawn.
uint regionsTouched(mat3x4 toWorld, Cluster box) {
    uint regions = CULLING == CULL_NOTHING ? (1u << views.regionCount) - 1 : 0;
    for (int n = 0; n < views.count * views.regionCount && CULLING != CULL_NOTHING; n++) {
        Footprint f = boxFootprint(n % views.count, n / views.count, toWorld, box);
        regions |= uint(CULLING == CULL_CASTERS ? coversPixels(f) : f.outside == 0) << f.region;
    }
    return regions;
}
