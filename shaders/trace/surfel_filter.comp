#version 460
#include "settling.glsl"
#include "surfels.glsl"
#include "workgroup.glsl"

// Hands a round's light on to the next, and smooths the mean among neighbours that can see each other.
layout(local_size_x = GROUP_SIZE) in;

const int TAPS = 6;

readonly buffer Latest { vec4 at[]; } latest;
buffer Bounced { SurfelLight at[]; } bounced;
writeonly buffer Shown { SurfelLight at[]; } shown;

void main() {
    uint thread = thisWorkgroup * GROUP_SIZE + gl_LocalInvocationIndex, surfel = settling.first + thread;
    if (thread >= settling.count) return;
    bounced.at[surfel].light = mix(bounced.at[surfel].light, latest.at[surfel].rgb, settling.bouncedWeight);
    if (!settling.filters) return;

    SurfelSeed seed = surfelSeeds.at[surfel];
    SurfelLight own = surfelLights.at[surfel];
    Gathering g = Gathering(vec4(own.light, own.open) * 0.1, 0.1, vec4(0.0));
    mat3 around = frameAround(seed.normal) * seed.cell;
    vec3 position = surfels.at[surfel].position;
    for (int i = 0; i < TAPS && !seed.floats; i++) {
        vec3 aside = around * vec3(cos(2.0 * PI * i / TAPS), sin(2.0 * PI * i / TAPS), 0.0);
        gatherSurfels(g, uint(log2(seed.cell / frame.surfels.cell) + 0.5), position + 0.9 * aside, position, seed.normal, seed.normal, false);
    }
    vec4 light = g.sum / g.weight;
    shown.at[surfel] = SurfelLight(light.rgb, light.a, own.gradient * (luminance(light.rgb) / max(luminance(own.light), 1e-30)));
}
