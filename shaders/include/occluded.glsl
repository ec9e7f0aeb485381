// Asks the depth pyramid whether a shape could win any pixel. When in doubt, the answer is yes.
#ifndef OCCLUDED_GLSL
#define OCCLUDED_GLSL

#include "cluster_instances.glsl"
#include "pyramid.glsl"

readonly buffer Pyramid { float at[]; } pyramid;

// Linear functions of (x, y, 1) in normalised device coordinates: three edges, each
// positive on the inside, and the depth. They trim a footprint to one triangle.
struct Outline {
    vec3 edges[3];
    vec3 depth;
};

const Outline WHOLE_FOOTPRINT = Outline(vec3[3](vec3(0.0), vec3(0.0), vec3(0.0)), vec3(0.0, 0.0, 1.0));

bool mayWin(float depth, float farthest) { return depth * 1.002 >= farthest; }

bool mayWinIn(int eye, int level, ivec2 cell, Footprint f, Outline outline) {
    // The cell's edges are half a pixel beyond its pixels' centres, which allows for snapping.
    vec2 halfSize = float(1 << cellShift(level)) / vec2(views.size);
    vec3 centre = vec3((2.0 * vec2(cell) + 1.0) * halfSize - 1.0, 1.0);
    for (int i = 0; i < 3; i++)
        if (dot(outline.edges[i], centre) + dot(abs(outline.edges[i].xy), halfSize) < 0.0) return false;
    float nearest = min(dot(outline.depth, centre) + dot(abs(outline.depth.xy), halfSize), f.nearest);
    return mayWin(nearest, pyramid.at[pyramidIndex(eye, level, cell)]);
}

// Walks the pyramid depth first, going down only where a cell cannot rule the shape out.
bool mayBeSeen(int eye, Footprint f, Outline outline, int steps) {
    if (!coversPixels(f)) return false;
    ivec4 pixels = pixelsOf(f);
    int top = clamp((findMSB(max(pixels.z - pixels.x, pixels.w - pixels.y)) - 1) / 2 - 1, 0, PYRAMID_LEVELS - 1);
    int level = top;
    ivec2 cell = pixels.xy >> cellShift(level);
    for (; steps > 0; steps--) {
        if (mayWinIn(eye, level, cell, f, outline)) {
            if (level == 0) return true;
            level--;
            cell = max(4 * cell, pixels.xy >> cellShift(level));
            continue;
        }
        for (;; level++, cell >>= 2) {
            ivec4 cells = pixels >> cellShift(level);
            if (level < top) cells = ivec4(max(cells.xy, cell & ~3), min(cells.zw, cell | 3));
            if (cell != cells.zw) {
                cell = cell.x < cells.z ? cell + ivec2(1, 0) : ivec2(cells.x, cell.y + 1);
                break;
            }
            if (level == top) return false;
        }
    }
    return true;
}

// Looks at up to 4x4 cells of one level. No read waits for another, as those of a walk do.
bool mayBeSeenRoughly(int eye, Footprint f) {
    if (!coversPixels(f)) return false;
    ivec4 pixels = pixelsOf(f);
    int level = max(findMSB(max(pixels.z - pixels.x, pixels.w - pixels.y) / 3), 0) / 2;
    if (level >= PYRAMID_LEVELS) return true;
    ivec4 cells = pixels >> cellShift(level);
    float farthest = 1.0;
    for (int i = 0; i < 16; i++) farthest = min(farthest, pyramid.at[pyramidIndex(eye, level, min(cells.xy + ivec2(i & 3, i >> 2), cells.zw))]);
    return mayWin(f.nearest, farthest);
}

#endif
