#version 460
#include "candidates.glsl"
#include "gather_triangles.glsl"
#include "visibility.glsl"
#include "withheld.glsl"

// Strikes from last frame's list the clusters of a level of detail that is no longer the right one. Of the rest, it leaves out
// the triangles that now face away or fall between the pixels, which far off is most of them, and withholds those that were hidden.
// A workgroup takes a draw, gathers the others, and points it at them.
layout(local_size_x = THREADS) in;

layout(constant_id = 0) const int SUBPIXEL_BITS = 4;

readonly buffer Queue { uint count, at[]; } queue;
readonly buffer Places { uvec2 at[]; } places;
writeonly buffer Draws { Draw at[]; } draws;
buffer Visibility { uint at[]; } visibility;
buffer SpareIndices { uint taken, listedTriangles; } spare;

shared uint withheld[TRIANGLE_WORDS], firstKept;

// A triangle with more pixel centres in its box than this is likely to cover one.
const float MOST_CENTRES = 64.0;

// Whether a pixel's centre is within a margin of a triangle, whichever way round that is.
bool isNearACentre(mat3x2 p, vec2 first, vec2 last, float margin) {
    mat3x2 normals;
    vec3 low, high;
    for (int i = 0; i < 3; i++) {
        vec2 edge = p[(i + 1) % 3] - p[i];
        normals[i] = vec2(edge.y, -edge.x);
        float base = dot(normals[i], p[i] - first), apex = dot(normals[i], p[(i + 2) % 3] - first), reach = margin * (abs(edge.x) + abs(edge.y));
        low[i] = min(base, apex) - reach, high[i] = max(base, apex) + reach;
    }
    ivec2 size = ivec2(last - first) + 1;
    for (int n = 0; n < size.x * size.y; n++) {
        vec3 along = vec2(n % size.x, n / size.x) * normals;
        if (all(greaterThanEqual(along, low)) && all(lessThanEqual(along, high))) return true;
    }
    return false;
}

// The corners are in the world, where the vertex shader may round them otherwise by up to so many metres. When in doubt, the answer is yes.
// It is coarse if that is more than cull_triangles.comp allows for.
bool mayDraw(int eye, int region, mat3 corners, float rounding, float backSign, inout bool coarse) {
    vec2 halfSize = 0.5 * vec2(views.size);
    mat3x2 p; // with the pixels' centres at whole numbers
    float nearest = 1e30;
    for (int i = 0; i < 3; i++) {
        vec4 clip = jittered(toLayerClip(views.at[eye].worldToClip * vec4(corners[i], 1.0), eye, region));
        p[i] = (clip.xy / clip.w + 1.0) * halfSize - 0.5, nearest = min(nearest, clip.w);
    }
    if (!(nearest > views.near + rounding)) return true;

    vec2 low = min(min(p[0], p[1]), p[2]), high = max(max(p[0], p[1]), p[2]);
    vec2 focal = abs(vec2(views.at[eye].projection[0].x, views.at[eye].projection[1].y)) * views.at[eye].toLayer[region].xy * halfSize;
    vec2 lever = focal + max(abs(low), abs(high)) + halfSize;
    float doubt = max(lever.x, lever.y) * rounding / nearest, margin = exp2(-float(SUBPIXEL_BITS)) + doubt;
    coarse = coarse || doubt > SNAP;

    float doubleArea = determinant(mat2(p[1] - p[0], p[2] - p[0]));
    if (doubleArea * backSign > 4.0 * margin * (high.x - low.x + high.y - low.y + 2.0 * margin)) return false;
    vec2 first = max(ceil(low - margin), views.regions[region].xy), last = min(floor(high + margin), views.regions[region].zw - 1);
    if (any(greaterThan(first, last))) return false;
    return !((last.x - first.x + 1.0) * (last.y - first.y + 1.0) <= MOST_CENTRES) || isNearACentre(p, first, last, margin);
}

void findKept(uint candidate, Cluster cluster, uint instance, int region) {
    const float ROUNDING = 4e-7; // a few of a float's last bits
    mat3x4 toWorld = instances.at[instance].toWorld;
    vec3 reach = vec4(abs(cluster.centre) + cluster.halfSize, 1.0) * mat3x4(abs(toWorld[0]), abs(toWorld[1]), abs(toWorld[2]));
    float rounding = ROUNDING * (length(reach) + length(views.head));
    float backSign = instances.at[instance].doubleSided ? 0.0 : instances.at[instance].handedness;
    // Timing would then decide which draws withhold, and so the winner of a tie in depth.
    bool mayRunOut = spare.listedTriangles > frame.spareIndices / 3;
    for (uint n = gl_LocalInvocationIndex; 3 * n < cluster.indexCount; n += THREADS) {
        uvec3 at = cornersOf(cluster, n);
        mat3 corners = mat3(vec4(positionOf(at.x), 1.0) * toWorld, vec4(positionOf(at.y), 1.0) * toWorld, vec4(positionOf(at.z), 1.0) * toWorld);
        bool drawn = false, coarse = false;
        for (int eye = 0; eye < views.count && !drawn; eye++) drawn = mayDraw(eye, region, corners, rounding, backSign, coarse);
        if (!drawn) continue;
        if (coarse || mayRunOut || (seenWord(candidate, region, n / 32) & 1u << n % 32) != 0) atomicOr(keptTriangles[n / 32], 1u << n % 32);
        else atomicOr(withheld[n / 32], 1u << n % 32);
    }
}

// A draw stays as it is if it loses nothing, or once the spare indices are used up.
uint redirect(uint place, Cluster cluster) {
    uint count = 3 * keptBefore(cluster.indexCount / 3), room = count;
    if (count == cluster.indexCount) return PADDING;
    for (uint word = 0; word < TRIANGLE_WORDS; word++) room += 3 * bitCount(withheld[word]);
    uint first = atomicAdd(spare.taken, room);
    if (first > frame.spareIndices || room > frame.spareIndices - first) return PADDING;
    draws.at[place].indexCount = count, draws.at[place].firstIndex = frame.firstSpareIndex + first;
    return frame.firstSpareIndex + first;
}

void trim(uint candidate, ClusterInstance drawn, int region, uint place) {
    Cluster cluster = clusters.at[drawn.cluster];
    uint thread = gl_LocalInvocationIndex;
    if (thread < TRIANGLE_WORDS) keptTriangles[thread] = 0, withheld[thread] = 0;
    barrier();
    findKept(candidate, cluster, drawn.instance, region);
    barrier();
    if (thread == 0) firstKept = redirect(place, cluster);
    barrier();
    if (firstKept != PADDING) copyKept(cluster, firstKept);
    if (hasSets(candidate) && thread < TRIANGLE_WORDS) setsOf(candidate, region).withheld[thread] = firstKept == PADDING ? 0 : withheld[thread];
    if (hasSets(candidate) && thread == 0) setsOf(candidate, region).firstIndex = firstKept + 3 * keptBefore(cluster.indexCount / 3);
    barrier();
}

// Both regions note the same, and each ends by writing it.
void noteFormer(uint word, uint candidate) {
    atomicAnd(visibility.at[word], (1u << FORMER) - 1);
    atomicOr(visibility.at[word], min(candidate, CANDIDATES_WITH_SETS) << FORMER);
}

void main() {
    int region = int(gl_WorkGroupID.z);
    for (uint n = gl_WorkGroupID.x; n < queue.count; n += gl_NumWorkGroups.x) {
        Candidate candidate = candidates.at[queue.at[n]];
        uint place = places.at[queue.at[n]][region];
        if (place == PADDING) continue;
        if (!isChosen(choices.at[candidate.choice], instances.at[candidate.drawn.instance].toWorld)) {
            draws.at[place].indexCount = 0, visibility.at[candidate.word] = 0;
        } else if (clusters.at[candidate.drawn.cluster].triangles) {
            trim(queue.at[n], candidate.drawn, region, place);
            if (gl_LocalInvocationIndex == 0) noteFormer(candidate.word, queue.at[n]);
        }
    }
}
