// Lights a point whose material has sheen, iridescence, anisotropy or diffuse transmission.
#ifndef LOBES_GLSL
#define LOBES_GLSL

#include "anisotropy.glsl"
#include "film.glsl"
#include "material.glsl"
#include "shade.glsl"
#include "sheen.glsl"
#include "volume.glsl"

layout(constant_id = 40) const bool SHEEN = false;
layout(constant_id = 41) const bool IRIDESCENT = false;
layout(constant_id = 42) const bool ANISOTROPIC = false;
layout(constant_id = 43) const bool TRANSLUCENT = false;

// Each part is set only if its constant is.
struct Lobes {
    vec3 sheen;
    float sheenRoughness, sheenAlbedo;
    // The film's strength, and its reflectance toward the eye over each kind of base.
    float film;
    vec3 dielectricFilm, metalFilm;
    Grain grain;
    // The share of diffuse light that crosses, its colour then, and the metres that it goes.
    float translucency, thickness;
    vec3 crossed;
};

float sheenAlbedo(float cosine, float roughness) { return albedoTableAt(cosine, roughness).z; }

Grain materialGrain(Surface s) {
    int slot = thisMaterial.slots[ANISOTROPY_SLOT];
    vec3 texel = sampleSlot(slot).rgb;
    vec2 turn = thisMaterial.anisotropyTurn, way = slot == NO_TEXTURE ? turn : mat2(turn, -turn.y, turn.x) * (2.0 * texel.rg - 1.0);
    vec3 along = meshTangent.xyz * way.x + meshBitangent() * way.y;
    vec3 across = unit(cross(s.normal, along + 1e-6 * frameAround(s.normal)[0]));
    float strength = thisMaterial.anisotropy * texel.b, roughness = max(s.roughness, MIN_ROUGHNESS), alpha = roughness * roughness;
    return Grain(mat3(cross(across, s.normal), across, s.normal), vec2(mix(alpha, 1.0, strength * strength), alpha));
}

Lobes materialLobes(Surface s, vec3 toEye) {
    Lobes lobes;
    float NdotV = min(abs(dot(s.normal, toEye)), 1.0);
    if (SHEEN) {
        lobes.sheen = thisMaterial.sheen * sampleSlot(thisMaterial.slots[SHEEN_SLOT]).rgb;
        lobes.sheenRoughness = max(thisMaterial.sheenRoughness * sampleSlot(thisMaterial.slots[SHEEN_ROUGHNESS_SLOT]).a, MIN_SHEEN_ROUGHNESS);
        lobes.sheenAlbedo = sheenAlbedo(NdotV, lobes.sheenRoughness);
    }
    if (IRIDESCENT) {
        float thickness = mix(thisMaterial.thinnestFilm, thisMaterial.thickestFilm, sampleSlot(thisMaterial.slots[FILM_THICKNESS_SLOT]).g);
        lobes.film = thisMaterial.film * sampleSlot(thisMaterial.slots[FILM_SLOT]).r;
        lobes.dielectricFilm = filmReflectance(thisMaterial.filmIor, thickness, s.specularWeight * s.f0, NdotV);
        lobes.metalFilm = filmReflectance(thisMaterial.filmIor, thickness, s.baseColour, NdotV);
    }
    if (ANISOTROPIC) lobes.grain = materialGrain(s);
    if (TRANSLUCENT) {
        lobes.translucency = thisMaterial.translucency * sampleSlot(thisMaterial.slots[TRANSLUCENCY_SLOT]).a;
        lobes.thickness = VOLUME ? thicknessAlong(s.normal) : 0.0;
        lobes.crossed = thisMaterial.translucentColour * sampleSlot(thisMaterial.slots[TRANSLUCENT_COLOUR_SLOT]).rgb;
        if (VOLUME) lobes.crossed *= attenuation(lobes.thickness);
    }
    return lobes;
}

// Mixes a surface's own light with what its film would make of the same diffuse and specular light.
vec3 underFilm(vec3 bare, Surface s, Lobes lobes, Ambient light) {
    if (!IRIDESCENT) return bare;
    vec3 diffuse = s.baseColour * light.diffuse * ((1.0 - brightest(lobes.dielectricFilm)) * (1.0 - s.transmission));
    return mix(bare, mix(diffuse + lobes.dielectricFilm * light.specular, lobes.metalFilm * light.specular, s.metallic), lobes.film);
}

// The luminance that a lux from one direction gives.
vec3 underLight(Surface s, Lobes lobes, Shading at, vec3 toLight) {
    float NdotL = dot(s.normal, toLight), diffuse = TRANSLUCENT ? 1.0 - lobes.translucency : 1.0, facing = 1.0;
    if (TRANSLUCENT && NdotL < 0.0) { // it has the Fresnel term of its mirror image, and no highlight
        toLight -= 2.0 * NdotL * s.normal, NdotL = -NdotL;
        s.baseColour = lobes.crossed, diffuse = lobes.translucency, facing = 0.0;
    }
    Gathered g = Gathered(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    gather(g, at, fromAfar(toLight, NdotL, vec3(1.0), 1.0));
    if (ANISOTROPIC) {
        float lobe = PI * stretchedLobe(lobes.grain, at.toEye, toLight);
        g.f0 = lobe * g.diffuse, g.f90 = lobe * g.grazingDiffuse;
    }
    g = Gathered(g.diffuse * diffuse, g.grazingDiffuse * diffuse, g.f0 * facing, g.f90 * facing);
    vec3 base = underFilm(reflected(g, s), s, lobes, Ambient((g.diffuse + g.grazingDiffuse) / PI, (g.f0 + g.f90) / PI));
    if (!SHEEN) return base;
    float lobe = sheenLobe(lobes.sheenRoughness, clamp(abs(at.NdotV), MIN_COSINE, 1.0), min(NdotL, 1.0), dot(s.normal, unit(toLight + at.toEye)));
    return base * (1.0 - brightest(lobes.sheen) * max(lobes.sheenAlbedo, sheenAlbedo(NdotL, lobes.sheenRoughness))) + lobes.sheen * (lobe * facing);
}

vec3 baseUnderAmbient(Surface s, Lobes lobes, float NdotV, Ambient light) {
    return underFilm(reflectedAmbient(s, NdotV, light), s, lobes, Ambient(light.diffuse * s.occlusion, light.specular * s.occlusion));
}

// Behind is the diffuse light on the other side.
vec3 underAmbient(Surface s, Lobes lobes, float NdotV, Ambient light, vec3 behind) {
    if (ANISOTROPIC) s.roughness = sqrt(0.5 * (lobes.grain.alpha.x + lobes.grain.alpha.y));
    vec3 base = baseUnderAmbient(s, lobes, NdotV, Ambient(light.diffuse * (TRANSLUCENT ? 1.0 - lobes.translucency : 1.0), light.specular));
    if (TRANSLUCENT) {
        s.baseColour = lobes.crossed;
        base += baseUnderAmbient(s, lobes, NdotV, Ambient(behind * lobes.translucency, vec3(0.0)));
    }
    return SHEEN ? base * (1.0 - brightest(lobes.sheen) * lobes.sheenAlbedo) + lobes.sheen * light.diffuse * (lobes.sheenAlbedo * s.occlusion) : base;
}

// The side on which a light falls, and where: light from behind has entered a volume as far away as that is thick.
vec3 litSide(inout vec3 position, vec3 normal, Lobes lobes, vec3 toLight, float farthest) {
    if (TRANSLUCENT && dot(normal, toLight) < 0.0) position += toLight * min(lobes.thickness, farthest), normal = -normal;
    position += normal * detailError(position);
    return normal;
}

// Takes the next lamp of a list, if it has one.
bool takeLamp(inout uint place, inout uvec2 group, out uint lamp) {
    if (SEVERAL_LIGHT_GROUPS && group.y == 0 && group.x < LAST_GROUP) group = lightLists.at[++place];
    if (group.y == 0) return false;
    lamp = (group.x & NO_SUN - 1) + findLSB(group.y);
    group.y &= group.y - 1;
    return true;
}

vec3 shadeLobes(Surface s, Lobes lobes, vec3 position, vec3 toEye, ivec2 pixel, Ambient ambient, vec3 behind) {
    Shading at = beginShading(s, toEye);
    vec3 sum = underAmbient(s, lobes, at.NdotV, ambient, behind);
    vec3 point = position, side = litSide(point, s.normal, lobes, frame.toSun, NEVER);
    float sunlit = dot(side, frame.toSun) > 0.0 ? sunVisibility(point, side) : 0.0;
    if (sunlit > 0.0) sum += underLight(s, lobes, at, frame.toSun) * tintedSun(point, side) * sunlit;
    uint place = lightListStart(pixel), lamp;
    for (uvec2 group = HAS_LIGHTS ? lightLists.at[place] : uvec2(LAST_GROUP, 0); takeLamp(place, group, lamp);) {
        vec3 offset = lights.at[lamp].position - position;
        Incident light;
        point = position, side = litSide(point, s.normal, lobes, unit(offset), 0.5 * length(offset));
        if (lampAt(lamp, point, side, 0.0, light)) sum += underLight(s, lobes, at, directionOf(light)) * illuminanceOf(light);
    }
    return sum;
}

#endif
