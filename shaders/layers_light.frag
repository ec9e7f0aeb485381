#version 460
#include "include/exposure.glsl"
#include "include/layers.glsl"
#include "include/material.glsl"
#include "include/shade.glsl"
#include "include/shelter.glsl"

layout(constant_id = 5) const bool AMBIENT_OCCLUSION = false;

uniform usampler2DArray layers;

layout(location = 0) out vec4 light;

uint slotAt(int slot) { return texelFetch(layers, layerSlot(thisPixel, slot), 0).r; }

// How much of this layer's light reaches the eye.
float share(uint key) {
    float through = 1.0, stopped = 0.0, twins = 0.0;
    for (int slot = 0; slot < EXACT_LAYERS; slot++) {
        uint other = slotAt(slot);
        if (other < key) return stopped / max(twins, 1.0);
        if (other == key) { // layers with one key have no order, so they share alike
            stopped += through * layerAlpha(other);
            twins++;
        }
        through *= 1.0 - layerAlpha(other);
    }
    if (twins > 0.0) return stopped / twins;
    // Those behind the sorted layers share what they stop together, by their opacity.
    float rest = max(float(slotAt(REST)), 1.0);
    return through * (1.0 - exp(-rest / OPTICAL_STEPS)) * float(opticalDepth(key)) / rest;
}

void main() {
    vec4 colour = materialBaseColour();
    Surface s = materialSurface(colour.rgb);
    vec3 emission = materialEmission();
    float reaching = share(layerKey(gl_FragCoord.z, clamp(colour.a, 0.0, 1.0)));
    if (reaching == 0.0) discard;
    vec3 offset = offsetAt(thisPixel, gl_FragCoord.z);
    if (AMBIENT_OCCLUSION) s.occlusion *= skyLightAt(thisEye.position + offset, s.normal);
    light = vec4(reaching * exposed(shade(s, thisEye.position + offset, -normalize(offset), thisPixel) + emission), 0.0);
}
