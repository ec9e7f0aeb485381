#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#include "forward.glsl"
#include "glass.glsl"
#include "oit.glsl"

uniform usampler2DArray fragments;

uint slotAt(int slot) { return texelFetch(fragments, fragmentSlot(thisPixel, slot), 0).r; }

// How much of this fragment's light reaches the eye.
float share(uint key) {
    float through = 1.0, stopped = 0.0, twins = 0.0, rest = 0.0;
    uint nearestOfRest = slotAt(NEAREST_OF_REST);
    for (int slot = 0; slot < EXACT_FRAGMENTS; slot++) {
        uint other = slotAt(slot);
        if (other < key) return stopped / max(twins, 1.0);
        if (other == nearestOfRest) { // it has twins among the rest, who cannot tell themselves from it
            rest += float(opticalDepth(other));
            continue;
        }
        if (other == key) { // fragments with one key have no order, so they share alike
            stopped += through * fragmentAlpha(other);
            twins++;
        }
        through *= 1.0 - fragmentAlpha(other);
    }
    if (twins > 0.0) return stopped / twins;
    // Those behind the sorted fragments share what they stop together, by their opacity.
    rest = max(rest + float(slotAt(REST)), 1.0);
    return through * (1.0 - exp(-rest / OPTICAL_STEPS)) * float(opticalDepth(key)) / rest;
}

void main() {
    bool shown = !isLeftForLater();
    if (!shown) demote;
    vec4 colour = materialBaseColour();
    shadeForward(colour.rgb, shown);
    if (!shown) return;
    float seen = share(fragmentKey(gl_FragCoord.z, clamp(colour.a, 0.0, 1.0)));
    light *= seen;
    litPart *= seen;
}
