// The one way to reach "this eye" of anything, in any stage.
#ifndef EYE_GLSL
#define EYE_GLSL

#include "frame.glsl"

#ifdef COMPUTE_STAGE
#define EYE_INDEX int(gl_WorkGroupID.z)
#else
#extension GL_EXT_multiview : require
#define EYE_INDEX int(gl_ViewIndex)
#endif

#define thisEye frame.eyes[EYE_INDEX]

vec4 fetchEye(sampler2DArray target, ivec2 pixel) { return texelFetch(target, ivec3(pixel, EYE_INDEX), 0); }
uvec4 fetchEye(usampler2DArray target, ivec2 pixel) { return texelFetch(target, ivec3(pixel, EYE_INDEX), 0); }

vec3 rayThrough(vec2 point) { return thisEye.pixelToRay * vec3(point, 1.0); }

#ifdef FRAGMENT_STAGE
// How many pixels this fragment covers. Its coordinate is the middle of an
// aligned block, so twice the coordinate is an odd multiple of the block's size.
ivec2 fragmentSize() {
    ivec2 doubled = ivec2(2.0 * gl_FragCoord.xy);
    return doubled & -doubled;
}

// The pixel that stands for this fragment's block, which may overhang the picture.
ivec2 fragmentPixel() { return min(ivec2(gl_FragCoord.xy), frame.size - 1); }
#endif

#endif
