// Where this fragment stands among the layers of glass.
#ifndef GLASS_GLSL
#define GLASS_GLSL

#include "eye.glsl"
#include "glass_keys.glsl"
#include "material.glsl"

layout(constant_id = 45) const bool BLENDS = false;
layout(constant_id = 46) const bool BEHIND_GLASS = false;

uniform usampler2DArray glassLayer;

uint layerHere() { return fetchEye(glassLayer, thisPixel).r; }

uint glassKey() { return layerKey(gl_FragCoord.z, VOLUME && !gl_FrontFacing ? VOLUME_BACK : GLASS_FACE); }

// The share of its pixel that glass of some alpha covers.
float coverage(float alpha) { return isHole(alpha) ? 0.0 : BLENDS ? clamp(alpha, 0.0, 1.0) : 1.0; }

// Whether this BLEND fragment must wait for a layer of glass to be drawn under it.
bool isLeftForLater() { return BEHIND_GLASS && layerKey(gl_FragCoord.z, BLENDED_FACE) >= layerHere(); }

#endif
