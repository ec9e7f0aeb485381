// How much of the sun this fragment stops.
#ifndef OPACITY_GLSL
#define OPACITY_GLSL

#include "material.glsl"

layout(constant_id = 45) const bool BLENDS = false;
layout(constant_id = 9) const bool TRANSMITS = false;

float coveredShare(float alpha) { return BLENDS ? clamp(alpha, 0.0, 1.0) : 1.0; }

// The share of what it covers that is glass.
float passedShare() {
    return TRANSMITS ? materialTransmission() * (1.0 - thisMaterial.metallic * sampleSlot(thisMaterial.slots[METALLIC_ROUGHNESS_SLOT]).b) : 0.0;
}

#endif
