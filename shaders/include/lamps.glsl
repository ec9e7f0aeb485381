// The light of one lamp at a point, with its shadow.
#ifndef LAMPS_GLSL
#define LAMPS_GLSL

#include "lamp_maps.glsl"
#include "lights.glsl"

layout(constant_id = 1) const bool HAS_LIGHTS = false;
layout(constant_id = 2) const bool HAS_SPOTS = false;
layout(constant_id = 17) const bool LAMP_SHADOWS = false;
layout(constant_id = 21) const bool HAS_SUNS = false;

uniform sampler2D lampMaps;

// The mean of what four texels' shades let through, for a point at the square of a distance.
vec3 shadeTint(vec2 corner, vec4 weights, float square) {
    vec2 plane = vec2(0.0, 1.0 / SHADED_PLANES);
    weights *= step(textureGather(lampMaps, corner + SHADE_DISTANCES * plane), vec4(square)) / max(dot(weights, vec4(1.0)), 1e-20);
    vec4 tints = textureGather(lampMaps, corner + SHADE_TINTS * plane);
    vec3 lost = vec3(0.0);
    for (int i = 0; i < 4; i++) lost += weights[i] * (1.0 - unpackTint(tints[i]));
    return 1.0 - lost;
}

float lampVisibility(uint lamp, vec3 position, vec3 normal, vec3 toLight, float distance, inout vec3 tint) {
    // Only the normal lifts the point. A bias toward the lamp would take it through a thin wall.
    // The lift stays just above the sine of the slant, which is what keeps a surface from shading itself.
    float spread = lampMapSpread(distance), facing = dot(normal, toLight);
    facing *= facing;
    vec3 fromLamp = normal * ((spread + wallMargin(spread)) * (1.0 - 0.8 * facing * facing)) - toLight * distance;
    vec2 place = toOctahedron(fromLamp);
    float square = dot(fromLamp, fromLamp);
    if (HAS_SUNS && lights.at[lamp].directional) {
        SunView view = sunView(toLight);
        vec3 local = (position + normal * (sunSpread(view) + wallMargin(sunSpread(view))) - view.centre) * view.axes;
        place = local.xy / view.radius, square = local.z * local.z;
        if (max(abs(place.x), abs(place.y)) > 1.0) return 1.0;
    }
    vec2 texel = lampMapTexel(lamp, place) - 0.5, within = fract(texel);
    vec2 corner = (floor(texel) + 1.0) / (frame.lampMapSide << frame.lampMapShift);
    if (HAS_SHADES) corner.y /= SHADED_PLANES;
    vec4 lit = step(square, textureGather(lampMaps, corner)), sides = vec4(1.0 - within, within);
    if (HAS_SHADES && !(HAS_SUNS && lights.at[lamp].directional)) tint = max(shadeTint(corner, lit * sides.xzzx * sides.wwyy, square), 0.0);
    vec2 rows = mix(lit.wx, lit.zy, within.x);
    return mix(rows.x, rows.y, within.y);
}

// Gives the illuminance on a surface that faces the lamp, or false if there is none.
bool lampAt(uint lamp, vec3 position, vec3 normal, float nearest, out vec3 toLight, out vec3 illuminance) {
    vec3 offset = lights.at[lamp].position - position;
    float distanceSquared = max(dot(offset, offset), 1e-8);
    float reach = distanceSquared * lights.at[lamp].inverseRangeSquared;
    if (reach >= 1.0 || dot(normal, offset) <= 0.0) return false;

    float inverseDistance = inversesqrt(distanceSquared);
    toLight = offset * inverseDistance;
    float falloff = (1.0 - reach * reach) * (nearest > 0.0 ? 1.0 / max(distanceSquared, nearest * nearest) : inverseDistance * inverseDistance);
    if (HAS_SPOTS) {
        float cone = clamp(dot(lights.at[lamp].coneAxis, toLight) + lights.at[lamp].coneOffset, 0.0, 1.0);
        falloff *= cone * cone;
    }
    vec3 tint = vec3(1.0);
    if (LAMP_SHADOWS) falloff *= lampVisibility(lamp, position, normal, toLight, distanceSquared * inverseDistance, tint);
    illuminance = lights.at[lamp].intensity * falloff;
    if (HAS_SHADES) illuminance *= tint;
    return !LAMP_SHADOWS || falloff > 0.0;
}

#endif
