// Each lamp has a square of one image: an unfolded octahedron with a rim of one
// texel, that holds the square of the distance to what is nearest in each direction.
// A further sun's square is a parallel view of the surfels' foci, or of the first if they lie far apart.
#ifndef LAMP_MAPS_GLSL
#define LAMP_MAPS_GLSL

#include "frame.glsl"
#include "octahedron.glsl"

// In a scene with lampshades, two more planes lie below: the square of the distance to the nearest shade, and the share of each colour
// that crosses it. Images of their own would take reflections past the 32 descriptors that a pass is sure of.
layout(constant_id = 60) const bool HAS_SHADES = false;
const int SHADE_DISTANCES = 1, SHADE_TINTS = 2;

ivec2 inPlane(ivec2 texel, int plane) { return texel + ivec2(0, plane * int(frame.lampMapSide << frame.lampMapShift)); }

// Three bytes, which a float holds exactly.
float packTint(vec3 tint) { return float(packUnorm4x8(vec4(sqrt(tint), 0.0))); }

vec3 unpackTint(float stored) {
    vec3 root = unpackUnorm4x8(uint(stored)).rgb;
    return root * root;
}

uvec2 lampMapCorner(uint lamp) { return uvec2(lamp & (1u << frame.lampMapShift) - 1, lamp >> frame.lampMapShift) * frame.lampMapSide; }

// Whether a row of workgroups of a lamp's map is to be made again. A slice is a run of the rows of all maps.
bool isStale(uint lamp, int row) {
    int rows = int(frame.lampMapSide) / GROUP_SIDE;
    return lamp >= frame.firstStaleLamp && lamp < frame.endStaleLamp || (lamp * rows + clamp(row, 0, rows - 1)) * LAMP_SLICES / (frame.lightCount * rows) == frame.staleLampSlice;
}

// From a place on the square, which runs from -1 to 1 within its rim.
vec2 lampMapTexel(uint lamp, vec2 place) {
    float halfSide = 0.5 * frame.lampMapSide;
    return vec2(lampMapCorner(lamp)) + halfSide + place * (halfSide - 1.0);
}

vec2 lampMapPlace(uvec2 texel) {
    float halfSide = 0.5 * frame.lampMapSide;
    return (vec2(texel) + 0.5 - halfSide) / (halfSide - 1.0);
}

// How far to one side the texels that a filter reads may have been traced, at a distance from the lamp.
float lampMapSpread(float distance) { return distance * (5.0 / frame.lampMapSide); }

// A wall seen at a slant is stored this much nearer, or those texels would reach through the thinnest wall.
float wallMargin(float spread) { return max(spread - 0.05, 0.0); }

// Its rays start on a disc that lies outside the scene.
struct SunView {
    vec3 centre;
    mat3 axes;
    float radius;
};

SunView sunView(vec3 toSun) {
    // Any wider, and its lookups would be lifted through a wall.
    float widest = frame.lampMapSide / 12.0;
    vec3 low = frame.surfels.allFoci.low, high = frame.surfels.allFoci.high;
    if (distance(low, high) > 2.0 * widest) low = frame.surfels.foci[0].low, high = frame.surfels.foci[0].high;
    vec3 focus = 0.5 * (low + high);
    float whole = distance(focus, frame.treeCentre) + length(frame.treeHalfSize);
    return SunView(focus + 1.01 * whole * toSun, frameAround(toSun), min(min(whole, widest), distance(low, high) + LEVEL_WIDTH * frame.surfels.cell));
}

float sunSpread(SunView view) { return lampMapSpread(0.6 * view.radius); }

vec3 lampMapDirection(vec2 p) {
    // Past an edge, the octahedron goes on mirrored about that edge's middle.
    if (abs(p.x) > 1.0) p = vec2(2.0 * sign(p.x) - p.x, -p.y);
    if (abs(p.y) > 1.0) p = vec2(-p.x, 2.0 * sign(p.y) - p.y);
    return fromOctahedron(p);
}

#endif
