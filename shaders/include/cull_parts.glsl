// Finds, as a bit for each, the clusters of each part that go on, and tallies them for each chunk.
#include "parts.glsl"

layout(local_size_x = CHUNK_SIZE) in;

buffer Kept { uvec2 at[]; } kept;
writeonly buffer Tallies { uint at[]; } tallies;

shared uint total;

bool keepsPart(mat3x4 toWorld, Cluster box);
bool keepsCluster(mat3x4 toWorld, uint cluster);

uvec2 cullPart(Part part) {
    // No early return for what is hidden: lavapipe 26.2 then crashes in the walk of the pyramid.
    bool shown = isShown(ClusterInstance(part.instance, 0));
    mat3x4 toWorld = instances.at[shown ? part.instance : 0].toWorld;
    Bundle b = bundles.at[part.bundle];
    shown = (keepsPart(toWorld, Cluster(b.centre, 0, b.halfSize, 0, 0, b.triangles)) || b.deforms) && shown;
    if (b.replacedBy != NO_GROUP && isGoodEnough(b.replacedBy, toWorld)) shown = false;
    uvec2 bits = uvec2(0);
    for (uint n = 0; shown && n < b.choices; n++) {
        Choice choice = choices.at[b.firstChoice + n];
        if (isChosen(choice, toWorld) && keepsCluster(toWorld, choice.cluster)) bits |= n < 32 ? uvec2(1u << n, 0) : uvec2(0, 1u << n - 32);
    }
    return bits;
}

// The tally is rounded up to a multiple of the grain.
void keep(uvec2 bits, uint grain) {
    kept.at[thisPart] = bits;
    if (gl_LocalInvocationIndex == 0) total = 0;
    barrier();
    if (bits != uvec2(0)) atomicAdd(total, countOf(bits));
    barrier();
    if (gl_LocalInvocationIndex == 0) tallies.at[thisWorkgroup] = (total + grain - 1) / grain * grain;
}
