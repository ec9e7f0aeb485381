// Finds, as a bit for each, the clusters of each part that go on, and tallies them for each chunk.
#include "parts.glsl"
#include "section.glsl"

layout(local_size_x = CHUNK_SIZE) in;

buffer Kept { uint at[]; } kept;
writeonly buffer Tallies { uint at[]; } tallies;

shared uint total;

bool keepsPart(mat3x4 toWorld, Cluster box);
bool keepsCluster(mat3x4 toWorld, uint cluster);

bool isAboveSection(mat3x4 toWorld, Cluster c) {
    const float ROUNDING = 1e-5;
    vec4 centre = vec4(c.centre, 1.0);
    return isCutAway(centre * toWorld - dot(vec4(c.halfSize, 0.0) + ROUNDING * abs(centre), abs(toWorld[1])));
}

uint cullPart(Part part) {
    bool shown = isShown(ClusterInstance(part.instance, 0));
    mat3x4 toWorld = instances.at[shown ? part.instance : 0].toWorld;
    Bundle b = bundles.at[part.bundle];
    shown = (keepsPart(toWorld, Cluster(b.centre, 0, b.halfSize, 0, 0, b.triangles)) || b.deforms) && shown;
    if (b.replacedBy != NO_GROUP && isGoodEnough(b.replacedBy, toWorld)) shown = false;
    uint bits = 0;
    for (uint n = 0; shown && n < b.choices; n++) {
        Choice choice = choices.at[b.firstChoice + n];
        if (SECTION && isAboveSection(toWorld, clusters.at[choice.cluster])) continue;
        if (isChosen(choice, toWorld) && keepsCluster(toWorld, choice.cluster)) bits |= 1u << n;
    }
    return bits;
}

// The tally is rounded up to a multiple of the grain.
void keep(uint bits, uint grain) {
    kept.at[thisPart] = bits;
    if (gl_LocalInvocationIndex == 0) total = 0;
    barrier();
    if (bits != 0) atomicAdd(total, bitCount(bits));
    barrier();
    if (gl_LocalInvocationIndex == 0) tallies.at[thisWorkgroup] = (total + grain - 1) / grain * grain;
}
