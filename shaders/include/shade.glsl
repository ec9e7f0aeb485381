// Lights one point of a surface, opaque or not.
#ifndef SHADE_GLSL
#define SHADE_GLSL

#include "ambient.glsl"
#include "brdf.glsl"
#include "lamps.glsl"
#include "sun_tint.glsl"

readonly buffer LightLists { uvec2 at[]; } lightLists;
// The split sum's DFG table. By NdotV and roughness, the specular lobe reflects x times its F0, plus y. A white sheen reflects z.
uniform sampler2D specularAlbedo;

vec3 albedoTableAt(float NdotV, float roughness) {
    return textureLod(specularAlbedo, (vec2(abs(NdotV), roughness) * (ALBEDO_TABLE_SIZE - 1.0) + 0.5) / ALBEDO_TABLE_SIZE, 0.0).xyz;
}

vec3 reflectedAmbient(Surface s, float NdotV, Ambient ambient) {
    vec2 lobe = albedoTableAt(NdotV, s.roughness).xy;
    vec3 mirrored = s.specularWeight * (s.f0 * lobe.x + lobe.y);
    vec3 dielectric = s.baseColour * ambient.diffuse * ((1.0 - brightest(mirrored)) * (1.0 - s.transmission)) + ambient.specular * mirrored;
    // The last factor gives back the light that bounces between facets more than once.
    vec3 metal = ambient.specular * (s.baseColour * lobe.x + lobe.y) * (1.0 + s.baseColour * (1.0 / (lobe.x + lobe.y) - 1.0));
    return mix(dielectric, metal, s.metallic) * s.occlusion;
}

void gatherLight(inout Gathered sum, Shading at, vec3 position, uint index) {
    Incident light;
    if (lampAt(index, position, at.normal, 0.0, light)) gather(sum, at, light);
}

void gatherListedLights(inout Gathered sum, Shading at, vec3 position, uint place, uvec2 group) {
    while (true) {
        for (uint bits = group.y; bits != 0; bits ^= 1u << findMSB(bits))
            gatherLight(sum, at, position, (group.x & NO_SUN - 1) + findMSB(bits));
        if (!SEVERAL_LIGHT_GROUPS || group.x >= LAST_GROUP) break;
        group = lightLists.at[++place];
    }
}

// The luminance that leaves a surface for the eye.
vec3 shade(Surface s, vec3 position, vec3 toEye, ivec2 pixel, Ambient ambient) {
    Shading at = beginShading(s, toEye);
    Gathered sum = Gathered(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    position += s.normal * detailError(position);
    uint list = lightListStart(pixel);
    uvec2 firstGroup = HAS_LIGHTS ? lightLists.at[list] : uvec2(0);
    float NdotL = dot(s.normal, frame.toSun);
    float sunlit = NdotL > 0.0 && (firstGroup.x & NO_SUN) == 0 ? sunVisibility(position, s.normal) : 0.0;
    if (sunlit > 0.0) gather(sum, at, fromAfar(frame.toSun, NdotL, tintedSun(position, s.normal), sunlit));
    if (HAS_LIGHTS) gatherListedLights(sum, at, position, list, firstGroup);
    return reflected(sum, s) + reflectedAmbient(s, at.NdotV, ambient);
}

#endif
