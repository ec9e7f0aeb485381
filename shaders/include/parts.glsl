// A mesh's clusters, of every level of detail, come in bundles: one for a small mesh.
// A part is one bundle of one instance, and is culled before any of its clusters.
#ifndef PARTS_GLSL
#define PARTS_GLSL

#include "cluster_instances.glsl"
#include "workgroup.glsl"

// Some clusters that were simplified together: a ball around them, and how far what they became may be from the full mesh.
struct Group {
    vec3 centre;
    float radius, error;
};

// A cluster is drawn where the group that made it is good enough, and the one that replaces it is not.
struct Choice {
    uint cluster, madeBy, replacedBy;
};

struct Bundle {
    vec3 centre;
    uint firstChoice;
    vec3 halfSize;
    uint choices;
    // Where this group is good enough, so are all that replace its clusters.
    uint replacedBy;
    // The box of one that deforms is not kept up.
    bool triangles, deforms;
};

struct Part {
    uint instance, bundle, firstWord;
};

// A batch is all that shares a pipeline, and a chunk is one workgroup's share of it.
struct Chunk {
    uint batch, batchFirst, batchEnd; // the last two in chunks
    uint firstDraw;
};

// A list has a stretch and a count for each batch of each region. One run of a shader fills one region's.
layout(constant_id = 1) const int REGION = WIDE;

uint firstDrawOf(Chunk chunk) { return REGION * frame.drawCount + chunk.firstDraw; }

uint countIndexOf(Chunk chunk) { return REGIONS * chunk.batch + REGION; }

readonly buffer Groups { Group at[]; } groups;
readonly buffer Choices { Choice at[]; } choices;
readonly buffer Bundles { Bundle at[]; } bundles;
readonly buffer Parts { Part at[]; } parts;
readonly buffer PartChunks { Chunk at[]; } partChunks;

#define thisPart (thisWorkgroup * CHUNK_SIZE + gl_LocalInvocationIndex)

// No eye is farther than this from the head.
const float EYE_REACH = 0.05;

// Precise, since the clusters on both sides of a group must get the same answer.
bool isGoodEnough(uint group, mat3x4 toWorld) {
    Group g = groups.at[group];
    precise vec3 squares = toWorld[0].xyz * toWorld[0].xyz + toWorld[1].xyz * toWorld[1].xyz + toWorld[2].xyz * toWorld[2].xyz;
    precise vec3 offset = vec4(g.centre, 1.0) * toWorld - views.head;
    precise float scale = sqrt(brightest(squares)), away = sqrt(dot(offset, offset)) - g.radius * scale - EYE_REACH;
    precise float excess = g.error * scale - views.detailSize - views.detailAngle * max(away, 0.0);
    return excess <= 0.0;
}

bool isChosen(Choice c, mat3x4 toWorld) {
    return (c.madeBy == NO_GROUP || isGoodEnough(c.madeBy, toWorld)) && (c.replacedBy == NO_GROUP || !isGoodEnough(c.replacedBy, toWorld));
}

// Clears the lowest of some bits, and returns its place.
uint takeLowest(inout uint bits) {
    uint lowest = findLSB(bits);
    bits &= bits - 1;
    return lowest;
}

#endif
