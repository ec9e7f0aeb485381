// Traces each eye's own reflections.
#ifndef REFLECTION_GLSL
#define REFLECTION_GLSL

#include "ambient.glsl"
#include "exposure.glsl"
#include "face.glsl"
#include "gbuffer.glsl"
#include "gloss.glsl"
#include "radiance.glsl"
#include "sun_tint.glsl"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

layout(constant_id = 19) const bool BOUNCES = false;

// Glass and BLEND among a ray's first so many surfaces are blended. Any later ones are clear or solid.
const int MOST_LAYERS = 6;

uniform sampler2DArray albedo;
uniform usampler2DArray surface;

Surface surfaceAt(ivec2 pixel) { return unpackSurface(fetchEye(albedo, pixel), fetchEye(surface, pixel).r); }

// A smooth or bumped normal may send a ray into its own face.
vec3 above(vec3 face, vec3 direction) { return normalize(direction + face * max(0.02 - dot(direction, face), 0.0)); }

vec3 matteLight(Struck s, vec3 normal, vec3 colour, float footprint) {
    vec3 around = BOUNCES && frame.hasBounced ? roughSurfelLight(s.position, s.faceNormal, true).rgb : textureLod(skySpecular, normal, ROUGHEST_LEVEL).rgb * frame.skyScale;
    vec3 direct = sunlightAt(s, normal) * roughSunTint(s.position, s.faceNormal);
    if (direct != vec3(0.0)) direct *= sunVisibility(s.position, s.faceNormal);
    vec3 unused;
    direct += lampLightAt(s, normal, 0, frame.lightCount, 1, footprint, 0.0, unused);
    return colour * (direct / PI + around) + emissionAt(s, footprint);
}

// The exposed light that one facet of a pixel reflects. The ray goes on from polished metal, up to MOST_MIRRORS times in all, and through glass and blends.
// Beyond is how far it went to what TAA should follow, and unlit about how much of the pixel's luminance will owe nothing to the exposure.
vec3 reflection(ivec2 pixel, Surface from, vec3 facet, out float beyond, out float unlit) {
    float d = surfaceDepth(pixel);
    vec3 ray = rayThrough(vec2(pixel) + 0.5), toEye = -normalize(ray), face = faceNormal(pixel, d, ray);
    float alpha = from.roughness * from.roughness, angle = pixelAngle(pixel);
    vec3 direction = reflect(-toEye, facet);
    if (!(dot(face, from.normal) > 0.5)) face = from.normal;
    direction = above(face, direction);
    vec3 origin = thisEye.position + ray * linearDepth(d);
    // Far along the ray, depth is only good to about a pixel.
    origin += (face + toEye) * (clearance(origin) + 0.5 * angle * linearDepth(d));

    origin += face * 0.5 * detailError(origin);

    vec3 tint = vec3(1.0), light = vec3(0.0);
    float footprint = angle * linearDepth(d), seeThroughFrom = 0.0;
    float grazing = pow(1.0 - min(abs(dot(from.normal, toEye)), 1.0), 5.0);
    vec3 reflectance = mix(mix(vec3(0.04), from.baseColour, from.metallic), vec3(1.0), grazing);
    Struck s;
    float gone = 0.0;
    beyond = NEVER, unlit = 0.0;
    stoppingOpacity = -1.0;
    // It has no early return, which would spill scalar registers on AMD's chips.
    for (int mirrors = 1, layers = 0; traceBeyond(seeThroughFrom, origin, direction, NEVER, false, STILL_TREE | MOVING_TREE, s);) {
        gone += distance(origin, s.position);
        footprint += (angle + 0.5 * alpha) * distance(origin, s.position);
        vec3 normal = smoothNormalAt(s), colour = albedoAt(s, footprint), passed = vec3(0.0);
        float opacity = 1.0;
        if (isSeeThrough(s.material) && layers < MOST_LAYERS) {
            opacity = opacityAt(s, baseColourAt(s, 0.0).a);
            // A volume takes its share where the ray goes in.
            passed = mix(crossing(s), vec3(1.0 - opacity), bvec3(materials.at[s.material].thickness > 0.0 && !s.front));
            float shows = float(s.front || instances.at[s.instance].doubleSided);
            opacity *= shows, passed = mix(vec3(1.0), passed, shows);
        }
        vec2 finish = vec2(materials.at[s.material].roughness, materials.at[s.material].metallic);
        if (mirrors < MOST_MIRRORS && finish.y > 0.5) finish *= sampleSlotAt(s, METALLIC_ROUGHNESS_SLOT, footprint).gb;
        // It goes on from just short of the surface, to meet the wall that a decal lies on.
        origin = s.position - direction * clearance(s.position), seeThroughFrom = 2.0 * clearance(s.position);
        if (materials.at[s.material].unlit) {
            vec3 shown = tint * opacity * baseColourAt(s, footprint).rgb;
            light += shown, unlit += luminance(shown * reflectance);
        } else if (mirrors < MOST_MIRRORS && opacity == 1.0 && finish.y > 0.5 && isMirror(finish.x, finish.y)) {
            passed = colour, opacity = 0.0, mirrors++, seeThroughFrom = 0.0;
            origin = s.position + s.faceNormal * clearance(s.position), direction = above(s.faceNormal, reflect(direction, normal));
        } else {
            light += tint * opacity * exposed(matteLight(s, normal, colour, footprint));
        }
        beyond = min(beyond, opacity >= FOLLOWED_OPACITY ? gone : NEVER);
        tint *= passed, layers++;
        stoppingOpacity = layers < MOST_LAYERS ? -1.0 : CASTING_OPACITY;
        if (passed == vec3(0.0)) break;
    }
    return light + tint * exposed(textureLod(skySpecular, direction, 0.5 * from.roughness * ROUGHEST_LEVEL).rgb * frame.skyScale);
}

#endif
