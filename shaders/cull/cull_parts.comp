#version 460
#include "cull_parts.glsl"
#include "occluded.glsl"

writeonly buffer Visibility { uint at[]; } visibility;

bool keepsPart(mat3x4 toWorld, Cluster box) {
    bool seen = false;
    for (int n = 0; n < views.count * views.regionCount && !seen; n++) seen = mayBeSeenRoughly(n % views.count, boxFootprint(n % views.count, n / views.count, toWorld, box));
    return seen;
}

// cull_boxes.comp has a thread for each.
bool keepsCluster(mat3x4 toWorld, uint cluster) { return true; }

void main() {
    if (thisWorkgroup >= frame.chunkCount) return;
    Part part = parts.at[thisPart];
    uint bits = cullPart(part);
    for (uint newcomers = bits & ~kept.at[thisPart]; newcomers != 0;) visibility.at[part.firstWord + takeLowest(newcomers)] = 0;
    keep(bits, CHUNK_SIZE);
}
