// Point and spot lights, and the lists that say which of them reach each tile of each eye.
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "eye.glsl"

layout(constant_id = 16) const bool SEVERAL_LIGHT_GROUPS = false;

struct Light {
    vec3 position;
    float inverseRangeSquared; // 0 for a light that never ends
    vec3 intensity;
    float coneOffset;
    vec3 coneAxis; // scaled so that the cone fades from 0 to 1 with dot(coneAxis, toLight) + coneOffset
    bool directional;
};

readonly buffer Lights { Light at[]; } lights;

#ifdef FRAGMENT_STAGE
// Where neighbours read the same light, NVIDIA's chips read a uniform sooner.
layout(constant_id = 75) const bool LIGHTS_ARE_UNIFORMS = false;
uniform FirstLights { Light at[UNIFORM_LIGHTS]; } firstLights;
#endif

Light lightOf(uint lamp) {
#ifdef FRAGMENT_STAGE
    if (LIGHTS_ARE_UNIFORMS) return firstLights.at[lamp];
#endif
    return lights.at[lamp];
}

// Light on its way to a point. Its direction and illuminance are kept as factors, which the BRDF can apply in fewer steps.
struct Incident {
    vec3 offset;
    float inverseDistance, NdotL;
    vec3 colour;
    float strength;
};

Incident fromAfar(vec3 toLight, float NdotL, vec3 colour, float strength) { return Incident(toLight, 1.0, NdotL, colour, strength); }

vec3 directionOf(Incident light) { return light.offset * light.inverseDistance; }

vec3 illuminanceOf(Incident light) { return light.colour * light.strength; }

// A list is a run of groups: the index of a first light, and a bit for each from there.
// It has room for every light, so it cannot overflow, and it keeps the lights in order.
// Its groups may also say that the whole tile is in the sun's shadow.
const uint LAST_GROUP = 1u << 31, NO_SUN = 1u << 30;

uint lightGroups() { return SEVERAL_LIGHT_GROUPS ? frame.lightGroups : 1; }

uint lightListStart(ivec2 pixel) {
    ivec2 tiles = reducedSize(LIGHT_TILE);
    uvec2 tile = uvec2(pixel) / LIGHT_TILE;
    return ((EYE_INDEX * tiles.y + tile.y) * tiles.x + tile.x) * lightGroups();
}

#endif
