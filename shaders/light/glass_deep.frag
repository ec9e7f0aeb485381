#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#include "forward.glsl"
#include "glass.glsl"

// Glass behind the last layer is drawn in any order, and twice: to tint what is there, and then to add its own light.
layout(constant_id = 47) const bool TINTS = false;

void main() {
    bool shown = glassKey() < layerHere() && faceOf(glassKey()) != VOLUME_BACK;
    if (!shown) demote;
    vec4 colour = materialBaseColour();
    float covered = coverage(colour.a);
    vec3 through = mix(vec3(1.0), shadeForward(colour.rgb, shown && !TINTS).through, covered);
    float kept = min(brightest(through), 1.0);
    light = litPart = TINTS ? vec4(through, kept) : vec4(light.rgb * covered, 1.0 - kept);
}
