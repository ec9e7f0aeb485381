#version 460
#include "settling.glsl"
#include "trace.glsl"
#define WRITES_SURFELS
#include "surfels.glsl"
#include "workgroup.glsl"

// Lifts each surfel out of what covers it, as a rug covers a floor, and finds the walls around it.
layout(local_size_x = GROUP_SIZE) in;

const int LIFTS = 3, FEELERS = 17;
// In cells: how high above its surface a surfel feels from, and the widest gap that it is lifted across.
const float HEIGHT = 0.08, GAP = 0.06, BURIED = 0.2;

const float RUG = 0.025; // metres

// Low feelers climb so much, if there is room, to pass over a picture or a mirror. Its edge would be a plane that draws a seam along the wall.
const float LOW_RISE = 0.06;

// Low and high by turns, and last straight up. One that floats feels all round.
vec3 feeler(int n, bool floats, float lowRise) {
    float rise = n == FEELERS - 1 ? 1.0 : floats ? (n % 4 - 1.5) * 0.5 : max((n & 1) * 0.5, lowRise), turn = (n + 0.3) * 2.0 * PI / (FEELERS - 1);
    if (floats) turn *= 7.0;
    return vec3(sqrt(1.0 - rise * rise) * vec2(cos(turn), sin(turn)), rise);
}

void main() {
    uint thread = thisWorkgroup * GROUP_SIZE + gl_LocalInvocationIndex;
    if (thread >= settling.count) return;
    SurfelSeed seed = surfelSeeds.at[settling.first + thread];
    vec3 position = seed.position, from = position;
    mat3 around = frameAround(seed.normal);
    const vec4 OPEN = vec4(0.0, 0.0, 0.0, 1.0);
    vec4 planes[4] = {OPEN, OPEN, OPEN, OPEN};
    float height = HEIGHT * seed.cell, behind = 1.0, lowRise = LOW_RISE;

    // The steps below zero lift it, and the last looks through its own surface. There is one call, since each would be a copy of its code.
    for (int step = seed.floats ? 0 : -LIFTS; step < FEELERS + int(!seed.floats); step++) {
        vec3 direction = step < 0 ? seed.normal : around * feeler(step, seed.floats, lowRise);
        vec3 origin = step < 0 ? from + seed.normal * clearance(from) : position + seed.normal * height;
        if (step == FEELERS) direction = -seed.normal, origin = position - seed.normal * clearance(position);
        Struck s;
        bool found = trace(origin, direction, step < 0 ? seed.cell - distance(from, seed.position) : PLANE_REACH * seed.cell, false, STILL_TREE, s);
        if (step < 0) {
            if (found && !s.front) position = from = s.position;
            else if (found && distance(s.position, from) < GAP * seed.cell) from = s.position;
            else step = -1;
            if (found && s.front) {
                float room = distance(s.position, position);
                height = min(height, 0.5 * room), lowRise = min(lowRise, 0.25 * room / (PLANE_REACH * seed.cell));
            }
            continue;
        }
        if (!found) continue;
        if (step == FEELERS) { // Half way through a wall, or to what stands behind a sheet. A floor beside a rug is still served.
            float away = distance(s.position, position);
            behind = max(0.5 * away, min(away, RUG)) / (PLANE_REACH * seed.cell);
            break;
        }
        vec4 plane = vec4(-s.faceNormal, dot(position - s.position, s.faceNormal) / (PLANE_REACH * seed.cell));
        // One that is inside a wall must not serve the points on that wall's faces.
        if (!s.front) plane.w -= BURIED / PLANE_REACH;
        // It takes the place of a farther plane that faces the same way, or else of the farthest.
        int place = 0;
        for (int i = 1; i < 4; i++) if (planes[i].w > planes[place].w) place = i;
        for (int i = 0; i < 4; i++) if (dot(planes[i].xyz, plane.xyz) > 0.95) place = i;
        if (plane.w < planes[place].w) planes[place] = plane;
    }
    surfels.at[settling.first + thread] = Surfel(position, packSnorm4x8(vec4(seed.normal, behind)),
        uvec4(packSnorm4x8(planes[0]), packSnorm4x8(planes[1]), packSnorm4x8(planes[2]), packSnorm4x8(planes[3])));
}
