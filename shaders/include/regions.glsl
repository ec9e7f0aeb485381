// An eye's layer holds two regions: its whole picture at half resolution, and an inset at full resolution
// around the gaze. Each is masked where only the other is shown. With no inset, the layer is the picture.
// For a display that takes them apart, the wide view is the picture, and the inset any rectangle of it, with pixels of any size.
#ifndef REGIONS_GLSL
#define REGIONS_GLSL

#include "views.glsl"

int regionAt(float layerX) { return layerX < views.regions[INSET].x ? WIDE : INSET; }

// How much a region is enlarged on its way to the display.
float scaleOf(int region) { return region == WIDE ? views.wideScale : 1.0; }

vec2 mapped(vec2 point, vec4 by) { return fma(point, by.xy, by.zw); }

vec2 toLayer(vec2 picturePoint, int region, vec4 toInset) { return region == WIDE ? picturePoint / views.wideScale : mapped(picturePoint, toInset); }

// A compositor's filter may reach past a region, and should find more of its edge there.
ivec2 nearestInRegion(ivec2 pixel) {
    ivec4 region = views.regions[regionAt(pixel.x + GUTTER / 2)];
    return clamp(pixel, region.xy, region.zw - 1);
}

// From a view's own clip space to that of its layer.
vec4 toLayerClip(vec4 clip, int view, int region) {
    vec4 place = views.at[view].toLayer[region];
    return vec4(clip.xy * place.xy + place.zw * clip.w, clip.zw);
}

// Moving the picture one way moves its samples the other.
vec4 jittered(vec4 layerClip) { return vec4(layerClip.xy - views.clipJitter * layerClip.w, layerClip.zw); }

// The region that has drawn a point so many radii from the inset's centre: the preferred one, if both have.
int regionWith(vec2 away, int preferred) {
    away *= away;
    return (views.apart ? max(away.x, away.y) : away.x + away.y) < (preferred == INSET ? views.squaredRim : views.squaredCore) ? INSET : WIDE;
}

#ifdef VERTEX_STAGE
// Passes that draw the same thing must cover the same pixels, at the same depth.
invariant gl_Position;
#endif

#endif
