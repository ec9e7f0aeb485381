// Fills the G-buffer at a fragment.
#ifndef GBUFFER_FRAGMENT_GLSL
#define GBUFFER_FRAGMENT_GLSL

#extension GL_EXT_demote_to_helper_invocation : require
#include "gbuffer.glsl"
#include "material.glsl"

layout(location = 0) out vec4 albedo;
layout(location = 1) out uint surface;

void writeGBuffer() {
    vec4 colour = materialBaseColour();
    // Not a discard, since neighbours still take derivatives from this fragment.
    if (isHole(colour.a)) demote;
    Surface s = materialSurface(colour.rgb);
    if (clearcoatIsInGBuffer()) {
        Surface coat = clearcoatSurface();
        s.normal = coat.normal, s.roughness = coat.roughness;
    }
    packSurface(s, albedo, surface);
}

#endif
