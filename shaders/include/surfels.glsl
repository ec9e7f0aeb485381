// Reads bounced light from the surfels around a point. scenes/surfels places them.
//
// Each surfel knows the planes of the walls near it, and gives its light only to points on its own side of them all.
#ifndef SURFELS_GLSL
#define SURFELS_GLSL

#include "frame.glsl"
#ifdef FRAGMENT_STAGE
#include "quad.glsl"
#endif

struct Surfel {
    vec3 position;
    // And how far behind its own surface it serves, as a share of PLANE_REACH.
    uint normal;
    // Each is an outward normal, and a distance as a share of PLANE_REACH.
    uvec4 planes;
};

// How far a surfel looks for walls, in cells.
const float PLANE_REACH = 2.5;

struct SurfelList {
    uvec2 key;
    uint first, count;
};

struct SurfelLight {
    // The mean luminance that arrives from anything but the lights themselves, weighted by cosine.
    vec3 light;
    // The share of that view which is sky.
    float open;
    // How the light grows as the normal tilts, as a luminance.
    vec3 gradient;
};

readonly buffer SurfelLists { SurfelList at[]; } surfelLists;
readonly buffer SurfelEntries { uint at[]; } surfelEntries;
#ifndef WRITES_SURFELS
readonly
#endif
buffer Surfels { Surfel at[]; } surfels;
readonly buffer SurfelLights { SurfelLight at[]; } surfelLights;

SurfelList listAt(ivec3 corner, uint level) {
    uvec3 bits = uvec3(corner) & 0xffffu;
    uvec2 key = uvec2(bits.x | bits.y << 16, bits.z | level << 16);
    for (uint n = (key.x * HASH_FIRST ^ key.y) * HASH_SECOND >> frame.surfels.hashShift;; n = n + 1 & ~0u >> frame.surfels.hashShift) {
        SurfelList list = surfelLists.at[n];
        if (list.count == 0 || list.key == key) return list;
    }
}

// From 0 to 1, for a point at an offset in cells. A point on a wall itself is on this side unless it faces away, as the far side of a cloth does.
float onItsSide(Surfel surfel, vec3 offset, vec3 face, float cell) {
    vec4 own = unpackSnorm4x8(surfel.normal);
    float beyond = -dot(own.xyz, offset) - own.w * PLANE_REACH;
    for (int i = 0; i < 4; i++) {
        vec4 plane = unpackSnorm4x8(surfel.planes[i]);
        beyond = max(beyond, dot(plane.xyz, offset) + 0.25 * max(dot(plane.xyz, face), 0.0) - plane.w * PLANE_REACH);
    }
    // It fades out within the thinnest wall, as far as the planes' eight bits allow.
    return clamp(1.25 - clamp(30.0 * cell, 12.0, 40.0) * beyond, 0.0, 1.0);
}

// A weighted sum, and the darkest surfel that was passed over, which is the one that cannot be a leak.
struct Gathering {
    vec4 sum;
    float weight;
    vec4 darkest;
};

const Gathering NOTHING_GATHERED = Gathering(vec4(0.0), 0.0, vec4(NEVER));
const float ENOUGH_WEIGHT = 1e-5;

vec4 darker(vec4 a, vec4 b) { return luminance(a.rgb) < luminance(b.rgb) ? a : b; }

#ifdef FRAGMENT_STAGE
// The fragments of a quad must ask about one point, and each goes through a quarter of its surfels.
const uint SHARES = 4;
#define thisShare placeInQuad

Gathering pooled(Gathering g) {
    vec4 darkest = darker(g.darkest, subgroupQuadSwapHorizontal(g.darkest));
    return Gathering(quadSum(g.sum), quadSum(vec4(g.weight)).x, darker(darkest, subgroupQuadSwapVertical(darkest)));
}
#else
const uint SHARES = 1, thisShare = 0;

Gathering pooled(Gathering g) { return g; }
#endif

float cellOf(uint level) { return level == VOLUME_LEVEL ? frame.surfels.volumeCell : frame.surfels.cell * float(1u << level); }

// Adds the surfels of the eight cells around one point, as they light another with a face and a shading normal.
// If lenient, one that faces another way has a little say too, provided that the point is not far behind it.
void gatherSurfels(inout Gathering g, uint level, vec3 around, vec3 position, vec3 face, vec3 normal, bool lenient) {
    float cell = cellOf(level);
    vec3 place = (around - frame.surfels.origin) / cell - 0.5, within = fract(place);
    SurfelList list = listAt(ivec3(floor(place)), level);
    g.sum /= SHARES, g.weight /= SHARES;
    for (uint n = list.first + thisShare; n < list.first + list.count; n += SHARES) {
        uint entry = surfelEntries.at[n];
        Surfel surfel = surfels.at[entry >> 3];
        vec3 facing = unpackSnorm4x8(surfel.normal).xyz, offset = (position - surfel.position) / cell;
        float alike = dot(facing, face);
        if (alike < 0.05 && !(lenient && dot(offset, facing) > -0.2)) continue;
        vec3 nearness = mix(1.0 - within, within, bvec3(entry & 1u, entry & 2u, entry & 4u)) + 1e-3;
        float height = level == VOLUME_LEVEL ? 0.0 : 1.5 * dot(offset, facing + face);
        float weight = nearness.x * nearness.y * nearness.z * onItsSide(surfel, offset, face, cell);
        weight *= alike < 0.05 ? 1e-3 : smoothstep(0.05, 1.0, alike) * exp(-height * height);
        SurfelLight s = surfelLights.at[entry >> 3];
        vec4 light = vec4(s.light * clamp(1.0 + dot(s.gradient, normal) / max(luminance(s.light), 1e-30), 0.3, 2.0), s.open);
        g.sum += weight * light;
        g.weight += weight;
        if (lenient) g.darkest = darker(light, g.darkest);
    }
    g = pooled(g);
}

vec4 gathered(Gathering g) {
    return (g.sum + ENOUGH_WEIGHT * 0.1 * (g.darkest.r < NEVER ? g.darkest : vec4(0.0))) / (g.weight + ENOUGH_WEIGHT * 0.1);
}

// The level at a point, and in the fraction how far it has blended into the next.
float levelAt(vec3 position) {
    float distance = NEVER;
    for (uint n = 0; n < frame.surfels.focusCount; n++)
        distance = min(distance, brightest(max(frame.surfels.foci[n].low - position, position - frame.surfels.foci[n].high)));
    distance /= LEVEL_WIDTH * frame.surfels.cell;
    float level = min(max(ceil(log2(max(distance, 0.5))), 0.0), VOLUME_LEVEL - 2.0);
    return level + clamp((distance * exp2(-level) - LEVEL_BLEND_FROM) / (1.0 - LEVEL_BLEND_FROM), 0.0, 0.999);
}

// The light and openness at a point, quickly: for where a ray has landed.
vec4 roughSurfelLight(vec3 position, vec3 face, bool mayMove) {
    Gathering g = NOTHING_GATHERED;
    uint level = uint(levelAt(position));
    // Strictly, then among those that float, and last leniently.
    for (int step = 0; step < 3 && g.weight < ENOUGH_WEIGHT; step++) {
        if (step == 1 && (!mayMove || frame.surfels.volumeCell == 0.0)) step = 2;
        gatherSurfels(g, step == 1 ? VOLUME_LEVEL : level, position, position, face, face, step == 2);
    }
    return gathered(g);
}

// The same for a point in sight, with no seams. Where no surfel around it can see it, as in
// a sharp corner, it is lenient, and looks a cell away in four directions. What moves has floating surfels.
vec4 surfelLight(vec3 position, vec3 face, vec3 normal) {
    float level = levelAt(position);
    mat3 around = frameAround(face) * cellOf(uint(level));
    Gathering g = NOTHING_GATHERED;
    vec4 finer;
    // There is one call, since each would be a copy of its code.
    const int OWN = 0, LENIENT = 1, FLOATING = 6, COARSER = 7;
    for (int step = OWN; step <= COARSER; step++) {
        if (step == LENIENT && g.weight >= ENOUGH_WEIGHT) step = COARSER;
        if (step == FLOATING && (g.weight >= ENOUGH_WEIGHT || frame.surfels.volumeCell == 0.0)) step = COARSER;
        if (step == COARSER) {
            finer = gathered(g);
            if (fract(level) == 0.0) return finer;
            g = NOTHING_GATHERED;
        }
        vec3 aside = step <= LENIENT || step >= FLOATING ? vec3(0.0) : ((step & 1) == 0 ? around[0] : around[1]) * (step < LENIENT + 3 ? 1.0 : -1.0);
        gatherSurfels(g, step == FLOATING ? VOLUME_LEVEL : uint(level) + uint(step == COARSER), position + aside, position, face, normal, step >= LENIENT && step < FLOATING);
    }
    return mix(finer, gathered(g), g.weight >= ENOUGH_WEIGHT ? fract(level) : 0.0);
}

#endif
