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
