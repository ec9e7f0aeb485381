// The share of the work on bounced light that one frame does. A round gives every surfel the same number of rays.
#ifndef SETTLING_GLSL
#define SETTLING_GLSL

struct SurfelSeed {
    vec3 position;
    float cell;
    vec3 normal;
    bool floats;
};

readonly buffer SurfelSeeds { SurfelSeed at[]; } surfelSeeds;

uniform Settling {
    uvec3 dispatch; // VkDispatchIndirectCommand
    uint first, count, rays, round;
    // The round's weight in the light that is shown, and in the light that the next round bounces.
    float shownWeight, bouncedWeight;
    bool filters;
} settling;

#endif
