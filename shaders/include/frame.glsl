// What every pass knows about the frame. passes/uniforms.go mirrors this layout.
#ifndef FRAME_GLSL
#define FRAME_GLSL

const float PI = 3.14159265;

struct Eye {
    mat4 worldToClip;
    mat4 projection;
    // From (x, y, 1) in pixels to a world-space ray that goes one metre down the eye's axis.
    mat3 pixelToRay;
    vec3 position;
};

uniform Frame {
    Eye eyes[2];
    vec3 toSun;
    float exposure;
    vec3 sunIlluminance;
    float near;
    ivec2 size;
} frame;

// Depth is reversed. The mask pass leaves the nearest depth on hidden pixels,
// which is how compute passes, with no stencil test, know them.
const float SKY_DEPTH = 0.0;
const float HIDDEN_DEPTH = 1.0;

// Metres down the eye's axis.
float linearDepth(float depth) { return frame.near / depth; }

#endif
