// The light that comes back along a ray. Whatever it meets counts as matte.
#ifndef RADIANCE_GLSL
#define RADIANCE_GLSL

#include "lamps.glsl"
#include "panorama.glsl"
#include "surfels.glsl"
#include "trace.glsl"

// Illuminance from every stride-th lamp of a range, made up to stand for them all. No lamp counts as nearer than a distance.
// A random number from 0 to 1 chooses one of them by its share, in reservoir sampling, and gives the way to it.
vec3 lampLightAt(Struck s, vec3 normal, uint first, uint end, uint stride, float nearest, float random, out vec3 toChosen) {
    vec3 sum = vec3(0.0);
    toChosen = vec3(0.0);
    for (uint n = first; HAS_LIGHTS && n < end; n += stride) {
        Incident light;
        if (!lampAt(n, s.position, s.faceNormal, nearest, light)) continue;
        vec3 illuminance = illuminanceOf(light) * max(dot(normal, directionOf(light)), 0.0) * stride;
        sum += illuminance;
        float share = luminance(illuminance) / max(luminance(sum), 1e-30);
        if (random < share) toChosen = light.offset, random /= share;
        else random = (random - share) / (1.0 - share);
    }
    return sum;
}

// Illuminance from the sun, if nothing is in the way.
vec3 sunlightAt(Struck s, vec3 normal) { return dot(s.faceNormal, frame.toSun) > 0.0 ? frame.sunIlluminance * max(dot(normal, frame.toSun), 0.0) : vec3(0.0); }

// The share of even light that a surface gives back, its highlight included.
vec3 albedoAt(Struck s, float footprint) {
    vec3 base = baseColourAt(s, footprint).rgb;
    const float HIGHLIGHT = 0.035;
    return mix(base, vec3(1.0), HIGHLIGHT);
}

vec3 emissionAt(Struck s, float footprint) {
    vec3 emissive = materials.at[s.material].emissive;
    if (emissive == vec3(0.0) || !s.front && !instances.at[s.instance].doubleSided) return vec3(0.0);
    return emissive * sampleSlotAt(s, EMISSIVE_SLOT, footprint).rgb;
}

#endif
