#version 460
#include "candidates.glsl"
#include "occluded.glsl"
#include "visibility.glsl"
#include "withheld.glsl"

// Tests each candidate's box against both eyes, and queues the survivors for cull_triangles.comp.
// A walk of the pyramid is slow for one thread, so each region has its own.
layout(local_size_x = CHUNK_SIZE, local_size_y = REGIONS) in;

buffer Visibility { uint at[]; } visibility;
buffer Queue { uint count, at[]; } queue;

shared uint boxSeen[REGIONS][CHUNK_SIZE];

// From the head and not from an eye, so that an eye's picture is the same with or without the other.
uint distanceStep(ClusterInstance candidate) {
    Cluster c = clusters.at[candidate.cluster];
    mat3x4 toWorld = instances.at[candidate.instance].toWorld;
    // A large cluster instance, such as a floor, counts as farther than its middle: things stand in front of most of it.
    float away = distance(vec4(c.centre, 1.0) * toWorld, views.head) + 0.7 * length(vec4(c.halfSize, 0.0) * toWorld);
    return uint(clamp(views.stepsPerOctave * log2(1.0 + away / views.firstOctave), 0.0, DISTANCE_STEPS - 1.0));
}

void main() {
    if (thisChunk >= candidateChunks.count) return;
    Candidate candidate = candidates.at[thisCandidate];
    // No early end for the padding: lavapipe 26.2 then crashes in the walk of the pyramid.
    bool real = candidate.drawn.instance != PADDING;
    if (!real) candidate = candidates.at[thisChunk * CHUNK_SIZE];
    int region = int(gl_LocalInvocationID.y);
    bool seen = false;
    for (int eye = 0; eye < views.count && region < views.regionCount && !seen; eye++)
        seen = mayBeSeen(eye, boxFootprint(eye, region, instances.at[candidate.drawn.instance].toWorld, clusters.at[candidate.drawn.cluster]), WHOLE_FOOTPRINT, 64);
    boxSeen[region][gl_LocalInvocationID.x] = uint(seen) << region;
    barrier();
    for (uint word = 0; word < TRIANGLE_WORDS && seen && hasSets(thisCandidate); word++) setsOf(thisCandidate, region).seen[word] = 0;
    if (!real || region != WIDE) return;
    uint survives = boxSeen[WIDE][gl_LocalInvocationID.x] | boxSeen[INSET][gl_LocalInvocationID.x];
    uint flags = visibility.at[candidate.word];
    visibility.at[candidate.word] = distanceStep(candidate.drawn) | regionsIn(flags, SEEN) << DRAWN | survives << BOX_SEEN | flags >> FORMER << FORMER;
    if (survives != 0) queue.at[atomicAdd(queue.count, 1)] = thisCandidate;
}
