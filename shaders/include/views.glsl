// A view set: the views that a pass draws or culls for together, such as the eyes, or one of the sun's cascades.
#ifndef VIEWS_GLSL
#define VIEWS_GLSL

#include "frame.glsl"

// Its matrices are of the picture, and have no jitter. regions.glsl takes them to the layer.
struct View {
    mat4 worldToClip;
    mat4 projection;
    // From (x, y, 1) in pixels to a world-space ray that goes one metre down the view's axis.
    mat3 pixelToRay;
    // From (x, y, 1, depth) to where that point was a frame ago, as (x, y, 1) times the ratio of its distances.
    mat4x3 toPrevious;
    // From a world-space direction to (x, y, 1) in the pixels of a frame ago, times its distance.
    mat3 rayToPreviousPixel;
    // For each region, a scale and an offset in normalised device coordinates.
    vec4 toLayer[REGIONS];
    // Scales and offsets between the picture's pixels and the inset's in the layer, and its centre there: now, and a frame ago.
    vec4 fromInset, toInset, previousToInset;
    vec2 insetCentre, previousInsetCentre;
    vec3 position;
};

uniform Views {
    View at[MAX_VIEWS];
    // The point between the views, and their common forward direction.
    vec3 head;
    int count;
    vec3 ahead;
    float near;
    // The first pixel of each region and the one past its last, and the same edges in normalised device coordinates.
    ivec4 regions[REGIONS];
    vec4 regionEdges[REGIONS];
    // The layer's pixels in use, which may be fewer than the targets have, and the picture's.
    ivec2 size, previousSize, pictureSize, previousPictureSize;
    vec2 inverseInsetRadii, previousInverseInsetRadii;
    // In radii, how far out the inset alone has drawn the picture, and how far it has at all.
    float squaredCore, squaredRim;
    // From the layer's pixels to a target's UV, and the UVs of the wide view's last texel and the inset's.
    vec2 layerToUV;
    vec4 lastUV;
    // From the picture's pixels to the UV of a quarter-size target, and the UV of its last texel in use.
    vec2 pixelToReduced, lastReduced;
    // Where in its pixel, from the centre, this frame's samples lie, and the same in normalised device coordinates.
    vec2 jitter, clipJitter;
    // The pixel of a 4x4 block that this frame shades it by.
    ivec2 placeInBlock;
    int regionCount;
    float wideScale;
    // The display takes the regions apart, so each is a whole rectangle.
    bool apart;
    // The frames of history that the views have.
    uint age;
    // For views that are drawn over several frames: the share of the scene to draw in this one.
    uint slice, slices;
    // The pixels between one glossy ray and the next.
    int glossyStep;
    // A level of detail may be off by this size, plus this angle as seen from the head.
    float detailSize, detailAngle;
    // Draws are sorted by the logarithm of one plus their distance in first octaves.
    float firstOctave, stepsPerOctave;
} views;

// Metres down the view's axis.
float linearDepth(float depth) { return views.near / depth; }

// How far a drawn surface may lie beneath the full one, which would then shade it.
float detailError(vec3 position) { return views.detailAngle * distance(position, views.head); }

// The pixels in use of a target that is smaller by a factor.
ivec2 reducedSize(int factor) { return (views.size + factor - 1) / factor; }
ivec2 reducedPicture(int factor) { return (views.pictureSize + factor - 1) / factor; }

#endif
