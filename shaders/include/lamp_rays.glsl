// Traces one texel of a lamp's shadow map. A workgroup has a square of them, and Z chooses the lamp.
#ifndef LAMP_RAYS_GLSL
#define LAMP_RAYS_GLSL

#include "lamp_maps.glsl"
#include "lights.glsl"
#include "trace.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

// A small bright face near a lamp is taken for its bulb, and lets its light out. A wall that glows is not, nor is a translucent shade.
bool isBulb(Struck s, float away) {
    const float DIMMEST = 0.3, WIDEST = 0.5;
    if (HAS_SHADES && materials.at[s.material].translucency > 0.0) return false;
    return away < BULB && s.area < 2.0 * WIDEST * WIDEST && brightest(materials.at[s.material].emissive * sampleSlotAt(s, EMISSIVE_SLOT, 0.0).rgb) >= DIMMEST;
}

// Gives the square of the distance to what stops the light, and the tint and distance of the shade that it has crossed before that.
float traceLampTexel(uint lamp, uint trees, out vec4 shade) {
    // Surfaces this close behind a shade are its lining. One farther on stops the light or passes it, by a share.
    const float LINING = 0.1, LEAST_SHARE = 0.15, OPAQUE = 0.005, CLEAR = 0.98;
    shade = vec4(1.0, 1.0, 1.0, 1e18); // its square is finite
    Light light = lights.at[lamp];
    vec2 place = lampMapPlace(gl_GlobalInvocationID.xy);
    vec3 start = light.position, direction = lampMapDirection(place);
    SunView view = sunView(unit(light.position));
    if (light.directional) start = view.centre + view.axes * vec3(place * view.radius, 0.0), direction = -view.axes[2];
    // Well outside a spot's cone, all is dark.
    if (light.coneOffset - dot(light.coneAxis, direction) < -3.0 * lampMapSpread(1.0) * length(light.coneAxis)) return 0.0;
    float reach = light.inverseRangeSquared > 0.0 ? 1.2 * inversesqrt(light.inverseRangeSquared) : NEVER;
    bool dims = HAS_SHADES && !light.directional;
    if (dims) stoppingOpacity = -1.0;
    vec3 origin = start;
    float seeThroughFrom = 0.0;
    uint entered = NO_NODE;
    Struck s;
    int mostShells = HAS_SHADES ? 16 : 4;
    for (int shells = 0; shells < mostShells && traceBeyond(seeThroughFrom, origin, direction, reach, false, trees, s); shells++) {
        float away = distance(s.position, start), cosine = max(-dot(s.faceNormal, direction), 1e-3);
        // The last shell stops the ray, which would else miss the wall behind it.
        bool last = HAS_SHADES && shells == mostShells - 1;
        if (last || !isBulb(s, away)) {
            float margin = wallMargin(light.directional ? sunSpread(view) : lampMapSpread(away));
            float nearSide = max(away - margin * sqrt(max(1.0 - cosine * cosine, 0.0)) / cosine, 0.3 * away);
            if (!dims || last) return nearSide * nearSide;
            // A volume has taken its share where the ray went in.
            bool leaves = s.instance == entered && !s.front, ofShade = leaves || away < shade.a + LINING;
            vec3 crossed = leaves ? vec3(1.0) : crossing(s);
            entered = ofShade && s.front && materials.at[s.material].thickness > 0.0 ? s.instance : NO_NODE;
            if (brightest(crossed) < (ofShade ? OPAQUE : LEAST_SHARE)) return nearSide * nearSide;
            // It is stored a little farther, so as not to dim itself.
            away += lampMapSpread(away) / max(cosine, 0.2);
            if (ofShade && any(lessThan(leaves ? shade.rgb : crossed, vec3(CLEAR)))) shade = vec4(shade.rgb * crossed, away);
        }
        // It goes on from just short of what can be seen through, to meet the wall that a decal lies on.
        seeThroughFrom = isSeeThrough(s.material) ? 2.0 * clearance(s.position) : 0.0;
        origin = s.position + direction * (clearance(s.position) - seeThroughFrom);
    }
    return NEVER;
}

#endif
