#version 460
#include "cull_parts.glsl"
#include "occluded.glsl"

writeonly buffer Visibility { uint at[]; } visibility;

bool keepsPart(mat3x4 toWorld, Cluster box) { return regionsThatMaySee(toWorld, box) != 0; }

// cull_boxes.comp has a thread for each.
bool keepsCluster(mat3x4 toWorld, uint cluster) { return true; }

void main() {
    if (thisWorkgroup >= frame.chunkCount) return;
    Part part = parts.at[thisPart];
    uvec2 bits = cullPart(part);
    for (uvec2 newcomers = bits & ~kept.at[thisPart]; newcomers != uvec2(0);) visibility.at[part.firstWord + takeLowest(newcomers)] = 0;
    keep(bits, CHUNK_SIZE);
}
