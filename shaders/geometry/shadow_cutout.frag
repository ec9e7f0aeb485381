#version 460
#include "material.glsl"

// Of what can be seen through, only the parts that are nearly opaque cast a shadow.
layout(constant_id = 45) const bool BLENDS = false;
layout(constant_id = 9) const bool TRANSMITS = false;

void main() {
    float alpha = materialBaseColour().a, opacity = BLENDS ? alpha : 1.0;
    if (TRANSMITS) opacity *= 1.0 - materialTransmission() * (1.0 - thisMaterial.metallic * sampleSlot(thisMaterial.slots[METALLIC_ROUGHNESS_SLOT]).b);
    if (isHole(alpha) || opacity < CASTING_OPACITY) discard;
}
