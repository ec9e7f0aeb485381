// An eye's layer holds two regions: its whole picture at half resolution, and an inset at full resolution
// around the gaze. Each is masked where only the other is shown. With no inset, the layer is the picture.
#ifndef REGIONS_GLSL
#define REGIONS_GLSL

#include "views.glsl"

int regionAt(float layerX) { return layerX < views.regions[INSET].x ? WIDE : INSET; }

// The picture's pixels along one of a region's.
float scaleOf(int region) { return region == WIDE ? views.wideScale : 1.0; }

vec2 toLayer(vec2 picturePoint, int region, vec2 insetShift) { return region == WIDE ? picturePoint / views.wideScale : picturePoint - insetShift; }

// From a view's own clip space to that of its layer.
vec4 toLayerClip(vec4 clip, int view, int region) {
    vec4 place = views.at[view].toLayer[region];
    return vec4(clip.xy * place.xy + place.zw * clip.w, clip.zw);
}

// Moving the picture one way moves its samples the other.
vec4 jittered(vec4 layerClip) { return vec4(layerClip.xy - views.clipJitter * layerClip.w, layerClip.zw); }

// Up to one, the inset alone is shown. From INSET_RIM on, the wide view is.
float fromInsetCentre(vec2 picturePoint, vec2 centre, vec2 inverseRadii) { return length((picturePoint - centre) * inverseRadii); }

// The region that has drawn a point so far from the inset's centre: the preferred one, if both have.
int regionWith(float away, int preferred) { return away < (preferred == INSET ? INSET_RIM : 1.0) ? INSET : WIDE; }

#ifdef VERTEX_STAGE
out gl_PerVertex {
    vec4 gl_Position;
    float gl_PointSize;
    float gl_ClipDistance[2];
};

// Passes that draw the same thing must cover the same pixels, at the same depth.
invariant gl_Position;

// The viewport is the whole layer, and bounds each region on two sides.
void placeIn(int region, vec4 layerClip) {
    gl_Position = layerClip;
    vec4 edges = views.regionEdges[region];
    gl_ClipDistance[0] = region == WIDE ? edges.z * layerClip.w - layerClip.x : layerClip.x - edges.x * layerClip.w;
    gl_ClipDistance[1] = edges.w * layerClip.w - layerClip.y;
}
#endif

#endif
