// The one way to reach "this eye" of anything, in any stage.
#ifndef EYE_GLSL
#define EYE_GLSL

#include "regions.glsl"

#ifdef COMPUTE_STAGE
#define EYE_INDEX int(gl_WorkGroupID.z)
#define thisPixel ivec2(gl_GlobalInvocationID.xy)
#else
#extension GL_EXT_multiview : require
#define EYE_INDEX int(gl_ViewIndex)
#define thisPixel ivec2(gl_FragCoord.xy)
#endif

#define thisEye views.at[EYE_INDEX]

ivec3 inEye(ivec2 pixel) { return ivec3(pixel, EYE_INDEX); }

vec4 fetchEye(sampler2DArray target, ivec2 pixel) { return texelFetch(target, inEye(pixel), 0); }
uvec4 fetchEye(usampler2DArray target, ivec2 pixel) { return texelFetch(target, inEye(pixel), 0); }

vec4 sampleEyeAt(sampler2DArray target, vec2 uv) { return textureLod(target, vec3(uv, EYE_INDEX), 0.0); }

// Filters at a point given in pixels, keeping within the pixels in use.
vec4 sampleEye(sampler2DArray target, vec2 point, ivec2 inUse) {
    point = min(max(point, 0.5), vec2(inUse) - FILTER_INSET); // clamp is undefined for one pixel, where the bounds cross
    return sampleEyeAt(target, point / vec2(textureSize(target, 0).xy));
}

// The size of a region's pixel, in the picture's.
vec2 pixelSize(int region) { return region == WIDE ? vec2(views.wideScale) : thisEye.fromInset.xy; }

vec2 toPicture(vec2 layerPoint, int region) { return region == WIDE ? layerPoint * views.wideScale : mapped(layerPoint, thisEye.fromInset); }
vec2 toPicture(vec2 layerPoint) { return toPicture(layerPoint, regionAt(layerPoint.x)); }

vec2 toLayer(vec2 picturePoint, int region) { return toLayer(picturePoint, region, thisEye.toInset); }

// In radii: now, and for a point of the picture of a frame ago.
vec2 fromInsetCentre(vec2 picturePoint) { return (toLayer(picturePoint, INSET) - thisEye.insetCentre) * views.inverseInsetRadii; }
vec2 fromPreviousInsetCentre(vec2 picturePoint) { return (mapped(picturePoint, thisEye.previousToInset) - thisEye.previousInsetCentre) * views.previousInverseInsetRadii; }

// The pixel that has drawn a point of the picture, in the preferred region if both have.
ivec2 layerPixelOf(vec2 picturePoint, int preferred) { return ivec2(floor(toLayer(picturePoint, regionWith(fromInsetCentre(picturePoint), preferred)))); }

vec3 rayThroughPicture(vec2 point) { return thisEye.pixelToRay * vec3(point, 1.0); }

// Through this frame's sample at a point of the layer.
vec3 rayThrough(vec2 point) { return rayThroughPicture(toPicture(point + views.jitter, regionAt(point.x))); }

// A pixel's width at a metre down the view's axis.
float pixelAngle(ivec2 pixel) { return length(thisEye.pixelToRay[0]) * pixelSize(regionAt(pixel.x)).x; }

// From the eye to the surface at a pixel.
vec3 offsetAt(ivec2 pixel, float depth) { return rayThrough(vec2(pixel) + 0.5) * linearDepth(depth); }

#endif
