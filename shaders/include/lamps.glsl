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

void applyShadow(inout Incident light, uint lamp, vec3 position, vec3 normal, float distance) {
    // Only the normal lifts the point. A bias toward the lamp would take it through a thin wall.
    // The lift stays just above the sine of the slant, which is what keeps a surface from shading itself.
    float spread = lampMapSpread(distance), facing = light.NdotL * light.NdotL;
    vec3 fromLamp = normal * ((spread + wallMargin(spread)) * (1.0 - 0.8 * facing * facing)) - light.offset;
    vec2 place = toOctahedron(fromLamp);
    float square = dot(fromLamp, fromLamp);
    if (HAS_SUNS && lightOf(lamp).directional) {
        SunView view = sunView(directionOf(light));
        vec3 local = (position + normal * (sunSpread(view) + wallMargin(sunSpread(view))) - view.centre) * view.axes;
        place = local.xy / view.radius, square = local.z * local.z;
        if (max(abs(place.x), abs(place.y)) > 1.0) return;
    }
    vec2 texel = lampMapTexel(lamp, place) - 0.5, within = fract(texel);
    vec2 corner = (floor(texel) + 1.0) / (frame.lampMapSide << frame.lampMapShift);
    if (HAS_SHADES) corner.y /= SHADED_PLANES;
    vec4 lit = step(square, textureGather(lampMaps, corner)), sides = vec4(1.0 - within, within);
    if (HAS_SHADES && !(HAS_SUNS && lightOf(lamp).directional)) light.colour *= max(shadeTint(corner, lit * sides.xzzx * sides.wwyy, square), 0.0);
    vec2 rows = mix(lit.wx, lit.zy, within.x);
    light.strength *= mix(rows.x, rows.y, within.y);
}

// Gives false if the surface has none of it.
bool lampAt(uint lamp, vec3 position, vec3 normal, float nearest, out Incident incident) {
    Light light = lightOf(lamp);
    vec3 offset = light.position - position;
    float distanceSquared = fma(offset.x, offset.x, fma(offset.y, offset.y, fma(offset.z, offset.z, 1e-10)));
    float reach = distanceSquared * light.inverseRangeSquared, height = dot(normal, offset);
    if (reach >= 1.0 || height <= 0.0) return false;

    float inverseDistance = inversesqrt(distanceSquared);
    float falloff = (1.0 - reach * reach) * (nearest > 0.0 ? 1.0 / max(distanceSquared, nearest * nearest) : inverseDistance * inverseDistance);
    if (HAS_SPOTS) {
        float cone = clamp(dot(light.coneAxis, offset) * inverseDistance + light.coneOffset, 0.0, 1.0);
        falloff *= cone * cone;
    }
    incident = Incident(offset, inverseDistance, height * inverseDistance, light.intensity, falloff);
    if (LAMP_SHADOWS) applyShadow(incident, lamp, position, normal, distanceSquared * inverseDistance);
    return !LAMP_SHADOWS || incident.strength > 0.0;
}

#endif
