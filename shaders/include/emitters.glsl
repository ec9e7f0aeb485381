// Chooses a point on the scene's glowing triangles, for next-event estimation. A ray from a surfel would seldom find a small one.
#ifndef EMITTERS_GLSL
#define EMITTERS_GLSL

#include "hit.glsl"

layout(constant_id = 24) const bool HAS_EMITTERS = false;

struct Emitter {
    uint clusterInstance, triangle;
    // The power of all up to this one, and its own for each square metre.
    float powerUpTo, density;
    // Only aimed rays count what is seen through.
    bool seeThrough, blends;
};

readonly buffer Emitters { Emitter at[]; } emitters;

// By its power, for a random number from 0 to 1.
Emitter chooseEmitter(float random) {
    uint low = 0;
    for (uint high = emitters.at.length() - 1; low < high;) {
        uint middle = (low + high) / 2;
        if (emitters.at[middle].powerUpTo > random * frame.emittedPower) high = middle;
        else low = middle + 1;
    }
    return emitters.at[low];
}

// A random point, as seen from another.
Struck pointOn(Emitter e, vec3 from, vec2 random) {
    TracedCluster which = clusterInstances.at[e.clusterInstance];
    uvec3 corners = cornersOf(clusters.at[which.cluster], e.triangle);
    vec2 weights = random.x + random.y > 1.0 ? 1.0 - random : random;
    vec3 point = mat3(positionOf(corners.x), positionOf(corners.y), positionOf(corners.z)) * vec3(1.0 - weights.x - weights.y, weights);
    return struck(Hit(1.0, e.clusterInstance, e.triangle, weights), from, vec4(point, 1.0) * instances.at[which.instance].toWorld - from);
}

// The share of an emitter's light that a surfel's own rays are to count, by MIS's balance heuristic. Aimed rays count the rest.
float unaimedShare(Struck s, vec3 from, vec3 normal) {
    if (HAS_EMITTERS && isSeeThrough(s.material)) return 0.0;
    vec3 offset = s.position - from, direction = unit(offset);
    float unaimed = max(dot(normal, direction), 0.0) * abs(dot(s.faceNormal, direction)) / PI;
    return HAS_EMITTERS ? unaimed / (unaimed + luminance(materials.at[s.material].emissive) / frame.emittedPower * dot(offset, offset) + 1e-30) : 1.0;
}

#endif
