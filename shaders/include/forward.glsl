// Lights a mesh's fragment where it is drawn, with all of its material. The
// G-buffer holds the common material alone, and nothing that can be seen through.
#ifndef FORWARD_GLSL
#define FORWARD_GLSL

#include "ambient_images.glsl"
#include "lobes.glsl"
#include "surfels.glsl"

layout(constant_id = 19) const bool BOUNCES = false;
layout(constant_id = 6) const bool IN_GBUFFER = false;
layout(constant_id = 7) const bool SPECULAR_OR_CLEARCOAT = false;
layout(constant_id = 8) const bool UNLIT = false;
layout(constant_id = 9) const bool TRANSMITS = false;

// As unlit.glsl describes them.
layout(location = 0) out vec4 light;
layout(location = 1) out vec4 litPart;

// The way of the light that comes through a surface: the share that does, and the metres that it goes within.
struct Passage {
    vec3 through, fromEye, normal;
    float roughness, metres;
};

Passage passageThrough(Surface s, Lobes lobes, vec3 fromEye, float uncovered) {
    vec3 ray = normalize(fromEye);
    float reflects = s.specularWeight * schlick(brightest(s.f0), dot(s.normal, ray));
    if (IRIDESCENT) reflects = mix(reflects, brightest(lobes.dielectricFilm), lobes.film);
    if (SHEEN) uncovered *= 1.0 - brightest(lobes.sheen) * lobes.sheenAlbedo;
    vec3 through = s.baseColour * (uncovered * (1.0 - reflects) * (1.0 - s.metallic) * s.transmission);
    float metres = VOLUME ? thicknessAlong(unit(refract(ray, s.normal, 1.0 / thisMaterial.ior))) : 0.0;
    return Passage(VOLUME ? through * attenuation(metres) : through, fromEye, s.normal, s.roughness, metres);
}

// The surfels' light, if they were asked for it.
struct Bounced {
    bool gathered;
    vec4 light;
};

Bounced bouncedAt(bool wanted, vec3 position, vec3 face, vec3 normal) {
    if (!BOUNCES || !frame.hasBounced || !inAnyOfQuad(wanted)) return Bounced(false, vec4(0.0));
    mat3 point = fromFirstDrawn(mat3(position, face, normal));
    return Bounced(wanted, surfelLight(point[0], point[1], point[2]));
}

Ambient untraced(Ambient sky, Bounced bounced, float open) {
    if (bounced.gathered) sky = bouncedAmbient(sky, bounced.light);
    return Ambient(sky.diffuse * open, sky.specular * open);
}

float openness(ivec2 pixel) { return AMBIENT_OCCLUSION && IN_GBUFFER ? fetchEye(ambientOcclusion, pixel).r : 1.0; }

// The ambient light of one layer of the material, which is known already if that layer is the one in the G-buffer.
Ambient ambientOf(Surface layer, vec3 toEye, ivec2 pixel, bool known, Bounced bounced) {
    return known ? ambientAt(pixel, layer, toEye) : untraced(skyAmbient(layer.normal, toEye, layer.roughness), bounced, openness(pixel));
}

vec3 shadeBase(Surface s, Lobes lobes, vec3 position, vec3 toEye, ivec2 pixel, Ambient ambient, Bounced bounced) {
    if (!SHEEN && !IRIDESCENT && !ANISOTROPIC && !TRANSLUCENT) return shade(s, position, toEye, pixel, ambient);
    if (ANISOTROPIC) {
        Ambient stretched = untraced(Ambient(skyAmbient(s.normal, toEye, 1.0).diffuse, stretchedSky(lobes.grain, toEye)), bounced, openness(pixel));
        // The round lobe, which may have been traced, holds this share of the stretched one.
        ambient.specular = mix(stretched.specular, ambient.specular, lobes.grain.alpha.y / lobes.grain.alpha.x);
    }
    vec3 behind = vec3(0.0);
    if (TRANSLUCENT) {
        vec3 back = -towardViewer(meshNormal);
        Bounced beyond = bouncedAt(true, position + back * lobes.thickness, back, -s.normal);
        behind = untraced(skyAmbient(-s.normal, toEye, 1.0), beyond, 1.0).diffuse;
        // The inside of a thick, closed surface may have no surfels that light reaches. It has at least what gets in.
        if (beyond.gathered) behind = max(behind, ambient.diffuse * lobes.crossed * lobes.translucency);
    }
    return shadeLobes(s, lobes, position, toEye, pixel, ambient, behind);
}

// Rough glass spreads a lamp behind it, by the highlight that the lamp would make on its far side. The backdrop has only the sun.
vec3 lampsThrough(Surface s, vec3 position, vec3 toEye, ivec2 pixel) {
    float shown = smoothstep(0.1, 0.3, s.roughness); // a lamp is a point, which clear glass should not reveal
    if (!HAS_LIGHTS || shown == 0.0) return vec3(0.0);
    s.normal = -s.normal;
    Gathered sum = Gathered(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    uint list = lightListStart(pixel);
    gatherListedLights(sum, beginShading(s, reflect(toEye, s.normal)), position, list, lightLists.at[list]);
    return (sum.f0 + sum.f90) * (shown / PI);
}

// Fills the outputs with the fragment's own light, exposed, or with its colour if it is unlit. The result is for glass.
// A fragment that will not be shown stays only to help its quad.
Passage shadeForward(vec3 baseColour, bool shown) {
    Passage passage;
    if (UNLIT) {
        light = vec4(baseColour, 0.0);
        litPart = vec4(0.0);
        return passage;
    }
    Surface s = materialSurface(baseColour);
    Surface coat = clearcoatSurface();
    float clearcoat = SPECULAR_OR_CLEARCOAT ? materialClearcoat() : 0.0;
    if (SPECULAR_OR_CLEARCOAT) s = withReflectance(s);
    if (TRANSMITS) s.transmission = materialTransmission();
    vec3 emission = materialEmission();

    vec3 offset = rayThrough(gl_FragCoord.xy) * linearDepth(gl_FragCoord.z);
    vec3 position = thisEye.position + offset, toEye = -normalize(offset);
    float uncovered = 1.0 - clearcoat * schlick(DIELECTRIC_REFLECTANCE, dot(coat.normal, toEye));
    Lobes lobes = materialLobes(s, toEye);
    if (TRANSMITS) passage = passageThrough(s, lobes, offset, uncovered);
    if (!inAnyOfQuad(shown)) return passage;

    ivec2 pixel = min(thisPixel, views.size - 1);
    Bounced bounced = bouncedAt(!IN_GBUFFER || ANISOTROPIC || clearcoat != 0.0 || clearcoatIsInGBuffer(), position, towardViewer(meshNormal), s.normal);
    bool coatIsTraced = IN_GBUFFER && clearcoatIsInGBuffer();
    vec3 own = exposed(shadeBase(s, lobes, position, toEye, pixel, ambientOf(s, toEye, pixel, IN_GBUFFER && !coatIsTraced, bounced), bounced) + emission);
    if (clearcoat != 0.0) {
        coat.occlusion = s.occlusion;
        own = own * uncovered + clearcoat * exposed(shade(coat, position, toEye, pixel, ambientOf(coat, toEye, pixel, coatIsTraced, bounced)));
    }
    if (TRANSMITS) own += exposed(passage.through * lampsThrough(s, position, toEye, pixel));
    light = litPart = vec4(own, 1.0);
    return passage;
}

#endif
