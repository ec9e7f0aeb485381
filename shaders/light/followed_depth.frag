#version 460
#include "glass.glsl"
#include "volume.glsl"

// A pixel has one depth and one motion. This keeps the see-through surfaces that should give it theirs.
layout(constant_id = 9) const bool TRANSMITS = false;

// The eye follows what is behind a flat, thin, clear pane. Of other glass it follows the outline and the highlights.
bool isWindow(vec3 baseColour) {
    const float FLATTEST = 1e-4, THICKEST = 0.05, ROUGHEST = 0.3;
    Surface s = materialSurface(baseColour);
    vec3 normal = unit(meshNormal);
    float curvature = length(fwidth(normal)), metres = VOLUME ? thicknessAlong(normal) : 0.0;
    return materialTransmission() * (1.0 - s.metallic) > 0.5 && s.roughness < ROUGHEST && curvature < FLATTEST && metres < THICKEST;
}

void main() {
    vec4 colour = materialBaseColour();
    bool window = TRANSMITS && isWindow(colour.rgb);
    if (window || (TRANSMITS ? coverage(colour.a) : colour.a) < FOLLOWED_OPACITY) discard;
}
