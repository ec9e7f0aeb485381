// Traces one texel of a lamp's shadow map. A workgroup has a square of them, and Z chooses the lamp.
#ifndef LAMP_RAYS_GLSL
#define LAMP_RAYS_GLSL

#include "hit.glsl"
#include "lamp_maps.glsl"
#include "lights.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 60) const bool HAS_TRANSLUCENCY = false;

// A small bright face near a lamp is taken for its bulb, and lets its light out. A wall that glows is not.
bool isBulb(Struck s, float away) {
    const float DIMMEST = 0.3, WIDEST = 0.5;
    return away < BULB && s.area < 2.0 * WIDEST * WIDEST && brightest(materials.at[s.material].emissive * sampleSlotAt(s, EMISSIVE_SLOT, 0.0).rgb) >= DIMMEST;
}

// A lampshade, or anything else that so much light crosses, does not stop a lamp's. A map cannot dim it.
bool isShade(Struck s) {
    const float LEAST_SHARE = 0.15;
    float share = materials.at[s.material].translucency;
    if (share < LEAST_SHARE) return false;
    vec3 crossed = materials.at[s.material].translucentColour * sampleSlotAt(s, TRANSLUCENT_COLOUR_SLOT, 0.0).rgb;
    crossed *= exp(-materials.at[s.material].absorption * materials.at[s.material].thickness);
    return share * sampleSlotAt(s, TRANSLUCENCY_SLOT, 0.0).a * brightest(crossed) >= LEAST_SHARE;
}

float traceLampTexel(uint lamp, uint trees) {
    Light light = lights.at[lamp];
    vec2 place = lampMapPlace(gl_GlobalInvocationID.xy);
    vec3 start = light.position, direction = lampMapDirection(place);
    SunView view = sunView(unit(light.position));
    if (light.directional) start = view.centre + view.axes * vec3(place * view.radius, 0.0), direction = -view.axes[2];
    // Well outside a spot's cone, all is dark.
    if (light.coneOffset - dot(light.coneAxis, direction) < -3.0 * lampMapSpread(1.0) * length(light.coneAxis)) return 0.0;
    float reach = light.inverseRangeSquared > 0.0 ? 1.2 * inversesqrt(light.inverseRangeSquared) : NEVER;
    vec3 origin = start;
    Struck s;
    int mostShells = HAS_TRANSLUCENCY ? 9 : 4;
    for (int shells = 0; shells < mostShells && trace(origin, direction, reach, false, trees, s); shells++) {
        float away = distance(s.position, start), cosine = max(-dot(s.faceNormal, direction), 1e-3);
        // The last shade stops the ray, which would else miss the wall behind it.
        if (!isBulb(s, away) && !(HAS_TRANSLUCENCY && !light.directional && shells < mostShells - 1 && isShade(s))) {
            float margin = wallMargin(light.directional ? sunSpread(view) : lampMapSpread(away));
            return pow(max(away - margin * sqrt(max(1.0 - cosine * cosine, 0.0)) / cosine, 0.3 * away), 2.0);
        }
        origin = s.position + direction * clearance(s.position);
    }
    return NEVER;
}

#endif
