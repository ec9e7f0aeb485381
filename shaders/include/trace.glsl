// Traces rays through the surfaces that may stop light, in a BVH of two levels. One tree holds the cluster instances that stand
// still and another those that move (the TLAS), and one for each cluster holds its triangles (a BLAS). For compute shaders.
#ifndef TRACE_GLSL
#define TRACE_GLSL

#include "hit.glsl"
#include "node.glsl"
#include "section.glsl"

readonly buffer Nodes { Node at[]; } nodes;

const uint STILL_TREE = 1, MOVING_TREE = 2;

shared uint pending[1 + SCENE_TREE_DEPTH + CLUSTER_TREE_DEPTH][GROUP_SIZE];

// A ray as a tree sees it: the distance to a stored side is that side times the scale, plus the offset.
struct Slabs {
    vec3 scale, offset;
};

Slabs slabsOf(vec3 origin, vec3 direction, vec3 centre, vec3 halfSize) {
    vec3 inverse = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    halfSize *= TREE_MARGIN;
    return Slabs(halfSize * (2.0 / 65535.0) * inverse, (centre - halfSize - origin) * inverse);
}

// Where the ray enters a child's box, or infinity.
float entry(uvec4 child, Slabs slabs, float reach) {
    vec3 a = vec3(child.xyz & 0xffffu) * slabs.scale + slabs.offset, b = vec3(child.xyz >> 16) * slabs.scale + slabs.offset;
    vec3 near = min(a, b), far = max(a, b);
    float enters = max(max(near.x, near.y), max(near.z, 0.0)), leaves = min(min(far.x, far.y), min(far.z, reach));
    return enters <= leaves * 1.00001 && child.w != NO_NODE ? enters : NEVER;
}

// Möller and Trumbore's test, a little generous so that no ray slips between two triangles.
bool meets(vec3 origin, vec3 direction, uvec3 corners, float nearest, float reach, out vec3 found) {
    vec3 a = positionOf(corners.x), ab = positionOf(corners.y) - a, ac = positionOf(corners.z) - a;
    vec3 p = cross(direction, ac), offset = origin - a, q = cross(offset, ab);
    found = vec3(dot(offset, p), dot(direction, q), dot(ac, q)) / dot(ab, p);
    return min(found.x, found.y) >= -1e-5 && found.x + found.y <= 1.00001 && found.z > nearest && found.z < reach;
}

// Finds the nearest triangle within reach, from either side, or with anyWillDo the first that it comes to.
// It passes through the holes of cut-outs, and the clearer parts of glass and blends.
// Glass and blends count only beyond a distance.
bool traceBeyond(float seeThroughFrom, vec3 origin, vec3 direction, float reach, bool anyWillDo, uint trees, out Struck s) {
    float from = 0.0;
    keepBelowSection(origin, direction, from, reach);
    if (TINTS_RAYS) rayTint = vec3(1.0), tintedFrom = NEVER;
    Hit hit = Hit(reach, NO_NODE, 0, vec2(0.0));
    if (SECTION && from >= reach) return false;
    Slabs inScene = slabsOf(origin, direction, frame.treeCentre, frame.treeHalfSize), slabs = inScene;
    uint node = (trees & STILL_TREE) != 0 ? 0 : NO_NODE, root = 0, top = 0, thread = gl_LocalInvocationIndex;
    if ((trees & MOVING_TREE) != 0 && frame.moverRoot != 0) pending[top++][thread] = frame.moverRoot;
    // These hold while the ray is in a cluster, whose nodes lie above the floor of the stack.
    uint within = NO_NODE, stackFloor = 0;
    Cluster cluster;
    vec3 localOrigin, localDirection;
    bool holed = false;
    float nearest = from;
    while (true) {
        while (node < LEAF) {
            Node both = nodes.at[root + node];
            float first = entry(both.children[0], slabs, hit.distance), second = entry(both.children[1], slabs, hit.distance);
            if (max(first, second) < NEVER) pending[top++][thread] = first <= second ? both.children[1].w : both.children[0].w;
            if (min(first, second) < NEVER) node = first <= second ? both.children[0].w : both.children[1].w;
            else node = top > stackFloor ? pending[--top][thread] : NO_NODE;
        }
        if (node != NO_NODE && within == NO_NODE) {
            TracedCluster candidate = clusterInstances.at[node - LEAF];
            if (!instances.at[candidate.instance].hidden) {
                mat3x4 toWorld = instances.at[candidate.instance].toWorld;
                mat3 toLocal = inverse(mat3(toWorld));
                localOrigin = (origin - vec3(toWorld[0].w, toWorld[1].w, toWorld[2].w)) * toLocal;
                localDirection = direction * toLocal;
                holed = hasHoles(instances.at[candidate.instance].material);
                nearest = max(isSeeThrough(instances.at[candidate.instance].material) ? seeThroughFrom : 0.0, from);
                cluster = clusters.at[candidate.cluster];
                slabs = slabsOf(localOrigin, localDirection, cluster.centre, cluster.halfSize);
                within = node - LEAF, stackFloor = top, root = candidate.root, node = 0;
                continue;
            }
        } else if (node != NO_NODE) {
            for (uint left = node >> 24 & 3u; left > 0; left--, node >>= 8) {
                vec3 found;
                if (!meets(localOrigin, localDirection, cornersOf(cluster, node & 255u), nearest, hit.distance, found)) continue;
                Hit met = Hit(found.z, within, node & 255u, found.xy);
                if (!holed || !isHoleAt(struck(met, origin, direction))) hit = met;
                else if (TINTS_RAYS) tintRay(struck(met, origin, direction), found.z);
            }
            if (anyWillDo && hit.clusterInstance != NO_NODE) break;
        }
        if (top == stackFloor) within = NO_NODE, stackFloor = 0, root = 0, slabs = inScene;
        if (top == 0) break;
        node = pending[--top][thread];
    }
    if (hit.clusterInstance == NO_NODE) return false;
    if (TINTS_RAYS && tintedFrom > hit.distance) rayTint = vec3(1.0);
    s = struck(hit, origin, direction);
    return true;
}

bool trace(vec3 origin, vec3 direction, float reach, bool anyWillDo, uint trees, out Struck s) {
    return traceBeyond(0.0, origin, direction, reach, anyWillDo, trees, s);
}

#endif
