// What every pass knows about the frame. passes/uniforms.go mirrors this layout.
#ifndef FRAME_GLSL
#define FRAME_GLSL

const float PI = 3.14159265;

struct Eye {
    mat4 worldToClip;
    // Without jitter.
    mat4 projection;
    // From (x, y, 1) in pixels to a world-space ray that goes one metre down the eye's axis.
    mat3 pixelToRay;
    // From (x, y, 1, depth) to where that point was a frame ago, as (x, y, 1) times the ratio of its distances.
    mat4x3 toPrevious;
    // From a world-space direction to (x, y, 1) in the pixels of a frame ago, times its distance.
    mat3 rayToPreviousPixel;
    vec3 position;
};

uniform Frame {
    Eye eyes[2];
    // To a shadow map's UV and depth, and the metres that one of its texels spans.
    mat4 worldToCascade[4];
    vec4 cascadeTexel;
    vec3 toSun;
    float near;
    vec3 sunIlluminance;
    float skyScale;
    vec3 shelterCorner;
    float shelterCell;
    // The head's forward direction, and how far the view closes in around it, from 0 to 1.
    vec3 ahead;
    float vignette;
    vec3 head;
    float elapsed;
    // The pixels in use, which may be fewer than the targets have.
    ivec2 size, previousSize;
    // From pixels to the UV of a quarter-size target, and the UV of its last texel in use.
    vec2 pixelToReduced, lastReduced;
    // Where in its pixel, from the centre, this frame's samples lie.
    vec2 jitter;
    float sceneSpan;
    // Frames drawn before this one.
    uint age;
    // In a sun's view: the share of the casters to draw this frame.
    uint slice, slices;
    int propCount;
} frame;

// Depth is reversed. The mask pass leaves the nearest depth on hidden pixels,
// which is how compute passes, with no stencil test, know them.
const float SKY_DEPTH = 0.0;
const float HIDDEN_DEPTH = 1.0;

// Metres down the eye's axis.
float linearDepth(float depth) { return frame.near / depth; }

// The pixels in use of a target that is smaller by a factor.
ivec2 reducedSize(int factor) { return (frame.size + factor - 1) / factor; }

bool inside(ivec2 pixel, ivec2 size) { return all(lessThan(uvec2(pixel), uvec2(size))); }

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

float brightest(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }

float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// An even spread of values from 0 to 1 over any small patch of pixels.
float evenNoise(vec2 pixel) { return fract(dot(pixel, vec2(0.75487767, 0.56984029))); }

#endif
