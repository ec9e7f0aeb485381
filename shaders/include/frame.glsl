// What every pass knows about the frame, whatever views it serves.
#ifndef FRAME_GLSL
#define FRAME_GLSL

#include "shared.glsl"

const float PI = 3.14159265;

// Farther than anything, and brighter.
const float NEVER = 1e30;

struct SurfelFocus {
    vec3 low, high;
};

struct SurfelGrid {
    vec3 origin;
    float cell;
    float volumeCell; // zero if no surfel floats
    uint hashShift, focusCount;
    // The cells are finest in and near these boxes.
    SurfelFocus foci[MOST_FOCI], allFoci;
};

uniform Frame {
    vec3 toSun;
    float skyScale;
    vec3 sunIlluminance;
    float sceneSpan;
    SurfelGrid surfels;
    // The box around the trees that rays are traced through.
    vec3 treeCentre;
    bool sunCasts;
    vec3 treeHalfSize;
    // Until the surfels have had a round of rays, the sky stands in for them.
    bool hasBounced;
    // The texels along one lamp's shadow map, and the logarithm of the maps in a row.
    uint lampMapSide, lampMapShift;
    // The range of lamps whose maps are to be traced, and of the others the slice that is, if it is below LAMP_SLICES.
    uint firstStaleLamp, endStaleLamp, staleLampSlice;
    // Where the tree of what moves starts, or zero.
    uint moverRoot;
    // Luminance times area, over the triangles that rays are aimed at.
    float emittedPower;
    // The lights that stand still come first.
    uint stillLights, lightCount, lightGroups, chunkCount, deformedVertices, deformedClusters;
    // The instances that move come last.
    uint firstMover, moverCount;
    // The room in a list of draws, for each region.
    uint drawCount;
    // After the meshes' indices there is room for those that a frame writes.
    uint firstSpareIndex, spareIndices;
    float elapsed;
    // The frames that these passes have drawn before. In the first, their own targets are undefined.
    uint age;
    // The exposure that is set, or that the meter starts from.
    float exposureScale;
    // Night rises to 1 as the sun sets. The meter stops at mostExposure, unless that is zero, so that it stays dark.
    float night, mostExposure;
    // The share of a whole turn by which the panorama is turned about +Y.
    float skyTurn;
    // How far the view closes in, from 0 to 1. From there to 2, what is left goes dark.
    float vignette;
    int propCount;
    // The Y of the plane that cuts the scene open, if one does.
    float sectionHeight;
} frame;

bool inside(ivec2 pixel, ivec2 size) { return all(lessThan(uvec2(pixel), uvec2(size))); }

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// Two tangents and a normal. No common surface faces along the axis on which the tangents would spin.
mat3 frameAround(vec3 normal) {
    vec3 tangent = normalize(cross(normal, vec3(0.53, 0.76, 0.37)) + 1e-6);
    return mat3(tangent, cross(normal, tangent), normal);
}

float brightest(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }

float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// An even spread of values from 0 to 1 over any small patch of pixels.
float evenNoise(vec2 pixel) { return fract(dot(pixel, vec2(0.75487767, 0.56984029))); }

#endif
